#include "window/pcb.h"

#include "window/parts.h"

#include <string.h>

enum {
    MARGIN = 18,
    HEADER_HEIGHT = 24,
    ROW_HEIGHT = 84,
    FOOTER_HEIGHT = 2,
    LEAST_GAP = 10,
    MOST_GAP = 36
};
enum {
    LEAD_HEIGHT = 10,
    BODY_HEIGHT = 38,
    LINE_HEIGHT = 15,
    MOST_BITS = 16,
    MOST_LABEL_WIDTH = 130
};

typedef enum { SPOT_DIGITS, SPOT_LEDS, SPOT_SWITCHES, SPOT_BUTTON } spot_kind;

// A place on the board for one part, or for a few bits of a wide one.
typedef struct {
    spot_kind kind;
    unsigned index;           // of the control or the row of LEDs
    unsigned first_bit, bits; // or digits
    char label[80];
    int width, row;
} spot;

typedef struct {
    canvas *canvas;
    const lab *lab;
    const GArray *keymap;
    GArray *spots;
} plan;

static void add_spot(plan *p, spot s, int least_width)
{
    int label_width = canvas_text_width(p->canvas, FONT_SILK, s.label);
    s.width = MAX(least_width, MIN(label_width, MOST_LABEL_WIDTH));
    g_array_append_val(p->spots, s);
}

// The board's word for a part and the design's, where they differ.
static void set_label(spot *s, const char *name, const char *label)
{
    g_autofree char *lower_name = g_ascii_strdown(name, -1);
    g_autofree char *lower_label = g_ascii_strdown(label, -1);
    if (strstr(lower_name, lower_label) || strpbrk(name, ".["))
        g_strlcpy(s->label, label, sizeof s->label);
    else
        g_snprintf(s->label, sizeof s->label, "%s: %s", label, name);
}

static void add_bank(plan *p, spot s, unsigned width)
{
    for (unsigned left = width; left; left = s.first_bit) {
        s.first_bit = (left - 1) / MOST_BITS * MOST_BITS;
        s.bits = left - s.first_bit;
        add_spot(p, s, (int)s.bits * PART_BIT_WIDTH);
    }
}

static void add_controls(plan *p, lab_control_kind kind)
{
    for (unsigned i = 0; i < lab_control_count(p->lab); i++) {
        const lab_control *control = lab_control_at(p->lab, i);
        if (control->kind != kind || !keymap_is_on_board(control))
            continue;
        spot s = {.kind = kind == LAB_SWITCHES ? SPOT_SWITCHES : SPOT_BUTTON, .index = i};
        set_label(&s, control->name, control->label);
        g_autofree char *key = keymap_describe(p->keymap, i, 0);
        int key_width = key ? canvas_text_width(p->canvas, FONT_SILK, key) + 8 : 0;
        if (kind == LAB_SWITCHES)
            add_bank(p, s, control->width);
        else
            add_spot(p, s, MAX(PART_BUTTON_SIZE + 6, key_width));
    }
}

// The width beside the chip.
static int row_width(int board_width)
{
    return board_width - 2 * MARGIN - PART_CHIP_SIZE - LEAST_GAP;
}

static GArray *plan_spots(canvas *c, const lab *l, const controls *hands, int width)
{
    plan p = {c, l, controls_keymap(hands), g_array_new(FALSE, FALSE, sizeof(spot))};
    unsigned digits = lab_digit_count(l);
    if (digits)
        add_spot(&p, (spot){.kind = SPOT_DIGITS, .bits = digits},
                 (int)digits * PART_DIGIT_WIDTH + 6);
    for (unsigned i = 0; i < lab_led_row_count(l); i++) {
        lab_led_row row = lab_led_row_at(l, i);
        spot s = {.kind = SPOT_LEDS, .index = i};
        set_label(&s, row.name, row.label);
        add_bank(&p, s, row.width);
    }
    add_controls(&p, LAB_SWITCHES);
    add_controls(&p, LAB_BUTTON);
    add_controls(&p, LAB_RESET);

    int row = 0, used = 0;
    for (unsigned i = 0; i < p.spots->len; i++) {
        spot *s = &g_array_index(p.spots, spot, i);
        if (used && used + LEAST_GAP + s->width > row_width(width)) {
            row++;
            used = 0;
        }
        s->row = row;
        used += LEAST_GAP + s->width;
    }
    return p.spots;
}

int pcb_height(canvas *c, const lab *l, const controls *hands, int width)
{
    g_autoptr(GArray) spots = plan_spots(c, l, hands, width);
    int rows = spots->len ? g_array_index(spots, spot, spots->len - 1).row + 1 : 1;
    return HEADER_HEIGHT + rows * ROW_HEIGHT + FOOTER_HEIGHT;
}

// The place of one of a spot's bits or digits; the lowest is on the right.
static SDL_Rect bit_box(const spot *s, SDL_Rect strip, unsigned nth, int bit_width)
{
    SDL_Rect all = box_centred(strip, (int)s->bits * bit_width, strip.h);
    return (SDL_Rect){all.x + all.w - (int)(nth + 1) * bit_width, all.y, bit_width, all.h};
}

static void draw_digits(canvas *c, const lab *l, const spot *s, SDL_Rect body)
{
    body.h += LINE_HEIGHT;
    canvas_round(c, box_centred(body, s->width, 48), 3, 0x2B2E33);
    for (unsigned i = 0; i < s->bits; i++) {
        float brightness[8];
        lab_digit_at(l, i, brightness);
        part_digit(c, bit_box(s, body, i, PART_DIGIT_WIDTH), brightness);
    }
}

static void draw_leds(canvas *c, const lab *l, const spot *s, SDL_Rect body)
{
    lab_led_row row = lab_led_row_at(l, s->index);
    SDL_Rect foot = box_cut_bottom(&body, row.width > 1 ? 11 : 0);
    for (unsigned i = 0; i < s->bits; i++) {
        part_led(c, bit_box(s, body, i, PART_BIT_WIDTH), row.brightness[s->first_bit + i]);
        if (row.width > 1)
            canvas_printf(c, bit_box(s, foot, i, PART_BIT_WIDTH),
                          (pen){FONT_SMALL, ink_faded(INK_SILK, 0.6), ALIGN_CENTRE}, "%u",
                          s->first_bit + i);
    }
}

static void draw_switches(canvas *c, controls *hands, const spot *s, SDL_Rect body, SDL_Rect foot)
{
    for (unsigned i = 0; i < s->bits; i++) {
        unsigned bit = s->first_bit + i;
        SDL_Rect box = bit_box(s, body, i, PART_BIT_WIDTH);
        if (canvas_clicked(c, box))
            controls_pointer_down(hands, s->index, bit);
        part_switch(c, box, controls_value(hands, s->index) >> bit & 1);
        g_autofree char *key = keymap_describe(controls_keymap(hands), s->index, bit);
        if (key) // there is no room for "Alt+"
            part_key_cap(c, bit_box(s, foot, i, PART_BIT_WIDTH),
                         g_str_has_prefix(key, "Alt+") ? key + strlen("Alt+") : key, false);
    }
}

static void draw_button(canvas *c, const lab *l, controls *hands, const spot *s, SDL_Rect body,
                        SDL_Rect foot)
{
    if (canvas_clicked(c, body) || canvas_clicked(c, foot))
        controls_pointer_down(hands, s->index, 0);
    bool down = controls_value(hands, s->index);
    part_button(c, body, down, lab_control_at(l, s->index)->kind == LAB_RESET);
    g_autofree char *key = keymap_describe(controls_keymap(hands), s->index, 0);
    if (key)
        part_key_cap(c, foot, key, down);
}

static void draw_spot(canvas *c, const lab *l, controls *hands, const spot *s, SDL_Rect box)
{
    int x = box.x + box.w / 2;
    canvas_fill(c, (SDL_Rect){x - 1, box.y + 2, 2, LEAD_HEIGHT + 10}, INK_TRACE);
    canvas_disc(c, x, box.y + 3, 3, INK_GOLD);
    canvas_disc(c, x, box.y + 3, 1, INK_DESK);
    box_cut_top(&box, LEAD_HEIGHT);
    SDL_Rect body = box_cut_top(&box, BODY_HEIGHT);
    SDL_Rect label = box_cut_top(&box, LINE_HEIGHT);
    box.h = LINE_HEIGHT + 2;
    canvas_text(c, label, (pen){FONT_SILK, INK_SILK, ALIGN_CENTRE}, s->label);
    if (s->kind == SPOT_DIGITS)
        draw_digits(c, l, s, body);
    else if (s->kind == SPOT_LEDS)
        draw_leds(c, l, s, body);
    else if (s->kind == SPOT_SWITCHES)
        draw_switches(c, hands, s, body, box);
    else
        draw_button(c, l, hands, s, body, box);
}

// Spreads the spots of one row over its box, and returns how many there were.
static unsigned draw_row(canvas *c, const lab *l, controls *hands, const spot *spots, unsigned most,
                         SDL_Rect box)
{
    unsigned count = 1;
    int used = spots[0].width;
    for (; count < most && spots[count].row == spots[0].row; count++)
        used += spots[count].width;
    int gap = CLAMP((box.w - used) / (int)count, LEAST_GAP, MOST_GAP);
    int x = box.x + (box.w - used - gap * ((int)count - 1)) / 2;
    int bus_x = box.x - LEAST_GAP - PART_CHIP_SIZE / 2;
    int bus_end = x + used + gap * ((int)count - 1) - spots[count - 1].width / 2;
    canvas_fill(c, (SDL_Rect){bus_x, box.y + 2, bus_end - bus_x, 2}, INK_TRACE);
    int rise = spots[0].row ? ROW_HEIGHT : 0;
    canvas_fill(c, (SDL_Rect){bus_x, box.y + 2 - rise, 2, rise ? rise : LEAD_HEIGHT}, INK_TRACE);
    for (unsigned i = 0; i < count; i++) {
        draw_spot(c, l, hands, &spots[i], (SDL_Rect){x, box.y, spots[i].width, box.h});
        x += spots[i].width + gap;
    }
    return count;
}

static void draw_laminate(canvas *c, SDL_Rect box)
{
    canvas_round(c, box, 10, INK_TRACE);
    canvas_round(c, box_inset(box, 1, 1), 9, INK_MASK);
    for (int corner = 0; corner < 4; corner++) {
        int x = box.x + 11 + corner % 2 * (box.w - 22), y = box.y + 11 + corner / 2 * (box.h - 22);
        canvas_disc(c, x, y, 6, INK_GOLD);
        canvas_disc(c, x, y, 4, INK_DESK);
    }
}

static void draw_header(canvas *c, const lab *l, SDL_Rect box)
{
    static const struct {
        const char *step, *text;
    } SOCKETS[] = {{"key", "PS/2 keyboard"}, {"mouse", "PS/2 mouse"}, {"uart", "UART"}};
    g_autoptr(GString) facts = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(SOCKETS); i++)
        if (lab_has_step(l, SOCKETS[i].step))
            g_string_append_printf(facts, "%s  ·  ", SOCKETS[i].text);
    double hz = lab_clock_hz(l);
    g_string_append_printf(facts, hz >= 1e6 ? "%g MHz" : "%g Hz", hz >= 1e6 ? hz / 1e6 : hz);
    box.w -=
        canvas_text(c, box, (pen){FONT_SMALL, ink_faded(INK_SILK, 0.75), ALIGN_RIGHT}, facts->str);

    const char *title = lab_binding(l)->board_title;
    canvas_text(c, box, (pen){FONT_SILK, INK_SILK, ALIGN_LEFT},
                title ? title : "Virtual FPGA board");
}

void pcb_draw(canvas *c, const lab *l, controls *hands, SDL_Rect box)
{
    g_autoptr(GArray) spots = plan_spots(c, l, hands, box.w);
    draw_laminate(c, box);
    box = box_inset(box, MARGIN, 0);
    draw_header(c, l, box_inset(box_cut_top(&box, HEADER_HEIGHT), 6, 0));
    SDL_Rect chip = box_cut_left(&box, PART_CHIP_SIZE);
    box_cut_left(&box, LEAST_GAP);
    for (unsigned i = 0; i < spots->len;)
        i += draw_row(c, l, hands, &g_array_index(spots, spot, i), spots->len - i,
                      box_cut_top(&box, ROW_HEIGHT));
    part_chip(c, box_cut_top(&chip, ROW_HEIGHT));
}
