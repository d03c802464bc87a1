// The front panel: a painted backdrop, the goods and the lettering, mixed through a palette.
//
//   clock      1          2            3          4          5
//   backdrop   address    ROM          pen   --+
//   goods      locate     address      ROM   --+-- mix ----- palette --> vga_drive
//   lettering  page       fill in      font  --+
#pragma once

#include "goods.h"
#include "lettering.h"

enum { BACKDROP_ZOOM = 4, BACKDROP_WIDTH = VGA_WIDTH / BACKDROP_ZOOM };
PORCH_ROM(uint8_t, backdrop_art, 19200, "art/backdrop.png");

// The first row colours the backdrop's pens, the second those of the goods.
PORCH_ROM(uint32_t, panel_palette, 32, "art/palette.png");

// The backdrop's pens that mean something. Lamps and banknotes are painted in, and are shown or
// not by exchanging the pen.
enum { PEN_BLACK = 1, PEN_PAPER = 2, PEN_LAMP = 3, PEN_LIT = 4, PEN_CASH = 5, GOODS_PENS = 16 };

typedef struct {
    unsigned address : 15;
    unsigned fetched : 4;
    unsigned pen : 4;
} backdrop_layer;

static inline unsigned backdrop_draw(backdrop_layer *r, vga_beam beam)
{
    unsigned pen = r->pen;
    r->pen = r->fetched; // the ROM spans many block RAMs, and choosing among them takes a clock
    r->fetched = backdrop_art[r->address];
    r->address = beam.v_blank || beam.x >= VGA_WIDTH
                     ? 0
                     : beam.y / BACKDROP_ZOOM * BACKDROP_WIDTH + beam.x / BACKDROP_ZOOM;
    return pen;
}

// The state whose box in the diagram is nearest to a point.
static inline unsigned diagram_state_at(unsigned x, unsigned y)
{
    bool left = x < 31 * CELL;
    if (y >= 24 * CELL)
        return left ? STATE_SERVICE : STATE_REFUND;
    if (left)
        return STATE_SELECT;
    return y >= 20 * CELL ? STATE_PAY : STATE_DELIVER;
}

// The lamps are the label of the chosen shelf and the box of the live state.
static inline bool lamp_is_lit(vga_beam beam, unsigned shelf_product, const machine *m)
{
    if (beam.x < 22 * CELL)
        return shelf_product == m->choice;
    return diagram_state_at(beam.x, beam.y) == m->state;
}

static inline unsigned panel_mix(unsigned backdrop, unsigned goods, bool ink, bool lit, bool cash)
{
    unsigned pen = backdrop;
    if (backdrop == PEN_LAMP && lit)
        pen = PEN_LIT;
    if (backdrop == PEN_CASH && !cash)
        pen = PEN_BLACK;
    if (ink)
        pen = pen == PEN_PAPER || pen == PEN_LIT ? PEN_BLACK : PEN_PAPER;
    return goods != 0 ? GOODS_PENS + goods : pen;
}

typedef struct {
    vga_delay after1, after2, after3, after4, after5;
    backdrop_layer backdrop;
    goods_layer goods;
    lettering lettering;
    bool lit;
    unsigned pen : 5;
    unsigned rgb : 24;
    vga_output output;
} panel;

static inline vga_pins panel_draw(panel *r, vga_beam beam, const machine *m, parcel sold)
{
    vga_beam beam1 = vga_delay_tick(&r->after1, beam);
    vga_beam beam2 = vga_delay_tick(&r->after2, beam1);
    vga_beam beam3 = vga_delay_tick(&r->after3, beam2);
    vga_beam beam4 = vga_delay_tick(&r->after4, beam3);
    vga_beam beam5 = vga_delay_tick(&r->after5, beam4);

    bool lit = r->lit;
    r->lit = lamp_is_lit(beam2, r->goods.product, m);
    unsigned backdrop = backdrop_draw(&r->backdrop, beam);
    unsigned goods = goods_draw(&r->goods, beam, m, sold);
    bool ink = lettering_draw(&r->lettering, beam, beam1, m);

    vga_pins pins = vga_drive(&r->output, beam5, sprite_colour(r->rgb));
    r->rgb = panel_palette[r->pen];
    r->pen = panel_mix(backdrop, goods, ink, lit, m->change_tens != 0 || m->refund_tens != 0);
    return pins;
}
