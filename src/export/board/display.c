// A design's 7-segment display on the board's, each of which is multiplexed or direct.
#include "export/board/wrapper.h"

#include "netlist/build.h"
#include "project/text.h"

#define SCAN_S 0.005 // once round all the digits
#define FADE_S 0.04  // a digit that was not enabled for this long is dark

static net_id read_byte(wrapper *w, int signal)
{
    return net_resize(w->glue, binding_read(w->bound, (unsigned)signal, w->ports, w->glue), 8,
                      false);
}

// Remembers what a multiplexed digit showed when it was last enabled.
static net_id hold_digit(wrapper *w, unsigned unit, net_id segments, net_id enable)
{
    netlist *n = w->glue;
    const char *name = text_intern_printf("digit%u", unit);
    net_id held = wrapper_register(w, name, "", 8);
    net_id seen = wrapper_register(w, name, "_seen", 1);
    net_id tick = wrapper_tick(w, FADE_S);
    net_id faded = net_mux(n, net_and(n, tick, net_not(n, seen)), net_const(n, 8, 0), held);
    net_set_next(n, held, net_mux(n, enable, segments, faded));
    net_set_next(n, seen, net_or(n, enable, net_and(n, seen, net_not(n, tick))));
    return held;
}

static void drive(wrapper *w, const char *name, purpose kind, unsigned unit, net_id value)
{
    unsigned pins = pads_count_free(w, kind, unit);
    pads_drive(w, pads_take(w, name, PAD_OUT, kind, unit, pins),
               net_resize(w->glue, value, pins, false));
}

static void drive_multiplexed(wrapper *w, net_id segments, net_id enables)
{
    drive(w, "seg7_segments", PURPOSE_SEGMENTS, 0, segments);
    drive(w, "seg7_digits", PURPOSE_DIGITS, 0, enables);
}

static void scan_digits(wrapper *w, const net_id *digits, unsigned count)
{
    netlist *n = w->glue;
    net_id place = wrapper_phase(w, SCAN_S, net_bits(count - 1));
    net_id segments = net_const(n, 8, 0);
    net_id enables = NET_NONE;
    for (unsigned unit = 0; unit < count; unit++) {
        net_id is_on = net_equals(n, place, unit);
        segments = net_mux(n, is_on, digits[unit], segments);
        enables = enables ? net_concat(n, is_on, enables) : is_on;
    }
    drive_multiplexed(w, segments, enables);
}

static unsigned count_board_digits(const wrapper *w)
{
    unsigned count = pads_count_free(w, PURPOSE_DIGITS, 0);
    for (unsigned unit = 0; unit < PURPOSE_MAX_DIGITS; unit++)
        count += pads_count_free(w, PURPOSE_DIGIT, unit) > 0;
    return count;
}

void wrapper_add_display(wrapper *w)
{
    int scanned = wrapper_find(w, BIND_DIGITS, 0);
    unsigned wanted = scanned >= 0 ? WRAPPER_SIGNAL(w, scanned)->bits->len : 0;
    for (unsigned unit = 0; unit < PURPOSE_MAX_DIGITS && scanned < 0; unit++)
        wanted = wrapper_find(w, BIND_SEGMENTS, unit) >= 0 ? unit + 1 : wanted;
    unsigned count = count_board_digits(w);
    int first = wrapper_find(w, BIND_SEGMENTS, 0);
    if (!wanted || (scanned >= 0 && first < 0))
        return;
    if (!count) {
        pads_note(w, "The board has no 7-segment display, so the design's is not connected.");
        return;
    }
    if (count < wanted)
        pads_note(w, "The board shows only the right %u of the design's %u digits.", count, wanted);

    netlist *n = w->glue;
    bool board_scans = pads_count_free(w, PURPOSE_DIGITS, 0) > 0;
    if (scanned >= 0 && board_scans) {
        drive_multiplexed(w, read_byte(w, first), read_byte(w, scanned));
        return;
    }
    net_id digits[PURPOSE_MAX_DIGITS];
    for (unsigned unit = 0; unit < count; unit++) {
        int direct = scanned < 0 ? wrapper_find(w, BIND_SEGMENTS, unit) : -1;
        digits[unit] = direct >= 0 ? read_byte(w, direct) : net_const(n, 8, 0);
        if (scanned >= 0 && unit < wanted)
            digits[unit] = hold_digit(w, unit, read_byte(w, first),
                                      net_slice(n, read_byte(w, scanned), unit, 1));
        if (!board_scans)
            drive(w, text_intern_printf("seg7_%u", unit), PURPOSE_DIGIT, unit, digits[unit]);
    }
    if (board_scans)
        scan_digits(w, digits, MIN(count, wanted));
}
