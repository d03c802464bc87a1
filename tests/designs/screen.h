// A picture of a natively compiled design, placed by its sync pins as a monitor would place it.
#pragma once

#include <porch/vga.h>

#include <glib.h>

typedef struct {
    guint16 pixels[VGA_HEIGHT][VGA_WIDTH];
} screen;

typedef struct {
    int x, y, width, height;
} screen_box;

#define SCREEN_WHOLE ((screen_box){0, 0, VGA_WIDTH, VGA_HEIGHT})

// Runs `design` for one frame from just before vsync, where it first puts `sync`, the design's own
// generator. Fails the test on colour outside the picture. The caller frees the result.
screen *screen_shoot(vga_pins (*tick)(void *design), void *design, vga_sync *sync);

int screen_count(const screen *picture, screen_box within, colour wanted);

// Fails unless the pixels of colour `wanted` in `within` are exactly the rectangle `expected`.
void screen_assert_box(const screen *picture, screen_box within, colour wanted,
                       screen_box expected);

// Fails unless the pixels of colour `ink` from (x, y) on spell `text`, magnified `zoom` times.
void screen_assert_text(const screen *picture, int x, int y, int zoom, colour ink,
                        const char *text);
