#include "netlist/interpret.h"

#include "base/pins.h"

static uint64_t divide_signed(net_op op, int64_t a, int64_t b)
{
    if (b == 0)
        return 0;
    if (b == -1) // the one quotient that can overflow
        return op == NET_SDIV ? -(uint64_t)a : 0;
    return (uint64_t)(op == NET_SDIV ? a / b : a % b);
}

// Before the result is cut to the node's width.
static inline uint64_t operate(const netlist *n, const net_node *node, uint64_t a, uint64_t b,
                               uint64_t c)
{
    unsigned width = node->width;
    switch (node->op) {
    case NET_NOT:
        return ~a;
    case NET_AND:
        return a & b;
    case NET_OR:
        return a | b;
    case NET_XOR:
        return a ^ b;
    case NET_ADD:
        return a + b;
    case NET_SUB:
        return a - b;
    case NET_MUL:
        return a * b;
    case NET_UDIV:
        return b ? a / b : 0;
    case NET_UREM:
        return b ? a % b : 0;
    case NET_SDIV:
    case NET_SREM:
        return divide_signed(node->op, net_signed(a, width), net_signed(b, width));
    case NET_SHL:
        return b < width ? a << b : 0;
    case NET_LSHR:
        return b < width ? a >> b : 0;
    case NET_ASHR:
        return (uint64_t)(net_signed(a, width) >> MIN(b, width - 1));
    case NET_EQ:
        return a == b;
    case NET_ULT:
        return a < b;
    case NET_SLT:
        width = net_width(n, node->in[0]);
        return net_signed(a, width) < net_signed(b, width);
    case NET_PARITY:
        return (uint64_t)__builtin_parityll(a);
    case NET_MUX:
        return a ? b : c;
    case NET_SLICE:
        return a >> node->value;
    case NET_ZEXT:
        return a;
    case NET_SEXT:
        return (uint64_t)net_signed(a, net_width(n, node->in[0]));
    case NET_CONCAT:
        return a << net_width(n, node->in[1]) | b;
    default:
        return node->value;
    }
}

uint64_t net_operate(const netlist *n, const net_node *node, uint64_t a, uint64_t b, uint64_t c)
{
    return operate(n, node, a, b, c) & net_mask(node->width);
}

void net_evaluate(const netlist *n, const net_state *state, const uint64_t *inputs,
                  uint64_t *values)
{
    values[NET_NONE] = 0;
    for (net_id id = 1, count = n->nodes->len; id < count; id++) {
        const net_node *node = net_at(n, id);
        uint64_t value;
        if (node->op == NET_INPUT)
            value = inputs[node->value];
        else if (node->op == NET_REGISTER)
            value = state->registers[node->value];
        else if (node->op == NET_READ)
            value = net_state_read(n, state, (uint32_t)node->value, values[node->in[0]]);
        else
            value = operate(n, node, values[node->in[0]], values[node->in[1]], values[node->in[2]]);
        values[id] = value & UINT64_MAX >> (64 - node->width);
    }
}

void net_advance(const netlist *n, const uint64_t *values, net_state *state)
{
    for (unsigned i = 0; i < n->registers->len; i++)
        state->registers[i] = values[NET_REG(n, i)->next];
    for (unsigned i = 0; i < n->memories->len; i++) {
        const net_memory *memory = NET_MEMORY(n, i);
        for (unsigned w = 0; w < memory->writes->len; w++) {
            const net_write *write = NET_WRITE(memory, w);
            if (values[write->enable] && values[write->address] < memory->depth)
                word_store(state->memories[i], word_bytes(memory->width), values[write->address],
                           values[write->data]);
        }
    }
}
