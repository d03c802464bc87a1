#include "export/board/wrapper.h"

#include "netlist/build.h"

#include <string.h>

static bool is_free(const wrapper *w, const board_pin *pin, purpose kind, unsigned unit)
{
    return pin->use.kind == kind && pin->use.unit == unit &&
           !g_hash_table_contains(w->taken, pin->pin);
}

unsigned pads_count_free(const wrapper *w, purpose kind, unsigned unit)
{
    unsigned count = 0;
    for (unsigned i = 0; i < w->board->pins->len; i++)
        count += is_free(w, BOARD_PIN(w->board, i), kind, unit);
    return count;
}

pad *pads_add(wrapper *w, const char *name, pad_direction direction, unsigned width)
{
    pad added = {rtl_names_take(w->names, "%s", name), direction, .width = width};
    g_array_append_val(w->pads, added);
    return WRAPPER_PAD(w, w->pads->len - 1);
}

static void put_on(wrapper *w, pad *own, unsigned bit, const board_pin *pin)
{
    own->pins[bit] = pin;
    // Whatever is wired to a header's input pulls it to ground.
    own->pulled_up = pin->use.kind == PURPOSE_NONE && own->direction != PAD_OUT && !w->is_asic;
    g_hash_table_add(w->taken, (void *)pin->pin);
}

pad *pads_take_pin(wrapper *w, const char *name, pad_direction direction, const board_pin *pin)
{
    pad *own = pads_add(w, name, direction, 1);
    put_on(w, own, 0, pin);
    return own;
}

pad *pads_take(wrapper *w, const char *name, pad_direction direction, purpose kind, unsigned unit,
               unsigned width)
{
    pad *own = pads_add(w, name, direction, width);
    for (unsigned i = 0, bit = 0; i < w->board->pins->len && bit < width; i++) {
        if (is_free(w, BOARD_PIN(w->board, i), kind, unit))
            put_on(w, own, bit++, BOARD_PIN(w->board, i));
    }
    return own;
}

static net_id flip(wrapper *w, const pad *own, net_id value)
{
    uint64_t flips = 0;
    for (unsigned bit = 0; bit < own->width; bit++)
        flips |= (uint64_t)own->pins[bit]->use.inverted << bit;
    return net_binary(w->glue, NET_XOR, value, net_const(w->glue, own->width, flips));
}

// Tiny Tapeout's pins are bits of fixed ports, and are named as such: uo_out[3], uio[7].
static unsigned asic_bit(const board_pin *pin)
{
    return (unsigned)(strchr(pin->pin, '[')[1] - '0');
}

static bool is_uio(const board_pin *pin)
{
    return g_str_has_prefix(pin->pin, "uio");
}

net_id pads_read(wrapper *w, const pad *from)
{
    if (!w->is_asic)
        return flip(w, from, net_add_input(w->glue, from->name, from->width)->node);
    net_id word = NET_NONE;
    for (unsigned i = 0; i < from->width; i++) {
        const board_pin *pin = from->pins[i];
        net_id bit = net_slice(w->glue, w->asic_inputs[is_uio(pin)], asic_bit(pin), 1);
        word = word ? net_concat(w->glue, bit, word) : bit;
    }
    return word;
}

void pads_drive(wrapper *w, const pad *to, net_id value)
{
    if (!w->is_asic) {
        net_add_output(w->glue, to->name, flip(w, to, value));
        return;
    }
    for (unsigned i = 0; i < to->width; i++) {
        const board_pin *pin = to->pins[i];
        net_id bit = net_slice(w->glue, value, i, 1);
        bool two_way = to->direction == PAD_TWO_WAY;
        if (!two_way)
            w->asic_outputs[is_uio(pin)][asic_bit(pin)] = bit;
        if (is_uio(pin))
            w->asic_outputs[2][asic_bit(pin)] =
                two_way ? net_not(w->glue, bit) : net_const(w->glue, 1, 1);
    }
}

void pads_note(wrapper *w, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(w->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}
