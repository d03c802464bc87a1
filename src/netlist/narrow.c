// C computes in 32 bits, and HDL often does too. Two facts shrink an operator:
//
//   its range: the upper bits are only zeros or copies of the sign, and extension restores them
//   its readers: nobody looks at the upper bits
//
//   (uint8_t)(zext32(a) + zext32(b))  ->  a + b, in 8 bits
#include "netlist/build.h"
#include "netlist/passes.h"
#include "netlist/range.h"
#include "netlist/rewrite.h"

typedef struct {
    const netlist *from;
    netlist *to;
    net_id *map; // each old node's low bits, at least as many as are read, in the new netlist
    const net_range *ranges;
    unsigned *read_bits; // of each old node
    bool flatten;
} narrowing;

// How an old node is computed in the new netlist.
typedef struct {
    net_op op;
    unsigned width;
    unsigned in_bits[3];
} plan;

static unsigned significant_bits(const narrowing *w, net_id id)
{
    return net_range_bits(w->ranges[id], &(bool){false});
}

static unsigned unsigned_bits(const narrowing *w, net_id id)
{
    return net_bits(w->ranges[id].high);
}

// Operators that look at all of both operands run in the least width that holds both, and become
// unsigned where neither operand can be negative.
static plan plan_whole_operands(const narrowing *w, const net_node *node)
{
    net_range a = w->ranges[node->in[0]];
    net_range b = w->ranges[node->in[1]];
    unsigned plain = MAX(net_bits(a.high), net_bits(b.high));
    unsigned with_sign = MAX(net_range_signed_bits(a), net_range_signed_bits(b));
    net_op op = node->op;
    if (a.signed_low >= 0 && b.signed_low >= 0)
        op = op == NET_SLT ? NET_ULT : op == NET_SDIV ? NET_UDIV : op == NET_SREM ? NET_UREM : op;

    unsigned bits = MIN(plain, with_sign); // sign extension keeps equality and unsigned order
    if (op == NET_UDIV || op == NET_UREM)
        bits = plain;
    else if (op == NET_SLT || op == NET_SREM)
        bits = with_sign;
    else if (op == NET_SDIV) // the most negative value over -1 needs one more
        bits = MIN(with_sign + 1, net_width(w->from, node->in[0]));
    return (plan){op, node->op >= NET_EQ ? 1 : bits, {bits, bits}};
}

static plan plan_node(const narrowing *w, net_id id)
{
    const net_node *node = net_at(w->from, id);
    net_id a = node->in[0];
    net_id b = node->in[1];
    unsigned bits = MIN(w->read_bits[id], significant_bits(w, id));
    switch (node->op) {
    case NET_READ:
    case NET_PARITY:
        return (plan){node->op, node->width, {unsigned_bits(w, a)}};
    case NET_SHL:
        return (plan){node->op, bits, {bits, unsigned_bits(w, b)}};
    case NET_LSHR:
    case NET_ASHR:
        if (node->op == NET_LSHR || w->ranges[a].signed_low >= 0)
            return (plan){
                NET_LSHR, unsigned_bits(w, a), {unsigned_bits(w, a), unsigned_bits(w, b)}};
        bits = net_range_signed_bits(w->ranges[a]);
        return (plan){NET_ASHR, bits, {bits, unsigned_bits(w, b)}};
    case NET_UDIV:
    case NET_UREM:
    case NET_SDIV:
    case NET_SREM:
    case NET_EQ:
    case NET_ULT:
    case NET_SLT:
        return plan_whole_operands(w, node);
    case NET_MUX:
        return (plan){node->op, bits, {1, bits, bits}};
    case NET_SLICE:
        return (plan){node->op, bits, {bits + (unsigned)node->value}};
    case NET_ZEXT:
    case NET_SEXT:
        return (plan){node->op, bits, {MIN(bits, net_width(w->from, a))}};
    case NET_CONCAT: {
        unsigned seam = net_width(w->from, b);
        return (plan){node->op, bits, {bits > seam ? bits - seam : 0, MIN(bits, seam)}};
    }
    default: // the low bits of the result follow from the low bits of the operands
        return (plan){node->op, bits, {a ? bits : 0, b ? bits : 0}};
    }
}

static bool is_fixed(const narrowing *w, net_id id)
{
    return w->ranges[id].low == w->ranges[id].high;
}

static void note_read(narrowing *w, net_id id, unsigned bits)
{
    w->read_bits[id] = MAX(w->read_bits[id], bits);
}

static void note_root(net_id id, void *data)
{
    narrowing *w = data;
    note_read(w, id, net_width(w->from, id));
}

// The low `bits` of an old node, in the new netlist.
static net_id low_bits(narrowing *w, net_id id, unsigned bits)
{
    if (is_fixed(w, id))
        return net_const(w->to, bits, w->ranges[id].low);
    bool is_signed = false;
    unsigned significant = net_range_bits(w->ranges[id], &is_signed);
    net_id narrow = w->map[id];
    if (bits > significant)
        narrow = net_resize(w->to, narrow, significant, false);
    return net_resize(w->to, narrow, bits, is_signed);
}

static net_id build_node(narrowing *w, net_id id)
{
    net_node node = *net_at(w->from, id);
    plan p = plan_node(w, id);
    w->to->scope = w->flatten ? NET_TOP : node.scope;
    w->to->pos = node.pos;
    for (int i = 0; i < 3; i++)
        node.in[i] = p.in_bits[i] ? low_bits(w, node.in[i], p.in_bits[i]) : NET_NONE;
    if (node.op == NET_CONCAT && !node.in[0])
        return node.in[1];
    node.op = p.op;
    node.width = p.width;
    net_id built = net_build(w->to, node);
    unsigned bits = MIN(w->read_bits[id], significant_bits(w, id));
    bool result_is_signed = p.op == NET_SDIV || p.op == NET_SREM || p.op == NET_ASHR;
    return net_resize(w->to, built, bits, result_is_signed);
}

static void widen_root(net_id id, void *data)
{
    narrowing *w = data;
    const net_node *node = net_at(w->from, id);
    w->to->scope = w->flatten ? NET_TOP : node->scope;
    w->to->pos = node->pos;
    w->map[id] = low_bits(w, id, node->width);
}

static void copy_signals(narrowing *w)
{
    for (unsigned i = 0; i < w->from->signals->len; i++) {
        net_signal signal = *NET_SIGNAL(w->from, i);
        if (w->map[signal.node]) {
            signal.is_signed &= w->ranges[signal.node].signed_low < 0;
            signal.node = w->map[signal.node];
            g_array_append_val(w->to->signals, signal);
        }
    }
}

static netlist *narrow_once(const netlist *n, bool flatten)
{
    g_autofree net_range *ranges = net_ranges(n);
    g_autofree unsigned *read_bits = g_new0(unsigned, n->nodes->len);
    net_rewrite rewrite = net_rewrite_begin(n);
    narrowing w = {n, rewrite.to, rewrite.map, ranges, read_bits, flatten};

    net_each_root(n, note_root, &w);
    for (net_id id = n->nodes->len - 1; id > 0; id--) {
        plan p = read_bits[id] && !is_fixed(&w, id) ? plan_node(&w, id) : (plan){0};
        for (int i = 0; i < 3; i++)
            note_read(&w, net_at(n, id)->in[i], p.in_bits[i]);
    }

    net_rewrite_inputs(&rewrite);
    for (net_id id = 1; id < n->nodes->len; id++) {
        if (read_bits[id] && !w.map[id] && !is_fixed(&w, id))
            w.map[id] = build_node(&w, id);
    }
    if (!flatten)
        copy_signals(&w);
    net_each_root(n, widen_root, &w);
    net_rewrite_outputs(&rewrite);
    rewrite.flatten = true; // the signals are done
    g_autoptr(netlist) narrowed = net_rewrite_finish(&rewrite, false);

    rewrite = net_rewrite_begin(narrowed);
    rewrite.flatten = flatten;
    net_rewrite_ports(&rewrite);
    return net_rewrite_finish(&rewrite, false);
}

// The first round turns comparisons into constants, which leaves more for the second.
static netlist *narrow(const netlist *n, bool flatten)
{
    g_autoptr(netlist) once = narrow_once(n, flatten);
    return narrow_once(once, flatten);
}

netlist *net_narrow(const netlist *n)
{
    return narrow(n, false);
}

netlist *net_flatten(const netlist *n)
{
    return narrow(n, true);
}
