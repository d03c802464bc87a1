#include "sim/engine/known.h"

#include "netlist/interpret.h"

static uint64_t known_mask(const netlist *n, const net_node *node, const known_bits *nodes)
{
    known_bits a = nodes[node->in[0]];
    known_bits b = nodes[node->in[1]];
    known_bits c = nodes[node->in[2]];
    uint64_t both = a.mask & b.mask;
    uint64_t above_a = ~net_mask(net_width(n, node->in[0]));
    switch (node->op) {
    case NET_NOT:
        return a.mask;
    case NET_AND:
        return both | (a.mask & ~a.value) | (b.mask & ~b.value);
    case NET_OR:
        return both | a.value | b.value;
    case NET_XOR:
        return both;
    case NET_ADD:
    case NET_SUB:
    case NET_MUL:
        return both & ~(both + 1); // up to the first unknown bit
    case NET_MUX:
        return !a.mask ? b.mask & c.mask & ~(b.value ^ c.value) : a.value ? b.mask : c.mask;
    case NET_SLICE:
        return a.mask >> node->value;
    case NET_ZEXT:
        return a.mask | above_a;
    case NET_SEXT:
        return (uint64_t)net_signed(a.mask, net_width(n, node->in[0]));
    case NET_CONCAT:
        return a.mask << net_width(n, node->in[1]) | b.mask;
    case NET_EQ:
        if (both & (a.value ^ b.value))
            return 1;
        G_GNUC_FALLTHROUGH;
    default:
        return known_whole(n, nodes, node->in[0]) && known_whole(n, nodes, node->in[1]) ? UINT64_MAX
                                                                                        : 0;
    }
}

void known_evaluate(const netlist *n, const known_bits *registers, const known_bits *fixed,
                    known_bits *nodes)
{
    nodes[NET_NONE] = (known_bits){0};
    for (net_id id = 1; id < n->nodes->len; id++) {
        const net_node *node = net_at(n, id);
        if (fixed[id].mask || node->op == NET_INPUT || node->op == NET_READ) {
            nodes[id] = fixed[id];
        } else if (node->op == NET_REGISTER) {
            nodes[id] = registers[node->value];
        } else {
            uint64_t mask = known_mask(n, node, nodes) & net_mask(node->width);
            uint64_t value = net_operate(n, node, nodes[node->in[0]].value,
                                         nodes[node->in[1]].value, nodes[node->in[2]].value);
            nodes[id] = (known_bits){mask, value & mask};
        }
    }
}
