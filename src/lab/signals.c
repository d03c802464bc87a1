// Reading the design's signals by name, and comparing them with numbers.
#include "lab/core.h"
#include "lab/inspect.h"
#include "netlist/build.h"
#include "netlist/interpret.h"

#include <string.h>

void signals_evaluate_block(lab *l, const net_state *state, uint32_t clock)
{
    for (unsigned i = 0; i < l->binding->signals->len; i++) {
        if (NET_PORT(l->wired, i)->is_input)
            l->inputs[i] = pin_value_at(&l->pins->channels[i], clock);
    }
    net_evaluate(l->wired, state, l->inputs, l->values);
}

void signals_evaluate_next(lab *l)
{
    lab_drive(l, 1);
    signals_evaluate_block(l, sim_state(l->sim), 0);
}

static bool find_whole(const lab *l, const char *name, lab_condition *c)
{
    c->node = net_find(l->wired, name, &c->is_signed);
    // VHDL's names have no case.
    g_autoptr(GArray) signals = c->node ? NULL : inspect_signals(l);
    for (unsigned i = 0; !c->node && i < signals->len; i++) {
        const inspect_signal *signal = &g_array_index(signals, inspect_signal, i);
        if (g_ascii_strcasecmp(signal->path, name) == 0) {
            c->node = signal->node;
            c->is_signed = signal->is_signed;
        }
    }
    c->width = c->node ? net_width(l->wired, c->node) : 0;
    return c->node != NET_NONE;
}

// The bit of a signal that the source gives this number.
static int64_t bit_numbered(const lab *l, const char *name, int64_t number)
{
    for (unsigned i = 0; i < l->design->ports->len; i++) {
        const net_port *port = NET_PORT(l->design, i);
        if (g_ascii_strcasecmp(port->name, name) == 0)
            return port->ascending ? port->first_index - number : number - port->first_index;
    }
    return number;
}

// NAME[N]: a word of a memory, or a bit.
static bool find_part(const lab *l, const char *name, lab_condition *c)
{
    const char *bracket = strrchr(name, '[');
    if (!bracket || !g_str_has_suffix(name, "]"))
        return false;
    g_autofree char *whole = g_strndup(name, (size_t)(bracket - name));
    g_autofree char *number = g_strndup(bracket + 1, strlen(bracket) - 2);
    if (!script_number(number, 32, (source_pos){0}, &c->index, NULL))
        return false;
    for (c->memory = 0; c->memory < l->wired->memories->len; c->memory++) {
        const net_memory *memory = NET_MEMORY(l->wired, c->memory);
        g_autofree char *path = net_path(l->wired, memory->scope, memory->name);
        c->width = memory->width;
        if (g_ascii_strcasecmp(path, whole) == 0)
            return c->index < memory->depth;
    }
    c->index = (uint64_t)bit_numbered(l, whole, (int64_t)c->index);
    bool found = find_whole(l, whole, c) && c->index < c->width;
    c->width = 1;
    c->is_signed = false;
    return found;
}

static bool refuse_name(const lab *l, const char *name, source_pos pos, GError **error)
{
    g_autoptr(GArray) signals = inspect_signals(l);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (unsigned i = 0; i < signals->len; i++)
        g_ptr_array_add(names, g_array_index(signals, inspect_signal, i).path);
    g_autofree char *suggestion = steps_suggest(name, names);
    return error_at(error, pos, "there is no signal \"%s\"%s", name, suggestion);
}

bool condition_parse(const lab *l, char *const *words, source_pos pos, lab_condition *condition,
                     GError **error)
{
    lab_condition c = {0};
    const char *op = words[1];
    if (!find_whole(l, words[0], &c) && !find_part(l, words[0], &c))
        return refuse_name(l, words[0], pos, error);
    if (!g_strv_contains((const char *[]){"==", "!=", "<", "<=", ">", ">=", NULL}, op))
        return error_at(error, pos, "\"%s\" is not one of == != < <= > >=", op);
    c.if_less = op[0] == '<' || op[0] == '!';
    c.if_greater = op[0] == '>' || op[0] == '!';
    c.if_equal = op[1] == '=' && op[0] != '!';
    if (!script_number(words[2], 64, pos, &c.value, error))
        return false;

    // For == and != a number may give the bits either way: -1 is 0xFF in 8 bits, signed or not.
    bool negative = words[2][0] == '-' && c.value != 0, by_bits = c.if_less == c.if_greater;
    uint64_t mask = net_mask(c.width);
    uint64_t most_negative = c.is_signed || by_bits ? mask / 2 + 1 : 0;
    uint64_t most_positive = c.is_signed && !by_bits ? mask / 2 : mask;
    c.outside = negative ? -(0 - c.value > most_negative) : c.value > most_positive;
    c.value &= mask;
    *condition = c;
    return true;
}

net_id condition_build(lab *l, const lab_condition *condition)
{
    const lab_condition c = *condition;
    netlist *n = l->wired;
    if (c.outside)
        return net_const(n, 1, c.outside < 0 ? c.if_greater : c.if_less);
    net_id signal = c.node ? net_slice(n, c.node, (unsigned)c.index, c.width)
                           : net_read(n, c.memory, net_const(n, 32, c.index));
    net_id number = net_const(n, c.width, c.value);
    net_id less = net_binary(n, c.is_signed ? NET_SLT : NET_ULT, signal, number);
    return net_mux(n, net_binary(n, NET_EQ, signal, number), net_const(n, 1, c.if_equal),
                   net_mux(n, less, net_const(n, 1, c.if_less), net_const(n, 1, c.if_greater)));
}

static bool holds(const lab_condition *c, uint64_t value)
{
    bool less = c->is_signed ? net_signed(value, c->width) < net_signed(c->value, c->width)
                             : value < c->value;
    if (c->outside)
        return c->outside < 0 ? c->if_greater : c->if_less;
    return value == c->value ? c->if_equal : less ? c->if_less : c->if_greater;
}

static bool expect_signal(void *device, const device_call *call, GError **error)
{
    lab *l = device;
    lab_condition c = {0};
    if (!condition_parse(l, call->arguments, call->pos, &c, error))
        return false;
    if (call->rehearsal)
        return true;
    signals_evaluate_next(l);
    uint64_t value = c.node ? l->values[c.node] >> c.index & net_mask(c.width)
                            : net_state_read(l->wired, sim_state(l->sim), c.memory, c.index);
    if (holds(&c, value))
        return true;

    // The value is shown as the script wrote its own.
    const char *expected = call->arguments[2];
    g_autofree char *actual =
        strpbrk(expected, "xX") ? g_strdup_printf("0x%" G_GINT64_MODIFIER "X", value)
        : c.is_signed           ? g_strdup_printf("%" G_GINT64_FORMAT, net_signed(value, c.width))
                                : g_strdup_printf("%" G_GUINT64_FORMAT, value);
    return error_at(error, call->pos, "%s is %s, expected %s %s", call->arguments[0], actual,
                    call->arguments[1], expected);
}

const device_step signal_steps[1] = {{"expect signal", "NAME == VALUE", 3, 3, expect_signal}};
