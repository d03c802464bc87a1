// Video, the speaker and LEDs.
#include "export/board/wrapper.h"

#include "netlist/build.h"

// Whether the design has the signal, and then its value.
static net_id read_signal(wrapper *w, binding_role role)
{
    int signal = wrapper_find(w, role, 0);
    return signal < 0 ? NET_NONE : binding_read(w->bound, (unsigned)signal, w->ports, w->glue);
}

// Repeats or cuts a colour to `width` bits, so that full scale stays full scale.
static net_id rescale(netlist *n, net_id value, unsigned width)
{
    net_id wide = value;
    while (net_width(n, wide) < width)
        wide = net_concat(n, wide, value);
    return net_slice(n, wide, net_width(n, wide) - width, width);
}

// A threshold for each pixel of a 2 x 2 square, in eighths: 1, 5 above 7, 3.
static net_id dither_threshold(wrapper *w, net_id hsync, net_id vsync)
{
    netlist *n = w->glue;
    net_id line_starts = net_and(n, hsync, net_not(n, wrapper_delay(w, "hsync", "_before", hsync)));
    net_id frame_starts =
        net_and(n, vsync, net_not(n, wrapper_delay(w, "vsync", "_before", vsync)));
    net_id odd_x = wrapper_register(w, "odd_x", "", 1);
    net_id odd_y = wrapper_register(w, "odd_y", "", 1);
    net_set_next(n, odd_x, net_and(n, net_not(n, line_starts), net_not(n, odd_x)));
    net_set_next(n, odd_y,
                 net_and(n, net_not(n, frame_starts), net_binary(n, NET_XOR, odd_y, line_starts)));
    net_id place = net_concat(n, net_binary(n, NET_XOR, odd_x, odd_y), odd_y);
    return net_add_signal(n, "dither", net_concat(n, place, net_const(n, 1, 1)))->node;
}

// Through a register, so that no glitch of the logic reaches the monitor.
static void drive_video(wrapper *w, const char *name, purpose kind, net_id value)
{
    const pad *own = pads_take(w, name, PAD_OUT, kind, 0, net_width(w->glue, value));
    pads_drive(w, own, wrapper_delay(w, own->name, "_out", value));
}

static void drive_constant(wrapper *w, purpose kind, bool level)
{
    const board_pin *pin = board_file_pin_for(w->board, kind, 0, 0);
    if (pin && !w->is_asic)
        pads_drive(w, pads_take_pin(w, pin->port, PAD_OUT, pin), net_const(w->glue, 1, level));
}

void wrapper_add_video(wrapper *w)
{
    static const char *const NAMES[] = {"vga_r", "vga_g", "vga_b"};
    netlist *n = w->glue;
    net_id hsync = read_signal(w, BIND_HSYNC);
    net_id vsync = read_signal(w, BIND_VSYNC);
    net_id colour = read_signal(w, BIND_COLOUR);
    if (hsync)
        drive_video(w, "vga_hs", PURPOSE_HSYNC, hsync);
    if (vsync)
        drive_video(w, "vga_vs", PURPOSE_VSYNC, vsync);
    if (!colour)
        return;
    net_id threshold = NET_NONE;
    for (unsigned channel = 0, low = net_width(n, colour); channel < 3; channel++) {
        unsigned depth = w->bound->colour_bits[channel];
        unsigned pins = pads_count_free(w, PURPOSE_RED + channel, 0);
        low -= depth;
        net_id value = net_slice(n, colour, low, depth);
        // One bit would turn every dark shade black and every light one white.
        if (pins == 1 && depth > 1 && hsync && vsync) {
            threshold = threshold ? threshold : dither_threshold(w, hsync, vsync);
            value = net_not(n, net_binary(n, NET_ULT, rescale(n, value, 3), threshold));
        }
        drive_video(w, NAMES[channel], PURPOSE_RED + channel, rescale(n, value, pins));
    }
    if (threshold)
        pads_note(w, "The board has one bit for each colour, so shades are dithered.");
    if (pads_count_free(w, PURPOSE_DAC_CLOCK, 0)) {
        pads_take(w, "vga_clk", PAD_OUT, PURPOSE_DAC_CLOCK, 0, 1)->clock = PURPOSE_DAC_CLOCK;
        drive_constant(w, PURPOSE_DAC_VISIBLE, true);
        drive_constant(w, PURPOSE_LOW, false);
    }
}

// The carry of an accumulator is high for a share of the time that equals the sample.
static net_id to_one_bit(wrapper *w, net_id sample)
{
    netlist *n = w->glue;
    unsigned width = MIN(net_width(n, sample), 16);
    if (width == 1)
        return sample;
    net_id sum = wrapper_register(w, "speaker", "_sum", width + 1);
    net_id rest = net_resize(n, net_slice(n, sum, 0, width), width + 1, false);
    net_id step = net_resize(n, rescale(n, sample, width), width + 1, false);
    net_set_next(n, sum, net_binary(n, NET_ADD, rest, step));
    return net_slice(n, sum, width, 1);
}

void wrapper_add_speaker(wrapper *w)
{
    net_id sample = read_signal(w, BIND_SPEAKER);
    const board_pin *jack = board_file_pin_for(w->board, PURPOSE_SPEAKER, 0, 0);
    if (!sample)
        return;
    if (!jack && !pads_count_free(w, PURPOSE_NONE, 0)) {
        pads_note(w, "No pin is left for the speaker, so there is no sound.");
        return;
    }
    bool open_drain = jack && jack->open_drain;
    const pad *own = pads_take(w, "speaker", open_drain ? PAD_TWO_WAY : PAD_OUT,
                               jack ? PURPOSE_SPEAKER : PURPOSE_NONE, 0, 1);
    if (open_drain)
        pads_read(w, own);
    pads_drive(w, own, to_one_bit(w, sample));
    if (jack)
        drive_constant(w, PURPOSE_HIGH, true); // the amplifier's enable
}

void wrapper_add_leds(wrapper *w)
{
    for (unsigned i = 0; i < w->bound->signals->len; i++) {
        const binding_signal *signal = WRAPPER_SIGNAL(w, i);
        if (signal->role != BIND_LEDS)
            continue;
        unsigned width = signal->bits->len;
        unsigned count = MIN(width, pads_count_free(w, PURPOSE_LEDS, 0));
        bool on_header = count < width && pads_count_free(w, PURPOSE_NONE, 0) >= width;
        count = on_header ? width : count;
        if (count)
            pads_drive(w,
                       pads_take(w, signal->name, PAD_OUT, on_header ? PURPOSE_NONE : PURPOSE_LEDS,
                                 0, count),
                       net_slice(w->glue, binding_read(w->bound, i, w->ports, w->glue), 0, count));
        if (count && count < width)
            pads_note(w, "Only the low %u of the %u bits of %s have LEDs.", count, width,
                      signal->name);
        else if (count < width)
            pads_note(w, "No LEDs are left for %s.", signal->name);
    }
}
