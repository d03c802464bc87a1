// A picture in 24-bit colour, and its PNG file.
#pragma once

#include "base/error.h"

// Zeroed, it is an empty picture. It owns its pixels.
typedef struct {
    unsigned width, height;
    uint32_t *pixels; // 0xRRGGBB, row after row with no gaps
} picture;

// Leaves the pixels undefined.
void picture_resize(picture *p, unsigned width, unsigned height);

void picture_clear(picture *p);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(picture, picture_clear)

bool picture_read_png(picture *p, const char *path, GError **error);

// Replaces the file atomically.
bool picture_write_png(const picture *p, const char *path, GError **error);

// Counts the pixels in which two pictures differ, and draws them in red over a dimmed `actual`.
// A pixel that only one of them has differs.
size_t picture_compare(const picture *expected, const picture *actual, picture *difference);
