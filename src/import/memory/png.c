// A word a pixel, row by row: a palette's index, a grey's level, or 0xRRGGBB.
#include "import/memory/loader.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>

typedef struct {
    memory_loader *loader;
    png_structp png;
    png_infop info;
    uint8_t *pixels; // a byte a sample, or two for a grey of 16 bits
    uint32_t width, height;
    unsigned bits; // of a word
    unsigned channels, sample_bytes;
    int kind;
} decoder;

static void on_error(png_structp png, const char *message)
{
    memory_fail(png_get_error_ptr(png), "this cannot be read as a PNG file (%s)", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png G_GNUC_UNUSED, const char *message G_GNUC_UNUSED)
{
}

static bool decode(decoder *d, FILE *file)
{
    if (setjmp(png_jmpbuf(d->png)))
        return false;
    png_init_io(d->png, file);
    png_read_info(d->png, d->info);
    d->width = png_get_image_width(d->png, d->info);
    d->height = png_get_image_height(d->png, d->info);
    d->kind = png_get_color_type(d->png, d->info) & ~PNG_COLOR_MASK_ALPHA;
    d->bits = d->kind == PNG_COLOR_TYPE_RGB ? 24 : png_get_bit_depth(d->png, d->info);
    if ((uint64_t)d->width * d->height > MEMORY_MAX_LIMBS)
        return memory_fail(d->loader, "a picture has at most %d pixels", MEMORY_MAX_LIMBS);
    if (!memory_declare(d->loader, d->bits, (uint64_t)d->width * d->height))
        return false;

    png_set_packing(d->png);
    if (d->kind == PNG_COLOR_TYPE_RGB)
        png_set_strip_16(d->png);
    int passes = png_set_interlace_handling(d->png);
    png_read_update_info(d->png, d->info);
    d->channels = png_get_channels(d->png, d->info);
    d->sample_bytes = png_get_bit_depth(d->png, d->info) / 8U;
    size_t row_bytes = png_get_rowbytes(d->png, d->info);
    d->pixels = g_malloc0_n(d->height, row_bytes);
    for (int pass = 0; pass < passes; pass++) {
        for (uint32_t y = 0; y < d->height; y++)
            png_read_row(d->png, d->pixels + y * row_bytes, NULL);
    }
    png_read_end(d->png, NULL);
    return true;
}

// What a fully transparent pixel hides is whatever the editor left there, so it reads as 0.
static uint32_t pixel_word(const decoder *d, size_t index)
{
    const uint8_t *sample = d->pixels + index * d->channels * d->sample_bytes;
    unsigned word_bytes = (d->bits + 7) / 8;
    uint32_t word = 0;
    for (unsigned i = 0; i < word_bytes; i++)
        word = word << 8 | sample[i];
    bool has_alpha = d->channels % 2 == 0;
    return has_alpha && !sample[word_bytes] && !sample[word_bytes + d->sample_bytes - 1] ? 0 : word;
}

// Of the bits that do not divide by three, green gets the first and red the second:
// 3 is RGB 111, 8 is 332, 12 is 444 and 16 is 565.
static uint32_t scale_word(const decoder *d, uint32_t word, unsigned width)
{
    if (d->kind != PNG_COLOR_TYPE_RGB)
        return word >> (d->bits - width);
    unsigned blue = width / 3, green = blue + (width % 3 >= 1), red = blue + (width % 3 == 2);
    return (word >> (24 - red) << green | (word >> 8 & 0xFF) >> (8 - green)) << blue |
           (word & 0xFF) >> (8 - blue);
}

static bool put_pixels(const decoder *d)
{
    memory_loader *l = d->loader;
    unsigned width = l->shape.width;
    bool is_narrow = width && width < d->bits;
    bool scales = is_narrow && l->shape.scale && d->kind != PNG_COLOR_TYPE_PALETTE;
    for (uint32_t i = 0; i < d->width * d->height; i++) {
        uint32_t word = scales ? scale_word(d, pixel_word(d, i), width) : pixel_word(d, i);
        if (is_narrow && word >> width && !l->shape.truncate)
            return memory_fail(l,
                               "the pixel at %u, %u is %s 0x%X, which does not fit %u bits; use a "
                               "wider word, or save the picture with a small palette",
                               i % d->width, i / d->width,
                               d->kind == PNG_COLOR_TYPE_RGB       ? "the colour"
                               : d->kind == PNG_COLOR_TYPE_PALETTE ? "the palette's entry"
                                                                   : "the grey",
                               word, width);
        if (!memory_put_word(l, i, word))
            return false;
    }
    return true;
}

bool memory_load_png(memory_loader *l)
{
    FILE *file = fopen(l->pos.file, "rbe");
    if (!file)
        return memory_fail(l, "%s", g_strerror(errno));
    decoder d = {.loader = l};
    d.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, l, on_error, on_warning);
    d.info = png_create_info_struct(d.png);
    bool ok = decode(&d, file) && put_pixels(&d);
    png_destroy_read_struct(&d.png, &d.info, NULL);
    g_free(d.pixels);
    fclose(file);
    return ok;
}
