#include "netlist/build.h"

#include "netlist/interpret.h"

// Nodes are copied out of the netlist here, because adding one moves the others.
static net_node node_of(const netlist *n, net_id id)
{
    return *net_at(n, id);
}

bool net_is_const(const netlist *n, net_id id, uint64_t *value)
{
    const net_node *node = net_at(n, id);
    if (node->op == NET_CONST && value)
        *value = node->value;
    return node->op == NET_CONST;
}

static bool is_value(const netlist *n, net_id id, uint64_t value)
{
    const net_node *node = net_at(n, id);
    return node->op == NET_CONST && node->value == (value & net_mask(node->width));
}

static bool is_not_of(const netlist *n, net_id id, net_id of)
{
    return net_at(n, id)->op == NET_NOT && net_at(n, id)->in[0] == of;
}

net_id net_const(netlist *n, unsigned width, uint64_t value)
{
    return net_intern(
        n, (net_node){.op = NET_CONST, .width = width, .value = value & net_mask(width)});
}

// Adds the node, or its value if all of its operands are constants.
static net_id add(netlist *n, net_node node)
{
    uint64_t in[3] = {0};
    for (int i = 0; i < 3; i++) {
        if (!net_is_const(n, node.in[i], &in[i]))
            return net_intern(n, node);
    }
    return net_const(n, node.width, net_operate(n, &node, in[0], in[1], in[2]));
}

net_id net_read(netlist *n, uint32_t memory, net_id address)
{
    const net_memory *m = NET_MEMORY(n, memory);
    uint64_t word = 0;
    if (net_is_const(n, address, &word) && word >= m->depth)
        return net_const(n, m->width, 0);
    return net_intern(
        n, (net_node){.op = NET_READ, .width = m->width, .value = memory, .in = {address}});
}

net_id net_not(netlist *n, net_id a)
{
    net_node node = node_of(n, a);
    if (node.op == NET_NOT)
        return node.in[0];
    return add(n, (net_node){.op = NET_NOT, .width = node.width, .in = {a}});
}

net_id net_parity(netlist *n, net_id a)
{
    net_node node = node_of(n, a);
    if (node.op == NET_ZEXT)
        return net_parity(n, node.in[0]);
    return node.width == 1 ? a : add(n, (net_node){.op = NET_PARITY, .width = 1, .in = {a}});
}

// Whether `id` is `op` with `operand` on either side.
static bool has_operand(const netlist *n, net_id id, net_op op, net_id operand)
{
    const net_node *node = net_at(n, id);
    return node->op == op && (node->in[0] == operand || node->in[1] == operand);
}

// The rules below return NET_NONE where none applies. Of a commutative operator's operands, a
// constant is b.
static net_id simplify_and_or(netlist *n, net_op op, net_id a, net_id b)
{
    uint64_t absorbing = op == NET_AND ? 0 : UINT64_MAX;
    net_op dual = op == NET_AND ? NET_OR : NET_AND;
    if (is_value(n, b, absorbing) || is_not_of(n, a, b) || is_not_of(n, b, a))
        return net_const(n, net_width(n, a), absorbing);
    // a & (a | x)  ->  a            a & (a & x)  ->  a & x
    if (a == b || is_value(n, b, ~absorbing) || has_operand(n, b, dual, a) ||
        has_operand(n, a, op, b))
        return a;
    if (has_operand(n, a, dual, b) || has_operand(n, b, op, a))
        return b;
    return NET_NONE;
}

static net_id simplify_add(netlist *n, net_id a, net_id b)
{
    net_node left = node_of(n, a);
    if (is_value(n, b, 0))
        return a;
    if (left.width == 1)
        return net_binary(n, NET_XOR, a, b);
    // (x + 1) + 2  ->  x + 3
    if (left.op == NET_ADD && net_is_const(n, b, NULL) && net_is_const(n, left.in[1], NULL))
        return net_binary(n, NET_ADD, left.in[0], net_binary(n, NET_ADD, left.in[1], b));
    return NET_NONE;
}

static net_id simplify_shift(netlist *n, net_op op, net_id a, net_id b)
{
    unsigned width = net_width(n, a);
    uint64_t by = 0;
    if (is_value(n, a, 0))
        return a;
    if (!net_is_const(n, b, &by))
        return NET_NONE;
    if (by == 0)
        return a;
    if (by >= width && op != NET_ASHR)
        return net_const(n, width, 0);
    unsigned lost = (unsigned)MIN(by, width - 1);
    if (op == NET_SHL)
        return net_concat(n, net_slice(n, a, 0, width - lost), net_const(n, lost, 0));
    return net_resize(n, net_slice(n, a, lost, width - lost), width, op == NET_ASHR);
}

static net_id simplify_multiply_divide(netlist *n, net_op op, net_id a, net_id b)
{
    unsigned width = net_width(n, a);
    uint64_t by = 0;
    if (!net_is_const(n, b, &by))
        return NET_NONE;
    if (by == 0)
        return b;
    if (by & (by - 1) || op == NET_SDIV || op == NET_SREM)
        return NET_NONE;
    if (op == NET_UREM)
        return net_and(n, a, net_const(n, width, by - 1));
    return net_binary(n, op == NET_MUL ? NET_SHL : NET_LSHR, a, net_const(n, 8, net_bits(by) - 1));
}

static net_id simplify_equal(netlist *n, net_id a, net_id b)
{
    net_node left = node_of(n, a);
    uint64_t value = 0;
    if (a == b)
        return net_const(n, 1, 1);
    if (!net_is_const(n, b, &value))
        return NET_NONE;
    if (left.width == 1)
        return value ? a : net_not(n, a);
    if (left.op == NET_ZEXT || left.op == NET_SEXT) {
        unsigned inner = net_width(n, left.in[0]);
        uint64_t low = value & net_mask(inner);
        bool fits = net_operate(n, &left, low, 0, 0) == value;
        return fits ? net_equals(n, left.in[0], low) : net_const(n, 1, 0);
    }
    // (s ? 3 : 5) == 3  ->  s
    if (left.op == NET_MUX && net_is_const(n, left.in[1], NULL) &&
        net_is_const(n, left.in[2], NULL))
        return net_mux(n, left.in[0], net_equals(n, left.in[1], value),
                       net_equals(n, left.in[2], value));
    return NET_NONE;
}

static net_id simplify(netlist *n, net_op op, net_id a, net_id b)
{
    unsigned width = net_width(n, a);
    switch (op) {
    case NET_AND:
    case NET_OR:
        return simplify_and_or(n, op, a, b);
    case NET_XOR:
        if (is_value(n, b, UINT64_MAX))
            return net_not(n, a);
        return a == b ? net_const(n, width, 0) : is_value(n, b, 0) ? a : NET_NONE;
    case NET_ADD:
        return simplify_add(n, a, b);
    case NET_SUB:
        return a == b ? net_const(n, width, 0) : is_value(n, b, 0) ? a : NET_NONE;
    case NET_SHL:
    case NET_LSHR:
    case NET_ASHR:
        return simplify_shift(n, op, a, b);
    case NET_EQ:
        return simplify_equal(n, a, b);
    case NET_ULT:
        if (a == b || is_value(n, b, 0) || is_value(n, a, UINT64_MAX))
            return net_const(n, 1, 0);
        return is_value(n, a, 0) ? net_nonzero(n, b) : NET_NONE;
    case NET_SLT:
        if (a == b)
            return net_const(n, 1, 0);
        return is_value(n, b, 0) ? net_slice(n, a, width - 1, 1) : NET_NONE;
    default:
        return simplify_multiply_divide(n, op, a, b);
    }
}

net_id net_binary(netlist *n, net_op op, net_id a, net_id b)
{
    g_assert(op >= NET_AND && op <= NET_SLT);
    g_assert((op >= NET_SHL && op <= NET_ASHR) || net_width(n, a) == net_width(n, b));
    bool commutes = op <= NET_ADD || op == NET_MUL || op == NET_EQ;
    bool a_const = net_is_const(n, a, NULL);
    bool b_const = net_is_const(n, b, NULL);
    if (commutes && !b_const && (a_const || a > b))
        return net_binary(n, op, b, a);
    net_id simpler = a_const && b_const ? NET_NONE : simplify(n, op, a, b);
    if (simpler)
        return simpler;
    return add(n, (net_node){.op = op, .width = op >= NET_EQ ? 1 : net_width(n, a), .in = {a, b}});
}

net_id net_and(netlist *n, net_id a, net_id b)
{
    return net_binary(n, NET_AND, a, b);
}

net_id net_or(netlist *n, net_id a, net_id b)
{
    return net_binary(n, NET_OR, a, b);
}

net_id net_equals(netlist *n, net_id a, uint64_t value)
{
    unsigned width = net_width(n, a);
    if (value > net_mask(width))
        return net_const(n, 1, 0);
    return net_binary(n, NET_EQ, a, net_const(n, width, value));
}

net_id net_nonzero(netlist *n, net_id a)
{
    return net_not(n, net_equals(n, a, 0));
}

// s ? 1 : 0  ->  s, and the like. A register's own value stays behind its multiplexer, which is
// where exports and the engine look for the clock enable.
static net_id simplify_bit_mux(netlist *n, net_id select, net_id then, net_id otherwise)
{
    if (net_at(n, then)->op == NET_REGISTER || net_at(n, otherwise)->op == NET_REGISTER)
        return NET_NONE;
    if (is_value(n, otherwise, 0) || otherwise == select)
        return net_and(n, select, then);
    if (is_value(n, then, 1) || then == select)
        return net_or(n, select, otherwise);
    if (is_value(n, then, 0))
        return net_and(n, net_not(n, select), otherwise);
    if (is_value(n, otherwise, 1))
        return net_or(n, net_not(n, select), then);
    return NET_NONE;
}

net_id net_mux(netlist *n, net_id select, net_id then, net_id otherwise)
{
    net_node s = node_of(n, select);
    net_node b = node_of(n, then);
    net_node c = node_of(n, otherwise);
    g_assert(s.width == 1 && b.width == c.width);
    if (s.op == NET_CONST)
        return s.value ? then : otherwise;
    if (then == otherwise)
        return then;
    if (s.op == NET_NOT)
        return net_mux(n, s.in[0], otherwise, then);
    // s ? (s ? x : y) : z  ->  s ? x : z
    if (b.op == NET_MUX && b.in[0] == select)
        return net_mux(n, select, b.in[1], otherwise);
    if (c.op == NET_MUX && c.in[0] == select)
        return net_mux(n, select, then, c.in[2]);
    net_id simpler = b.width == 1 ? simplify_bit_mux(n, select, then, otherwise) : NET_NONE;
    if (simpler)
        return simpler;
    return net_intern(n,
                      (net_node){.op = NET_MUX, .width = b.width, .in = {select, then, otherwise}});
}

static net_id slice_of_concat(netlist *n, net_node concat, unsigned low, unsigned width)
{
    unsigned seam = net_width(n, concat.in[1]);
    if (low >= seam)
        return net_slice(n, concat.in[0], low - seam, width);
    if (low + width <= seam)
        return net_slice(n, concat.in[1], low, width);
    net_id above = net_slice(n, concat.in[0], 0, low + width - seam);
    return net_concat(n, above, net_slice(n, concat.in[1], low, seam - low));
}

static net_id slice_of_extension(netlist *n, net_node extension, unsigned low, unsigned width)
{
    unsigned inner = net_width(n, extension.in[0]);
    bool is_signed = extension.op == NET_SEXT;
    if (low >= inner && !is_signed)
        return net_const(n, width, 0);
    low = MIN(low, inner - 1);
    return net_resize(n, net_slice(n, extension.in[0], low, MIN(width, inner - low)), width,
                      is_signed);
}

net_id net_slice(netlist *n, net_id a, unsigned low, unsigned width)
{
    net_node node = node_of(n, a);
    g_assert(width >= 1 && low + width <= node.width);
    if (width == node.width)
        return a;
    if (node.op == NET_SLICE)
        return net_slice(n, node.in[0], (unsigned)node.value + low, width);
    if (node.op == NET_CONCAT)
        return slice_of_concat(n, node, low, width);
    if (node.op == NET_ZEXT || node.op == NET_SEXT)
        return slice_of_extension(n, node, low, width);
    return add(n, (net_node){.op = NET_SLICE, .width = width, .value = low, .in = {a}});
}

// {x[7:4], x[3:2]}  ->  x[7:2]
static net_id join_slices(netlist *n, net_id high, net_id low)
{
    net_node h = node_of(n, high);
    net_node l = node_of(n, low);
    if (h.op == NET_CONST && l.op == NET_CONST)
        return net_const(n, h.width + l.width, h.value << l.width | l.value);
    if (h.op == NET_SLICE && l.op == NET_SLICE && h.in[0] == l.in[0] &&
        h.value == l.value + l.width)
        return net_slice(n, h.in[0], (unsigned)l.value, h.width + l.width);
    return NET_NONE;
}

// Whether `bit` is the top bit of `of`, or copies of it.
static bool is_sign_of(netlist *n, net_id bit, net_id of)
{
    net_node sign = node_of(n, bit);
    net_node word = node_of(n, of);
    if (sign.op == NET_SEXT && net_width(n, sign.in[0]) == 1)
        return is_sign_of(n, sign.in[0], of);
    if (word.op == NET_SEXT)
        return is_sign_of(n, bit, word.in[0]);
    if (sign.width == 1 && bit == of)
        return true;
    return sign.op == NET_SLICE && sign.width == 1 && sign.in[0] == of &&
           sign.value == word.width - 1;
}

static bool share_a_select(const netlist *n, net_id a, net_id b)
{
    const net_node *x = net_at(n, a);
    const net_node *y = net_at(n, b);
    return x->op == NET_MUX && y->op == NET_MUX && x->in[0] == y->in[0] && x->scope == n->scope &&
           y->scope == n->scope;
}

// {s ? a : b, s ? c : d}  ->  s ? {a, c} : {b, d}, which makes a word again of a register that was
// assigned in parts. Going down one side only keeps the work linear.
static net_id join_muxes(netlist *n, net_id high, net_id low)
{
    net_node h = node_of(n, high);
    net_node l = node_of(n, low);
    if (!share_a_select(n, high, low) ||
        (share_a_select(n, h.in[1], l.in[1]) && share_a_select(n, h.in[2], l.in[2])))
        return NET_NONE;
    net_id then = net_concat(n, h.in[1], l.in[1]);
    return net_mux(n, h.in[0], then, net_concat(n, h.in[2], l.in[2]));
}

net_id net_concat(netlist *n, net_id high, net_id low)
{
    net_node h = node_of(n, high);
    net_node l = node_of(n, low);
    unsigned width = h.width + l.width;
    g_assert(width <= NET_MAX_WIDTH);
    if (is_value(n, high, 0) || is_sign_of(n, high, low))
        return net_resize(n, low, width, h.op != NET_CONST || h.value != 0);
    if (h.op == NET_ZEXT)
        return net_resize(n, net_concat(n, h.in[0], low), width, false);
    net_id joined = join_slices(n, high, low);
    if (joined || (joined = join_muxes(n, high, low)))
        return joined;
    if (l.op == NET_CONCAT && (joined = join_slices(n, high, l.in[0])))
        return net_concat(n, joined, l.in[1]);
    if (h.op == NET_CONCAT && (joined = join_slices(n, h.in[1], low)))
        return net_concat(n, h.in[0], joined);
    return net_intern(n, (net_node){.op = NET_CONCAT, .width = width, .in = {high, low}});
}

net_id net_resize(netlist *n, net_id a, unsigned width, bool is_signed)
{
    net_node node = node_of(n, a);
    if (width <= node.width)
        return net_slice(n, a, 0, width);
    if (node.op == NET_ZEXT || (node.op == NET_SEXT && is_signed))
        return net_resize(n, node.in[0], width, node.op == NET_SEXT);
    return add(n, (net_node){.op = is_signed ? NET_SEXT : NET_ZEXT, .width = width, .in = {a}});
}

net_id net_build(netlist *n, net_node like)
{
    switch (like.op) {
    case NET_CONST:
        return net_const(n, like.width, like.value);
    case NET_READ:
        return net_read(n, (uint32_t)like.value, like.in[0]);
    case NET_NOT:
        return net_not(n, like.in[0]);
    case NET_PARITY:
        return net_parity(n, like.in[0]);
    case NET_MUX:
        return net_mux(n, like.in[0], like.in[1], like.in[2]);
    case NET_SLICE:
        return net_slice(n, like.in[0], (unsigned)like.value, like.width);
    case NET_ZEXT:
    case NET_SEXT:
        return net_resize(n, like.in[0], like.width, like.op == NET_SEXT);
    case NET_CONCAT:
        return net_concat(n, like.in[0], like.in[1]);
    default:
        return net_binary(n, like.op, like.in[0], like.in[1]);
    }
}
