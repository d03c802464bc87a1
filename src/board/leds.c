#include "board/leds.h"

#include <math.h>

void leds_init(leds *row, double clock_hz)
{
    *row = (leds){.period_clocks = (uint64_t)ceil(clock_hz / LEDS_PERIODS_A_SECOND)};
}

void leds_hold(leds *row, uint64_t lit, uint64_t clocks)
{
    if (clocks == 0)
        return;
    int64_t left = (int64_t)(row->period_clocks - row->clock);
    for (uint64_t changed = lit ^ row->lit; changed; changed &= changed - 1) {
        int bit = __builtin_ctzll(changed);
        row->on_clocks[bit] += lit >> bit & 1 ? left : -left;
    }
    row->lit = lit;

    for (row->clock += clocks; row->clock >= row->period_clocks; row->clock -= row->period_clocks) {
        for (unsigned bit = 0; bit < 64; bit++) {
            row->last_on_clocks[bit] = row->on_clocks[bit];
            row->on_clocks[bit] = lit >> bit & 1 ? (int64_t)row->period_clocks : 0;
        }
        row->has_period = true;
    }
}

void leds_tick(leds *row, const pin_channel *pins, uint32_t clocks)
{
    uint64_t lit = pins->before;
    uint32_t from = 0;
    for (const pin_change *c = pins->changes; c < pins->changes + pins->change_count; c++) {
        leds_hold(row, lit, c->clock - from);
        lit = c->value;
        from = c->clock;
    }
    leds_hold(row, lit, clocks - from);
}

float leds_brightness(const leds *row, unsigned bit)
{
    if (row->has_period)
        return (float)row->last_on_clocks[bit] / (float)row->period_clocks;
    int64_t to_come = row->lit >> bit & 1 ? (int64_t)(row->period_clocks - row->clock) : 0;
    return row->clock ? (float)(row->on_clocks[bit] - to_come) / (float)row->clock : 0;
}
