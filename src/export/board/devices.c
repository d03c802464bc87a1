// PS/2, I2C, the UART, the game pad, the audio codec and the processor's bus.
#include "export/board/wrapper.h"

#include "netlist/build.h"
#include "project/text.h"

// One wire of a device: a bit of the signal towards the design, of the one from it, or of both.
typedef struct {
    purpose kind;
    purpose otherwise; // another socket that will do
    int in_role, out_role;
    unsigned unit, bit;
    const char *name;
} line;

static const line LINES[] = {
    {PURPOSE_PS2_CLOCK, 0, BIND_PS2_IN, BIND_PS2_OUT, 0, 0, "ps2_clk"},
    {PURPOSE_PS2_DATA, 0, BIND_PS2_IN, BIND_PS2_OUT, 0, 1, "ps2_data"},
    {PURPOSE_MOUSE_CLOCK, PURPOSE_PS2_CLOCK, BIND_PS2_IN, BIND_PS2_OUT, 1, 0, "mouse_clk"},
    {PURPOSE_MOUSE_DATA, PURPOSE_PS2_DATA, BIND_PS2_IN, BIND_PS2_OUT, 1, 1, "mouse_data"},
    {PURPOSE_I2C_CLOCK, 0, BIND_I2C_IN, BIND_I2C_OUT, 0, 0, "i2c_scl"},
    {PURPOSE_I2C_DATA, 0, BIND_I2C_IN, BIND_I2C_OUT, 0, 1, "i2c_sda"},
    {PURPOSE_UART_RX, 0, BIND_UART_RX, -1, 0, 0, "uart_rx"},
    {PURPOSE_UART_TX, 0, -1, BIND_UART_TX, 0, 0, "uart_tx"},
    {PURPOSE_PAD_LATCH, 0, BIND_GAMEPAD, -1, 0, 0, "gamepad_latch"},
    {PURPOSE_PAD_CLOCK, 0, BIND_GAMEPAD, -1, 0, 1, "gamepad_clk"},
    {PURPOSE_PAD_DATA, 0, BIND_GAMEPAD, -1, 0, 2, "gamepad_data"},
    {PURPOSE_CODEC_BIT_CLOCK, 0, BIND_CODEC_CLOCKS, -1, 0, 0, "aud_bclk"},
    {PURPOSE_CODEC_LR_CLOCK, 0, BIND_CODEC_CLOCKS, -1, 0, 1, "aud_daclrck"},
    {PURPOSE_CODEC_DATA, 0, -1, BIND_CODEC_DATA, 0, 0, "aud_dacdat"},
};

// The design's port on one side of a line, or -1.
static int port_of(const wrapper *w, const line *l, int role)
{
    int signal = role < 0 ? -1 : wrapper_find(w, (binding_role)role, l->unit);
    return signal < 0 ? -1
                      : g_array_index(WRAPPER_SIGNAL(w, signal)->bits, binding_bit, l->bit).port;
}

static bool is_two_way(const wrapper *w, int port)
{
    return port >= 0 && purpose_port_twin(w->design, (unsigned)port) >= 0;
}

static pad *take_line(wrapper *w, const line *l, pad_direction direction, GError **error)
{
    // Where two devices share one socket, the second needs a splitter cable.
    bool shares_socket = g_str_equal(w->board->tools, "quartus");
    purpose choices[] = {shares_socket && l->otherwise ? l->otherwise : l->kind, l->kind,
                         l->otherwise, PURPOSE_NONE};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        if (!pads_count_free(w, choices[i], 0))
            continue;
        pad *own = pads_take(w, l->name, direction, choices[i], 0, 1);
        own->pulled_up |= l->in_role == BIND_PS2_IN;
        return own;
    }
    error_set(error, PORCH_ERROR_DESIGN, "the %s has no pin left for %s", w->board->title, l->name);
    return NULL;
}

static void link_straight(wrapper *w, int port, const char *net)
{
    int twin = purpose_port_twin(w->design, (unsigned)port);
    w->links[port] = net;
    if (twin >= 0)
        w->links[twin] = net;
}

static void add_bus_port(wrapper *w, int port)
{
    if (port < 0 || w->links[port])
        return;
    const net_port *p = NET_PORT(w->design, port);
    const pad *own =
        pads_add(w, p->name, p->is_input ? PAD_IN : PAD_OUT, net_width(w->design, p->node));
    link_straight(w, port, own->name);
    w->has_bus = true;
}

static bool add_bus(wrapper *w, GError **error)
{
    for (unsigned s = 0; s < w->bound->signals->len; s++) {
        const binding_signal *signal = WRAPPER_SIGNAL(w, s);
        bool on_bus = (signal->role >= BIND_BUS_REQUEST && signal->role <= BIND_BUS_WRITE_DATA) ||
                      signal->role >= BIND_BUS_READ_DATA;
        for (unsigned i = 0; on_bus && i < signal->bits->len; i++)
            add_bus_port(w, g_array_index(signal->bits, binding_bit, i).port);
    }
    if (!w->has_bus)
        return true;
    add_bus_port(w, w->bound->select.port);
    for (unsigned i = 0; i < w->design->ports->len; i++) {
        if (text_matches("byteenable", NET_PORT(w->design, i)->name))
            add_bus_port(w, (int)i);
    }
    return w->board->has_processor ||
           error_set(error, PORCH_ERROR_DESIGN,
                     "%s is a peripheral, and the %s has no processor to run its software; the "
                     "de1soc has",
                     net_name(w->design), w->board->title);
}

bool wrapper_add_straight_pads(wrapper *w, GError **error)
{
    if (!add_bus(w, error))
        return false;
    for (const line *l = LINES; l < LINES + G_N_ELEMENTS(LINES); l++) {
        int port = MAX(port_of(w, l, l->in_role), port_of(w, l, l->out_role));
        if (!is_two_way(w, port))
            continue;
        const net_port *p = NET_PORT(w->design, port);
        if (w->is_asic || net_width(w->design, p->node) > 1)
            return error_at(error, p->pos,
                            "the two-way port %s cannot be put on the %s; give each wire an input "
                            "and an output of its own, such as %s_in and %s_out",
                            p->name, w->board->title, l->name, l->name);
        const pad *own = take_line(w, l, PAD_TWO_WAY, error);
        if (!own)
            return false;
        link_straight(w, port, own->name);
    }
    return true;
}

static bool add_line(wrapper *w, const line *l, GError **error)
{
    int input = port_of(w, l, l->in_role);
    int output = port_of(w, l, l->out_role);
    if ((input < 0 && output < 0) || is_two_way(w, MAX(input, output)))
        return true;
    pad_direction direction = output < 0 ? PAD_IN : l->in_role < 0 ? PAD_OUT : PAD_TWO_WAY;
    const pad *own = take_line(w, l, direction, error);
    if (!own)
        return false;
    netlist *n = w->glue;
    net_id level = direction != PAD_OUT ? pads_read(w, own) : NET_NONE;
    if (input >= 0) {
        unsigned s = (unsigned)wrapper_find(w, (binding_role)l->in_role, l->unit);
        unsigned width = WRAPPER_SIGNAL(w, s)->bits->len;
        net_id placed =
            net_binary(n, NET_SHL, net_resize(n, level, width, false), net_const(n, 2, l->bit));
        w->signals[s] = w->signals[s] ? net_or(n, w->signals[s], placed) : placed;
    }
    if (output >= 0) {
        unsigned s = (unsigned)wrapper_find(w, (binding_role)l->out_role, l->unit);
        pads_drive(w, own, net_slice(n, binding_read(w->bound, s, w->ports, n), l->bit, 1));
    }
    return true;
}

bool wrapper_add_devices(wrapper *w, GError **error)
{
    if (wrapper_find(w, BIND_CODEC_DATA, 0) >= 0) {
        if (!pads_count_free(w, PURPOSE_CODEC_CLOCK, 0))
            return error_set(error, PORCH_ERROR_DESIGN,
                             "%s plays through a WM8731 audio codec, and the %s has none; the "
                             "de1soc has",
                             net_name(w->design), w->board->title);
        pads_take(w, "aud_xck", PAD_OUT, PURPOSE_CODEC_CLOCK, 0, 1)->clock = PURPOSE_CODEC_CLOCK;
    }
    for (const line *l = LINES; l < LINES + G_N_ELEMENTS(LINES); l++) {
        if (!add_line(w, l, error))
            return false;
    }
    return true;
}
