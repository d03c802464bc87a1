#include "designs/screen.h"

#include "support/support.h"

#include <porch/text.h>

enum { LINE_CLOCKS = 800, FRAME_LINES = 525, VSYNC_LINE = 490 };

screen *screen_shoot(vga_pins (*tick)(void *design), void *design, vga_sync *sync)
{
    *sync = (vga_sync){.y = VSYNC_LINE - 1};
    for (int clock = 0; clock < LINE_CLOCKS / 2; clock++) // flushes the pipeline
        tick(design);
    for (int clock = 0; tick(design).vs; clock++)
        assert_true(clock < LINE_CLOCKS);

    screen *picture = g_new0(screen, 1);
    for (int clock = 1; clock < LINE_CLOCKS * FRAME_LINES; clock++) {
        int x = clock % LINE_CLOCKS, y = (VSYNC_LINE + clock / LINE_CLOCKS) % FRAME_LINES;
        vga_pins pins = tick(design);
        colour pixel = pins.r << 8 | pins.g << 4 | pins.b;
        if (x < VGA_WIDTH && y < VGA_HEIGHT)
            picture->pixels[y][x] = pixel;
        else if (pixel != BLACK)
            fail_msg("colour %03X in the blanking, at %d, %d", pixel, x, y);
    }
    return picture;
}

int screen_count(const screen *picture, screen_box within, colour wanted)
{
    int count = 0;
    for (int y = within.y; y < within.y + within.height; y++)
        for (int x = within.x; x < within.x + within.width; x++)
            count += picture->pixels[y][x] == wanted;
    return count;
}

void screen_assert_box(const screen *picture, screen_box within, colour wanted, screen_box expected)
{
    assert_int_equal(screen_count(picture, expected, wanted), expected.width * expected.height);
    assert_int_equal(screen_count(picture, within, wanted), expected.width * expected.height);
}

void screen_assert_text(const screen *picture, int x, int y, int zoom, colour ink, const char *text)
{
    int cell = TEXT_CELL * zoom;
    for (int down = 0; down < cell; down++)
        for (int across = 0; text[across / cell]; across++)
            if ((picture->pixels[y + down][x + across] == ink) !=
                text_pixel(text[across / cell], across / zoom, down / zoom))
                fail_msg("\"%s\" is not at %d, %d", text, x, y);
}
