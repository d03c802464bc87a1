// Which source lines chose a colour: the value on the pins is followed back through the side that
// each multiplexer took, and through registers into earlier clocks, to where it was made.
#include "lab/core.h"
#include "lab/history.h"
#include "lab/inspect.h"
#include "lab/origin.h"

enum { DEEPEST_CLOCKS = 32, MOST_CAUSES = 8, MOST_STEPS = 4000 };

typedef struct {
    const netlist *netlist;
    GPtrArray *values; // every node's, for each clock from the earliest
    GArray *causes;
    unsigned steps;
} search;

static uint64_t value_of(const search *s, net_id id, unsigned age)
{
    return ((const uint64_t *)s->values->pdata[s->values->len - 1 - age])[id];
}

static void blame(search *s, net_id id, unsigned age)
{
    source_pos pos = net_at(s->netlist, id)->pos;
    for (unsigned i = 0; i < s->causes->len; i++) {
        source_pos known = g_array_index(s->causes, inspect_cause, i).pos;
        if (known.file == pos.file && known.line == pos.line)
            return;
    }
    if (origin_is_users(pos) && s->causes->len < MOST_CAUSES)
        g_array_append_vals(s->causes, &(inspect_cause){pos, age}, 1);
}

static void follow(search *s, net_id id, uint64_t mask, unsigned age);

// A 1 decides an OR and a 0 an AND; where no operand does, both had their say.
static void follow_gate(search *s, const net_node *node, uint64_t mask, unsigned age)
{
    uint64_t flip = node->op == NET_AND ? UINT64_MAX : 0;
    uint64_t a = (value_of(s, node->in[0], age) ^ flip) & mask;
    uint64_t b = (value_of(s, node->in[1], age) ^ flip) & mask;
    uint64_t undecided = node->op == NET_AND ? mask & ~(a | b) : 0;
    follow(s, node->in[0], a | undecided, age);
    follow(s, node->in[1], b | undecided, age);
}

// `mask` has the bits of the node that reach the pins. Causes are added from the deepest.
static void follow(search *s, net_id id, uint64_t mask, unsigned age)
{
    const netlist *n = s->netlist;
    const net_node *node = net_at(n, id);
    mask &= net_mask(node->width);
    if (!mask || node->op == NET_CONST || node->op == NET_INPUT || s->steps++ > MOST_STEPS)
        return;
    unsigned known = s->causes->len;
    switch (node->op) {
    case NET_REGISTER:
        if (age + 1 < s->values->len)
            follow(s, NET_REG(n, node->value)->next, mask, age + 1);
        else
            blame(s, id, age);
        return;
    case NET_SLICE:
        follow(s, node->in[0], mask << node->value, age);
        return;
    case NET_CONCAT:
        follow(s, node->in[0], mask >> net_width(n, node->in[1]), age);
        follow(s, node->in[1], mask, age);
        return;
    case NET_ZEXT:
    case NET_NOT:
        follow(s, node->in[0], mask, age);
        return;
    case NET_SEXT:
        follow(s, node->in[0], UINT64_MAX, age);
        return;
    case NET_MUX: {
        bool taken = value_of(s, node->in[0], age);
        net_id chosen = node->in[taken ? 1 : 2];
        follow(s, chosen, mask, age);
        // A layer that let the one below through is of no interest, unless that was the last.
        if (taken || net_at(n, chosen)->op == NET_CONST)
            blame(s, id, age);
        return;
    }
    case NET_AND:
    case NET_OR:
        follow_gate(s, node, mask, age);
        break;
    default:
        if (node->op >= NET_SHL && node->op <= NET_ASHR) {
            uint64_t by = MIN(value_of(s, node->in[1], age), NET_MAX_WIDTH - 1);
            follow(s, node->in[0], node->op == NET_SHL ? mask >> by : mask << by, age);
        }
    }
    if (s->causes->len == known)
        blame(s, id, age);
}

static GPtrArray *values_up_to(lab *l, uint64_t clock)
{
    GPtrArray *values = g_ptr_array_new_with_free_func(g_free);
    uint64_t now = l->clock;
    history_seek(l, clock - MIN(clock, DEEPEST_CLOCKS));
    for (uint64_t at = l->clock; at <= clock; at++) {
        history_replay(l, at);
        signals_evaluate_next(l);
        g_ptr_array_add(values, g_memdup2(l->values, l->wired->nodes->len * sizeof *l->values));
    }
    history_seek(l, now);
    return values;
}

GArray *inspect_colour(lab *l, uint64_t clock)
{
    GArray *causes = g_array_new(FALSE, FALSE, sizeof(inspect_cause));
    const pin_channel *colour = device_pins(l, BIND_COLOUR, 0, NULL);
    if (!colour || clock < history_first_clock(l) || clock > history_last_clock(l))
        return causes;
    g_autoptr(GPtrArray) values = values_up_to(l, clock);
    search s = {l->wired, values, causes, 0};
    follow(&s, NET_PORT(l->wired, colour - l->pins->channels)->node, UINT64_MAX, 0);
    return causes;
}
