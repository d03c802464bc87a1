#include "board/picture.h"

#include "base/files.h"

#include <png.h>

enum { LARGEST_SIDE = 8192 }; // pixels

void picture_resize(picture *p, unsigned width, unsigned height)
{
    if (p->width != width || p->height != height)
        p->pixels = g_renew(uint32_t, p->pixels, (size_t)width * height);
    p->width = width;
    p->height = height;
}

void picture_clear(picture *p)
{
    g_free(p->pixels);
    *p = (picture){0};
}

bool picture_read_png(picture *p, const char *path, GError **error)
{
    source_pos pos = {.file = g_intern_string(path)};
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path))
        return error_at(error, pos, "%s", image.message);
    if (image.width > LARGEST_SIDE || image.height > LARGEST_SIDE) {
        png_image_free(&image);
        return error_at(error, pos, "the picture is over %d pixels on a side", LARGEST_SIDE);
    }

    image.format = PNG_FORMAT_RGB;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    size_t count = (size_t)image.width * image.height;
    g_autofree uint8_t *bytes = g_malloc0(3 * count);
    if (!png_image_finish_read(&image, NULL, bytes, 0, NULL))
        return error_at(error, pos, "%s", image.message);
    picture_resize(p, image.width, image.height);
    for (size_t i = 0; i < count; i++)
        p->pixels[i] = (uint32_t)(bytes[3 * i] << 16 | bytes[3 * i + 1] << 8 | bytes[3 * i + 2]);
    return true;
}

bool picture_write_png(const picture *p, const char *path, GError **error)
{
    size_t count = (size_t)p->width * p->height;
    g_autofree uint8_t *bytes = g_malloc(3 * count);
    for (size_t i = 0; i < count; i++) {
        for (unsigned channel = 0; channel < 3; channel++)
            bytes[3 * i + channel] = (uint8_t)(p->pixels[i] >> (16 - 8 * channel));
    }

    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = p->width,
                       .height = p->height,
                       .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree void *file = g_malloc(size);
    if (!png_image_write_to_memory(&image, file, &size, 0, bytes, 0, NULL))
        return error_set(error, PORCH_ERROR_DESIGN, "%s: %s", path, image.message);
    return files_write(path, file, (gssize)size, error);
}

// A value that no pixel has stands for a place outside the picture.
static uint32_t pixel_at(const picture *p, unsigned x, unsigned y)
{
    return x < p->width && y < p->height ? p->pixels[(size_t)y * p->width + x] : UINT32_MAX;
}

size_t picture_compare(const picture *expected, const picture *actual, picture *difference)
{
    picture_resize(difference, MAX(expected->width, actual->width),
                   MAX(expected->height, actual->height));
    size_t count = 0;
    uint32_t *out = difference->pixels;
    for (unsigned y = 0; y < difference->height; y++) {
        for (unsigned x = 0; x < difference->width; x++) {
            uint32_t pixel = pixel_at(actual, x, y);
            bool differs = pixel != pixel_at(expected, x, y);
            count += differs;
            *out++ = differs ? 0xFF0000 : pixel >> 2 & 0x3F3F3F;
        }
    }
    return count;
}
