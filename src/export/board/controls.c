// Reset, buttons and switches: each gets the best pin that is left, and is debounced.
#include "export/board/wrapper.h"

#include "netlist/build.h"
#include "project/text.h"

#define BOUNCE_S 0.005

enum { RESET_COUNT_BITS = 4 }; // 16 clocks, as on the virtual board

// Two flip-flops in a row synchronise the pin. The second looks less often than a contact bounces,
// so it sees at most one change for each press.
static net_id debounce(wrapper *w, const pad *from)
{
    net_id level = pads_read(w, from);
    net_id seen =
        wrapper_delay(w, from->name, "_seen", from->pulled_up ? net_not(w->glue, level) : level);
    net_id held = wrapper_register(w, from->name, "_held", from->width);
    net_set_next(w->glue, held, net_mux(w->glue, wrapper_tick(w, BOUNCE_S), seen, held));
    return held;
}

// The free button that lies in the direction that a name ends with: `up` gets btnU.
static const board_pin *find_by_direction(const wrapper *w, const char *name)
{
    g_auto(GStrv) parts = text_match("(?:^|_)(u|d|l|r)(?:p|own|n|eft|ight)?$", name);
    for (unsigned i = 0; parts && i < w->board->pins->len; i++) {
        const board_pin *pin = BOARD_PIN(w->board, i);
        if (pin->use.kind == PURPOSE_BUTTONS && !g_hash_table_contains(w->taken, pin->pin) &&
            text_same(pin->port, text_intern_printf("btn%s", parts[1])))
            return pin;
    }
    return NULL;
}

static void place_button(wrapper *w, unsigned index, const board_pin *pin)
{
    static const purpose CHOICES[] = {PURPOSE_BUTTONS, PURPOSE_SWITCHES, PURPOSE_NONE};
    const char *name = WRAPPER_SIGNAL(w, index)->name;
    const pad *own = pin ? pads_take_pin(w, name, PAD_IN, pin) : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(CHOICES) && !own; i++) {
        if (pads_count_free(w, CHOICES[i], 0))
            own = pads_take(w, name, PAD_IN, CHOICES[i], 0, 1);
    }
    if (own)
        w->signals[index] = debounce(w, own);
    else
        pads_note(w, "No pin is left for the button %s, so it is never pressed.", name);
}

// First the buttons that have a direction, then those that start a game, so that a board with few
// buttons can still play.
static void place_buttons(wrapper *w)
{
    for (int round = 0; round < 3; round++) {
        for (unsigned i = 0; i < w->bound->signals->len; i++) {
            const binding_signal *signal = WRAPPER_SIGNAL(w, i);
            if (signal->role != BIND_BUTTON || w->signals[i])
                continue;
            const board_pin *pin = round == 0 ? find_by_direction(w, signal->name) : NULL;
            bool starts = text_matches("^(start|serve|fire|jump|launch)$", signal->name);
            if (pin || round == (starts ? 1 : 2))
                place_button(w, i, pin);
        }
    }
}

static void place_switches(wrapper *w, unsigned index)
{
    const binding_signal *signal = WRAPPER_SIGNAL(w, index);
    unsigned width = signal->bits->len;
    unsigned count = MIN(width, pads_count_free(w, PURPOSE_SWITCHES, 0));
    bool on_header = count == 0 && pads_count_free(w, PURPOSE_NONE, 0) >= width;
    count = on_header ? width : count;
    net_id value = NET_NONE;
    if (count)
        value = debounce(w, pads_take(w, signal->name, PAD_IN,
                                      on_header ? PURPOSE_NONE : PURPOSE_SWITCHES, 0, count));
    if (count && count < width)
        pads_note(w, "Only the low %u of the %u switches %s have pins; the rest stay off.", count,
                  width, signal->name);
    else if (!count)
        pads_note(w, "No pins are left for the switches %s, so they stay off.", signal->name);
    if (signal->initial)
        pads_note(w,
                  "The design stands still unless %s is on, so that switch is inverted: off runs.",
                  signal->name);
    value = value ? net_resize(w->glue, value, width, false) : net_const(w->glue, width, 0);
    w->signals[index] =
        net_binary(w->glue, NET_XOR, value, net_const(w->glue, width, signal->initial));
}

// High from power-on until the clock has been steady for 16 cycles.
static net_id power_on_reset(wrapper *w)
{
    netlist *n = w->glue;
    net_id count = wrapper_register(w, "power_on_count", "", RESET_COUNT_BITS + 1);
    net_id resetting = net_not(n, net_slice(n, count, RESET_COUNT_BITS, 1));
    net_id next = net_mux(
        n, resetting, net_binary(n, NET_ADD, count, net_const(n, RESET_COUNT_BITS + 1, 1)), count);
    if (!w->is_asic)
        next = net_mux(n, net_add_input(n, "locked", 1)->node, next,
                       net_const(n, RESET_COUNT_BITS + 1, 0));
    net_set_next(n, count, next);
    net_add_signal(n, "power_on_reset", resetting);
    return resetting;
}

static void place_reset(wrapper *w)
{
    int first = wrapper_find(w, BIND_RESET, 0);
    if (first < 0 && !w->has_bus)
        return;
    net_id reset = power_on_reset(w);
    if (w->has_bus)
        net_add_output(w->glue, "bus_reset", reset);
    purpose kind = pads_count_free(w, PURPOSE_RESET, 0) ? PURPOSE_RESET : PURPOSE_BUTTONS;
    if (first >= 0 && !w->is_asic && pads_count_free(w, kind, 0))
        reset = net_or(w->glue, reset, debounce(w, pads_take(w, "reset", PAD_IN, kind, 0, 1)));
    else if (first >= 0 && !w->is_asic)
        pads_note(w, "No button is left for reset, so the design is reset only at power-on.");
    for (unsigned i = 0; i < w->bound->signals->len; i++) {
        if (WRAPPER_SIGNAL(w, i)->role == BIND_RESET)
            w->signals[i] = reset;
    }
}

void wrapper_add_controls(wrapper *w)
{
    place_buttons(w);
    for (unsigned i = 0; i < w->bound->signals->len; i++) {
        if (WRAPPER_SIGNAL(w, i)->role == BIND_SWITCHES)
            place_switches(w, i);
    }
    place_reset(w);
}
