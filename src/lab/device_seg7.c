// The 7-segment display on the board: direct digits, or one multiplexed group.
#include "board/seg7.h"
#include "lab/core.h"

#include <string.h>

enum { MOST_DIGITS = 16 };

typedef struct {
    seg7_digit digits[MOST_DIGITS]; // from the right

    // Not state.
    const pin_channel *segments[MOST_DIGITS]; // NULL for a gap between direct digits
    const pin_channel *enables;               // NULL for direct digits
    unsigned count;
} display;

static bool attach(lab *l, void **device, GError **error)
{
    (void)error;
    if (!device_pins(l, BIND_SEGMENTS, 0, NULL))
        return true;
    display *d = *device = g_new0(display, 1);
    d->enables = device_pins(l, BIND_DIGITS, 0, NULL);
    const binding_signal *signal = NULL;
    const pin_channel *pins = NULL;
    for (unsigned i = 0; !d->enables && (pins = device_pins(l, BIND_SEGMENTS, i, &signal)); i++) {
        if (signal->unit < MOST_DIGITS) {
            d->segments[signal->unit] = pins;
            d->count = MAX(d->count, signal->unit + 1);
        }
    }
    while (d->enables && d->count < MIN(d->enables->width, MOST_DIGITS))
        d->segments[d->count++] = device_pins(l, BIND_SEGMENTS, 0, NULL);
    for (unsigned i = 0; i < d->count; i++)
        seg7_init(&d->digits[i], lab_clock_hz(l));
    return true;
}

// Walks through a channel's changes.
typedef struct {
    const pin_change *next, *end;
    uint64_t value;
} cursor;

static cursor cursor_on(const pin_channel *pins)
{
    if (!pins)
        return (cursor){.value = UINT64_MAX};
    return (cursor){pins->changes, pins->changes + pins->change_count, pins->before};
}

// Moves to `clock`, and returns when the value changes next, at the latest `limit`.
static uint32_t cursor_move(cursor *c, uint32_t clock, uint32_t limit)
{
    if (c->next != c->end && c->next->clock == clock)
        c->value = c->next++->value;
    return c->next != c->end ? MIN(c->next->clock, limit) : limit;
}

static bool consume(void *device, uint32_t clocks, GError **error)
{
    (void)error;
    display *d = device;
    for (unsigned i = 0; i < d->count; i++) {
        cursor segments = cursor_on(d->segments[i]), enables = cursor_on(d->enables);
        for (uint32_t from = 0, to; d->segments[i] && from < clocks; from = to) {
            to = cursor_move(&segments, from, cursor_move(&enables, from, clocks));
            seg7_hold(&d->digits[i], enables.value >> i & 1, (uint8_t)segments.value, to - from);
        }
    }
    return true;
}

static uint8_t pattern_of(const display *d, unsigned digit)
{
    return d->enables ? seg7_shown(&d->digits[digit]) : d->digits[digit].segments;
}

static char *read_display(const display *d)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = d->count; i-- > 0;) {
        g_string_append_c(text, seg7_character(pattern_of(d, i)));
        if (pattern_of(d, i) & SEG7_POINT)
            g_string_append_c(text, '.');
    }
    return g_string_free(text, FALSE);
}

// A point counts only if the text has any, and digits left of the text must be dark.
static bool expect_seg7(void *device, const device_call *call, GError **error)
{
    const display *d = device;
    g_autofree char *text = g_strjoinv(" ", (char **)call->arguments);
    bool has_points = strchr(text, '.'), point = false, matches = true;
    unsigned digit = 0;
    for (size_t i = strlen(text); i-- > 0;) {
        point = point || text[i] == '.';
        if (text[i] == ' ' || text[i] == '.')
            continue;
        if (digit == d->count)
            return error_at(error, call->pos, "\"%s\" is longer than the display's %u digit%s",
                            text, d->count, d->count == 1 ? "" : "s");
        uint8_t pattern = pattern_of(d, digit++);
        matches = matches && seg7_reads_as(pattern, text[i]) &&
                  (!has_points || point == !!(pattern & SEG7_POINT));
        point = false;
    }
    while (digit < d->count)
        matches &= seg7_reads_as(pattern_of(d, digit++), '_');
    if (call->rehearsal || matches)
        return true;
    g_autofree char *actual = read_display(d);
    return error_at(error, call->pos, "the display shows \"%s\", expected \"%s\"", actual, text);
}

static const device_step steps[] = {{"expect seg7", "\"TEXT\"", 1, MOST_DIGITS, expect_seg7}};

const device_kind device_seg7 = {
    .name = "7-segment display",
    .attach = attach,
    .consume = consume,
    .steps = steps,
    .step_count = G_N_ELEMENTS(steps),
    .state_size = offsetof(display, segments),
};

unsigned lab_digit_count(const lab *l)
{
    const display *d = device_find(l, &device_seg7);
    return d ? d->count : 0;
}

void lab_digit_at(const lab *l, unsigned digit, float brightness[8])
{
    const display *d = device_find(l, &device_seg7);
    float share = d->enables ? (float)d->count : 1;
    for (unsigned segment = 0; segment < 8; segment++)
        brightness[segment] = MIN(1, share * leds_brightness(&d->digits[digit].glow, segment));
}
