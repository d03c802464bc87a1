// The state machine that keeps the money and the stock. It answers every press in one clock.
//
//                         +-- paid in full --> DELIVER
//   SELECT -- product --> PAY
//      |                  +-- cancel --------> REFUND
//      +-- sold out ----> SERVICE
//
// Only PAY has a product selected. The other four states show what happened last and wait alike:
// a product button starts a new sale, and a note comes straight back.
#pragma once

#include <stdbool.h>

enum { NO_PRODUCT, SNACKS, COFFEE, COLD_DRINK, CANDY, PRODUCTS = CANDY };
enum { FULL_STOCK = 4 };

enum { STATE_SELECT, STATE_PAY, STATE_DELIVER, STATE_REFUND, STATE_SERVICE };

// What a clock brought, for the sounds and the animation.
enum {
    EVENT_NONE,
    EVENT_SELECTED,
    EVENT_PAID,
    EVENT_DELIVERED,
    EVENT_REFUNDED,
    EVENT_SOLD_OUT,
    EVENT_REFILLED,
};

// Each press, for one clock. Money is counted in tens throughout, which takes three bits.
typedef struct {
    unsigned product : 3;
    unsigned tens : 2;
    bool cancel, service;
} request;

typedef struct {
    unsigned sold : 3; // counts up, so that a machine that powers up as zeros is full
} shelf;

typedef struct {
    unsigned state : 3;
    unsigned event : 3;
    unsigned choice : 3; // the product on the bill
    unsigned credit_tens : 3, change_tens : 3, refund_tens : 3;
    bool service_request;
    shelf shelves[PRODUCTS];
} machine;

static inline unsigned price_tens(unsigned product)
{
    if (product == NO_PRODUCT)
        return 0;
    return product == COFFEE || product == COLD_DRINK ? 4 : 3;
}

static inline unsigned machine_stock(const machine *r, unsigned product)
{
    unsigned sold = 0;
    for (unsigned i = 0; i < PRODUCTS; i++)
        if (product == i + 1)
            sold = r->shelves[i].sold;
    return FULL_STOCK - sold;
}

static inline unsigned machine_delivered(const machine *r)
{
    return r->state == STATE_DELIVER ? r->choice : NO_PRODUCT;
}

// Entering a state clears the last sale's amounts; the caller then sets the one that applies.
static inline void machine_enter(machine *r, unsigned state, unsigned event)
{
    r->state = state;
    r->event = event;
    r->credit_tens = 0;
    r->change_tens = 0;
    r->refund_tens = 0;
}

static inline void machine_refund(machine *r, unsigned tens)
{
    machine_enter(r, STATE_REFUND, EVENT_REFUNDED);
    r->choice = NO_PRODUCT;
    r->refund_tens = tens;
}

// Notes that arrive on the very clock of the selection come back: nothing was selected yet.
static inline void machine_select(machine *r, unsigned product, unsigned tens)
{
    r->choice = product;
    if (machine_stock(r, product) == 0) {
        machine_enter(r, STATE_SERVICE, EVENT_SOLD_OUT);
        r->service_request = true;
    } else {
        machine_enter(r, STATE_PAY, EVENT_SELECTED);
    }
    r->refund_tens = tens;
}

static inline void machine_pay(machine *r, unsigned total_tens)
{
    unsigned price = price_tens(r->choice);
    if (total_tens >= price) {
        machine_enter(r, STATE_DELIVER, EVENT_DELIVERED);
        r->change_tens = total_tens - price;
        for (unsigned i = 0; i < PRODUCTS; i++)
            if (r->choice == i + 1)
                r->shelves[i].sold++;
    } else if (total_tens != r->credit_tens) {
        r->event = EVENT_PAID;
        r->credit_tens = total_tens;
    }
}

static inline void machine_refill(machine *r)
{
    for (unsigned i = 0; i < PRODUCTS; i++)
        r->shelves[i].sold = 0;
    r->service_request = false;
    r->event = EVENT_REFILLED;
    if (r->state == STATE_SERVICE) {
        r->state = STATE_SELECT;
        r->choice = NO_PRODUCT;
    }
}

static inline void machine_tick(machine *r, request in, bool reset)
{
    bool paying = r->state == STATE_PAY;
    unsigned total_tens = (r->credit_tens + in.tens) & 7;

    r->event = EVENT_NONE;
    if (in.service)
        machine_refill(r);

    if (paying && in.cancel)
        machine_refund(r, total_tens);
    else if (in.product != NO_PRODUCT && r->credit_tens == 0) // free to choose until money is in
        machine_select(r, in.product, in.tens);
    else if (paying)
        machine_pay(r, total_tens);
    else if (in.tens != 0)
        machine_refund(r, in.tens);

    if (reset)
        *r = (machine){0};
}
