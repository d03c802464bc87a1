// The goods behind the glass: those on the shelves, and the one just sold, which slides to the
// end of its shelf and falls down the chute into the tray.
#pragma once

#include "machine.h"
#include <porch/rom.h>
#include <porch/sprite.h>
#include <porch/vga.h>

enum { // pixels
    ITEM_SIZE = 64,
    SHELF_LEFT = 16,
    SHELF_TOP = 48,
    SHELF_PITCH = 80,
    CHUTE_LEFT = SHELF_LEFT + FULL_STOCK * ITEM_SIZE,
    TRAY_TOP = 392,
    SLIDE_SPEED = 8, // a frame
};

// One picture for each product. Pen 0 is clear, and each picture's top-left pixel has it.
#define ITEM_SHAPE ((sprite_shape){.width = 32, .height = 32, .zoom_log2 = 1})
PORCH_ROM(uint8_t, goods_art, 4096, "art/goods.png");

static inline unsigned shelf_top(unsigned product)
{
    const uint16_t tops[PRODUCTS] = {SHELF_TOP, SHELF_TOP + SHELF_PITCH,
                                     SHELF_TOP + 2 * SHELF_PITCH, SHELF_TOP + 3 * SHELF_PITCH};
    return tops[(product - 1) % PRODUCTS];
}

// The product whose shelf, with its label, crosses line y.
static inline unsigned shelf_at(unsigned y)
{
    unsigned product = NO_PRODUCT;
    for (unsigned i = 0; i < PRODUCTS; i++)
        if (in_span(y / 16, (SHELF_TOP + i * SHELF_PITCH) / 16, SHELF_PITCH / 16))
            product = i + 1;
    return product;
}

typedef struct {
    unsigned x : 9, y : 9;
    unsigned fall_speed : 5; // pixels a frame
} parcel;

static inline void parcel_tick(parcel *r, const machine *m, bool frame_tick)
{
    if (m->event == EVENT_DELIVERED) {
        r->x = SHELF_LEFT + machine_stock(m, m->choice) * ITEM_SIZE;
        r->y = shelf_top(m->choice);
        r->fall_speed = 0;
    } else if (frame_tick && r->x != CHUTE_LEFT) {
        r->x += SLIDE_SPEED;
    } else if (frame_tick && r->y != TRAY_TOP) {
        unsigned y = r->y + r->fall_speed;
        r->y = y < TRAY_TOP ? y : TRAY_TOP;
        r->fall_speed++;
    }
}

typedef struct {
    unsigned product : 3, stock : 3, top : 9; // of the shelf on this line
    sprite_spot on_shelf, on_parcel;          // clock 1
    unsigned address : 12;                    // clock 2
    unsigned pen : 4;                         // clock 3
} goods_layer;

// The pen of the goods, three clocks after the beam. The parcel never passes in front of a
// stocked place, so one ROM serves both.
static inline unsigned goods_draw(goods_layer *r, vga_beam beam, const machine *m, parcel sold)
{
    unsigned pen = r->pen;
    r->pen = goods_art[r->address];

    r->address = r->on_parcel.inside
                     ? sprite_address(ITEM_SHAPE, (m->choice - 1U) % PRODUCTS, r->on_parcel)
                     : sprite_address(ITEM_SHAPE, (r->product - 1U) % PRODUCTS, r->on_shelf);

    int along = (beam.x - SHELF_LEFT) & SPRITE_POSITION_MASK;
    r->on_shelf = sprite_locate(ITEM_SHAPE, along % ITEM_SIZE, beam.y, 0, r->top);
    r->on_shelf.inside &= r->product != NO_PRODUCT && along / ITEM_SIZE < r->stock;
    r->on_parcel = sprite_locate(ITEM_SHAPE, beam.x, beam.y, sold.x, sold.y);
    r->on_parcel.inside &= m->state == STATE_DELIVER;

    // These settle in the first clocks of a line, before the beam reaches the glass.
    r->stock = machine_stock(m, r->product);
    r->top = shelf_top(r->product);
    r->product = shelf_at(beam.y);
    return pen;
}
