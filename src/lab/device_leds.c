// The rows of LEDs on the board.
#include "board/leds.h"
#include "lab/core.h"

#include <math.h>
#include <string.h>

enum { MOST_ROWS = 32 }; // more outputs than this can still be read as signals
static const double TOLERANCE_PERCENT = 3;

typedef struct {
    leds rows[MOST_ROWS];

    // Not state.
    const pin_channel *pins[MOST_ROWS];
    const binding_signal *signals[MOST_ROWS];
    unsigned count;
} lamps;

static bool attach(lab *l, void **device, GError **error)
{
    (void)error;
    if (!device_pins(l, BIND_LEDS, 0, NULL))
        return true;
    lamps *d = *device = g_new0(lamps, 1);
    while (d->count < MOST_ROWS &&
           (d->pins[d->count] = device_pins(l, BIND_LEDS, d->count, &d->signals[d->count])))
        leds_init(&d->rows[d->count++], lab_clock_hz(l));
    return true;
}

static bool consume(void *device, uint32_t clocks, GError **error)
{
    (void)error;
    lamps *d = device;
    for (unsigned i = 0; i < d->count; i++)
        leds_tick(&d->rows[i], d->pins[i], clocks);
    return true;
}

// NAME is a row of one LED, or NAME[BIT].
static bool find_led(const lamps *d, const char *name, unsigned *row, unsigned *bit)
{
    for (*row = 0; *row < d->count; ++*row) {
        const binding_signal *signal = d->signals[*row];
        for (*bit = 0; *bit < signal->bits->len; ++*bit) {
            g_autofree char *indexed = g_strdup_printf("%s[%u]", signal->name, *bit);
            if (g_ascii_strcasecmp(name, indexed) == 0 ||
                (signal->bits->len == 1 && g_ascii_strcasecmp(name, signal->name) == 0))
                return true;
        }
    }
    return false;
}

static bool expect_led(void *device, const device_call *call, GError **error)
{
    const lamps *d = device;
    const char *name = call->arguments[0];
    unsigned row = 0, bit = 0;
    if (!find_led(d, name, &row, &bit))
        return error_at(error, call->pos, "there is no LED \"%s\"; one of a row is such as %s[0]",
                        name, d->signals[0]->name);
    g_autofree char *number = g_strdup(call->arguments[1]);
    if (g_str_has_suffix(number, "%"))
        number[strlen(number) - 1] = '\0';
    double expected = 0, actual = 100.0 * leds_brightness(&d->rows[row], bit);
    if (!script_real(number, 0, 100, call->pos, &expected, error))
        return false;
    return call->rehearsal || fabs(actual - expected) <= TOLERANCE_PERCENT ||
           error_at(error, call->pos, "%s is lit %.0f %% of the time, expected %g %%", name, actual,
                    expected);
}

static const device_step steps[] = {{"expect led", "NAME PERCENT", 2, 2, expect_led}};

const device_kind device_leds = {
    .name = "LEDs",
    .attach = attach,
    .consume = consume,
    .steps = steps,
    .step_count = G_N_ELEMENTS(steps),
    .state_size = offsetof(lamps, pins),
};

unsigned lab_led_row_count(const lab *l)
{
    const lamps *d = device_find(l, &device_leds);
    return d ? d->count : 0;
}

lab_led_row lab_led_row_at(const lab *l, unsigned index)
{
    const lamps *d = device_find(l, &device_leds);
    const binding_signal *signal = d->signals[index];
    lab_led_row row = {.name = signal->name, .label = signal->label, .width = signal->bits->len};
    for (unsigned bit = 0; bit < row.width; bit++)
        row.brightness[bit] = leds_brightness(&d->rows[index], bit);
    return row;
}
