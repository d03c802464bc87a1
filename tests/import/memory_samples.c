#include "import/memory_samples.h"

#include "support/support.h"

#include <png.h>
#include <sndfile.h>

void sample_write_png(const char *path, int kind, int bits, bool interlaced, const uint8_t *rows)
{
    const png_color palette[] = {{9, 9, 9}, {255, 0, 0}, {0, 255, 0}, {0, 0, 255}};
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 2, 2, bits, kind, interlaced, 0, 0);
    if (kind == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, palette, G_N_ELEMENTS(palette));
    png_write_info(png, info);
    png_write_image(png,
                    (png_bytep[]){(png_bytep)rows, (png_bytep)rows + png_get_rowbytes(png, info)});
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
}

void sample_write_wav(const char *path, int rate_hz, int channels, const short *samples, int frames)
{
    SF_INFO info = {
        .samplerate = rate_hz, .channels = channels, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    assert_int_equal(sf_writef_short(file, samples, frames), frames);
    assert_int_equal(sf_close(file), 0);
}
