#include "window/parts.h"

#include <math.h>

enum { INK_PLASTIC = 0x17191C, INK_METAL = 0xB9C0C7, INK_LED = 0xFFC23D, INK_SEGMENT = 0xFF4130 };

// The eye's response: a light that is on for a tenth of the time looks a third as bright.
static double perceived(float brightness)
{
    return pow(brightness, 1 / 2.2);
}

static void draw_shadow(canvas *c, SDL_Rect body, int radius)
{
    canvas_round(c, (SDL_Rect){body.x, body.y + 1, body.w + 1, body.h + 1}, radius,
                 ink_faded(0, 0.35));
}

void part_chip(canvas *c, SDL_Rect box)
{
    SDL_Rect legs = box_centred(box, PART_CHIP_SIZE, PART_CHIP_SIZE);
    for (int along = 10; along < PART_CHIP_SIZE - 9; along += 4) {
        canvas_fill(c, (SDL_Rect){legs.x + along, legs.y, 2, legs.h}, INK_METAL);
        canvas_fill(c, (SDL_Rect){legs.x, legs.y + along, legs.w, 2}, INK_METAL);
    }
    SDL_Rect body = box_inset(legs, 5, 5);
    draw_shadow(c, body, 3);
    canvas_round(c, body, 3, INK_PLASTIC);
    canvas_disc(c, body.x + 7, body.y + 7, 2, 0x3A3F46);
    canvas_text(c, body, (pen){FONT_SILK, 0xA9B1BA, ALIGN_CENTRE}, "porch");
}

// A slanted digit's segments are bars with pointed ends; the eighth is the point.
static double cover_segment(double x, double y, int width, int height, int segment)
{
    static const struct {
        double x, y; // of its middle, in half-widths and half-heights of the digit
    } PLACES[7] = {{0, -1}, {1, -0.5}, {1, 0.5}, {0, 1}, {-1, 0.5}, {-1, -0.5}, {0, 0}};
    const double half_width = 7, half_height = 14.5, thickness = 2, slant = 0.1;
    y -= height / 2.0;
    x += slant * y - (width / 2.0 - 1);
    if (segment == 7)
        return 2.3 - hypot(x - half_width - 5.5, y - half_height);
    bool level = PLACES[segment].x == 0;
    double dx = fabs(x - PLACES[segment].x * half_width);
    double dy = fabs(y - PLACES[segment].y * half_height);
    double across = level ? dy : dx;
    double to_end = level ? half_width - dx : half_height / 2 - dy;
    return 0.5 + MIN(thickness - across, (to_end - across - 0.6) * M_SQRT1_2);
}

void part_digit(canvas *c, SDL_Rect box, const float brightness[8])
{
    SDL_Rect face = box_centred(box, PART_DIGIT_WIDTH, 42);
    canvas_fill(c, face, 0x120D0D);
    for (int segment = 0; segment < 8; segment++) {
        canvas_shape(c, face, cover_segment, segment, 0x2A1C1B);
        canvas_shape(c, face, cover_segment, segment,
                     ink_faded(INK_SEGMENT, perceived(brightness[segment])));
    }
}

void part_led(canvas *c, SDL_Rect box, float brightness)
{
    canvas_round(c, box_centred(box, 8, 20), 1, INK_METAL);
    SDL_Rect lens = box_centred(box, 10, 13);
    canvas_round(c, lens, 2, 0x4E4428);
    double light = perceived(brightness);
    int x = lens.x + lens.w / 2, y = lens.y + lens.h / 2;
    canvas_glow(c, x, y, 20, ink_faded(INK_LED, 0.8 * light));
    canvas_round(c, lens, 2, ink_faded(INK_LED, light));
    canvas_glow(c, x, y, 8, ink_faded(0xFFFFFF, light));
}

void part_switch(canvas *c, SDL_Rect box, bool on)
{
    SDL_Rect body = box_centred(box, PART_BIT_WIDTH - 2, 32);
    draw_shadow(c, body, 2);
    canvas_round(c, body, 2, 0x2464B4);
    SDL_Rect slot = box_inset(body, 3, 4);
    canvas_round(c, slot, 2, 0x0D2747);
    canvas_round(c, on ? box_cut_top(&slot, 12) : box_cut_bottom(&slot, 12), 2,
                 on ? 0xFFFFFF : 0xA4B2C4);
}

void part_button(canvas *c, SDL_Rect box, bool down, bool is_reset)
{
    SDL_Rect body = box_centred(box, PART_BUTTON_SIZE, PART_BUTTON_SIZE);
    canvas_fill(c, (SDL_Rect){body.x - 3, body.y + 5, body.w + 6, 4}, INK_GOLD);
    canvas_fill(c, (SDL_Rect){body.x - 3, body.y + body.h - 9, body.w + 6, 4}, INK_GOLD);
    draw_shadow(c, body, 4);
    canvas_round(c, body, 4, canvas_hovered(c, box) ? 0xE2E7EC : INK_METAL);
    for (int corner = 0; corner < 4; corner++)
        canvas_disc(c, body.x + 4 + corner % 2 * (body.w - 8),
                    body.y + 4 + corner / 2 * (body.h - 8), 2, 0x555B62);
    int x = body.x + body.w / 2, y = body.y + body.h / 2;
    canvas_disc(c, x, y + !down, 11, ink_faded(0, 0.5));
    canvas_disc(c, x, y, down ? 9 : 10, down ? INK_ACCENT : is_reset ? 0xC2382E : 0x24282D);
    canvas_glow(c, x - 2, y - 3, 8, ink_faded(0xFFFFFF, 0.3));
}

void part_key_cap(canvas *c, SDL_Rect box, const char *key, bool down)
{
    int width = canvas_text_width(c, FONT_SILK, key) + 8;
    SDL_Rect cap = box_centred(box, MAX(width, 16), 15);
    canvas_round(c, cap, 4, down ? INK_ACCENT : 0x0A2E1F);
    canvas_text(c, cap, (pen){FONT_SILK, down ? INK_DESK : INK_GOLD, ALIGN_CENTRE}, key);
}
