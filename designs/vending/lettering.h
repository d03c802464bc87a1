// The panel's text: a fixed page of 40x30 cells, with live fields filled in as the beam passes.
#pragma once

#include "machine.h"
#include <porch/caption.h>
#include <porch/vga.h>

enum { CELL = 16, PAGE_ROWS = 32, PAGE_COLUMNS = 64, PHRASE_LENGTH = 16, PHRASE_COLUMN = 23 };

// Small letters are the fields: n the product's name, m the message, s the service sign, and the
// tens of p price, c credit, d due, h change and r refund.
// clang-format off
static const unsigned char page[PAGE_ROWS][PAGE_COLUMNS] = {
    "",
    "   PORCH  CANTEEN      mmmmmmmmmmmmmmmm",
    "",
    "",
    "                          -- BILL --",
    "",
    "                       nnnnnnnnnnnnnnnn",
    " 1 SNACKS      30",
    "                        PRICE       p0",
    "                        PAID        c0",
    "                        TO PAY      d0",
    "",
    " 2 COFFEE      40       CHANGE      h0",
    "                        REFUND      r0",
    "",
    "",
    "",
    " 3 COLD DRINK  40",
    "                       STATE    DELIVER",
    "",
    "",
    "",
    " 4 CANDY       30      SELECT     PAY",
    "",
    "",
    "",
    "                       SERVICE  REFUND",
    "",
    "                       ssssssssssssssss",
};

// A message for each state, a name for each product, and the service sign.
enum { PHRASE_MESSAGES = 0, PHRASE_NAMES = 8, PHRASE_SIGN = 15, PHRASES = 16 };
static const unsigned char phrases[PHRASES][2 * PHRASE_LENGTH] = {
    [PHRASE_MESSAGES + STATE_SELECT]  = " CHOOSE  1 TO 4",
    [PHRASE_MESSAGES + STATE_PAY]     = "INSERT 10 OR 20",
    [PHRASE_MESSAGES + STATE_DELIVER] = "  THANK YOU! *",
    [PHRASE_MESSAGES + STATE_REFUND]  = "   MONEY BACK",
    [PHRASE_MESSAGES + STATE_SERVICE] = "SORRY, SOLD OUT",
    [PHRASE_NAMES + SNACKS]           = " SNACKS",
    [PHRASE_NAMES + COFFEE]           = " COFFEE",
    [PHRASE_NAMES + COLD_DRINK]       = " COLD DRINK",
    [PHRASE_NAMES + CANDY]            = " CANDY",
    [PHRASE_SIGN]                     = "PLEASE REFILL ME",
};
// clang-format on

// The bill's amounts, in tens.
typedef struct {
    unsigned price : 3, paid : 3, due : 3, change : 3, refund : 3;
} bill;

static inline bill bill_of(const machine *m)
{
    unsigned price = price_tens(m->choice);
    return (bill){
        .price = price,
        .paid = m->state == STATE_DELIVER ? price + m->change_tens : m->credit_tens,
        .due = m->state == STATE_PAY ? price - m->credit_tens : 0,
        .change = m->change_tens,
        .refund = m->refund_tens,
    };
}

static inline unsigned tens_character(unsigned tens)
{
    return tens == 0 ? ' ' : caption_digit(tens);
}

static inline unsigned lettering_fill(unsigned on_page, unsigned in_phrase, bill amounts)
{
    switch (on_page) {
    case 'm':
    case 'n':
    case 's':
        return in_phrase;
    case 'p':
        return tens_character(amounts.price);
    case 'c':
        return tens_character(amounts.paid);
    case 'd':
        return tens_character(amounts.due);
    case 'h':
        return tens_character(amounts.change);
    case 'r':
        return tens_character(amounts.refund);
    default:
        return on_page;
    }
}

// The message is near the top of the screen, the name below it and the sign at the bottom.
static inline unsigned lettering_phrase(unsigned y, const machine *m)
{
    if (y < 4 * CELL)
        return PHRASE_MESSAGES + m->state;
    if (y < 16 * CELL)
        return PHRASE_NAMES + m->choice;
    return m->service_request ? PHRASE_SIGN : PHRASE_NAMES + NO_PRODUCT;
}

typedef struct {
    bill amounts;
    unsigned phrase : 4;
    unsigned on_page : 7, in_phrase : 6; // clock 1
    caption caption;                     // clocks 2 and 3
} lettering;

// Whether there is ink, three clocks after `beam`. `beam1` is the beam of one clock ago.
static inline bool lettering_draw(lettering *r, vga_beam beam, vga_beam beam1, const machine *m)
{
    unsigned character = lettering_fill(r->on_page, r->in_phrase, r->amounts);
    bool ink = caption_tick(&r->caption, caption_at(character, beam1.x / 2, beam.y / 2));

    unsigned column = beam.x / CELL % PAGE_COLUMNS;
    r->on_page = page[beam.y / CELL % PAGE_ROWS][column];
    r->in_phrase = phrases[r->phrase][(column - PHRASE_COLUMN) % PHRASE_LENGTH];

    r->phrase = lettering_phrase(beam.y, m);
    r->amounts = bill_of(m);
    return ink;
}
