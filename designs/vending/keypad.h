// The buttons and the note reader: levels in, one request for each press out.
#pragma once

#include "machine.h"
#include <porch/debounce.h>

typedef struct {
    bool reset;
    bool snacks, coffee, cold_drink, candy;
    bool note10, note20;
    bool cancel, service;
} vending_in;

typedef struct {
    press snacks, coffee, cold_drink, candy, note10, note20, cancel, service;
    request pressed;
} keypad;

// Two products at once are no choice.
static inline unsigned keypad_product(bool snacks, bool coffee, bool cold_drink, bool candy)
{
    if (snacks + coffee + cold_drink + candy != 1)
        return NO_PRODUCT;
    return snacks ? SNACKS : coffee ? COFFEE : cold_drink ? COLD_DRINK : CANDY;
}

static inline request keypad_tick(keypad *r, vending_in in)
{
    request earlier = r->pressed;

    bool snacks = press_tick(&r->snacks, in.snacks);
    bool coffee = press_tick(&r->coffee, in.coffee);
    bool cold_drink = press_tick(&r->cold_drink, in.cold_drink);
    bool candy = press_tick(&r->candy, in.candy);
    r->pressed.product = keypad_product(snacks, coffee, cold_drink, candy);

    bool ten = press_tick(&r->note10, in.note10);
    bool twenty = press_tick(&r->note20, in.note20);
    r->pressed.tens = twenty << 1 | ten; // two notes at once both count

    r->pressed.cancel = press_tick(&r->cancel, in.cancel);
    r->pressed.service = press_tick(&r->service, in.service);
    return earlier;
}
