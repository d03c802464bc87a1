#include "netlist/range.h"

__extension__ typedef __int128 wide;

// Of the exact result of an operator, before it wraps to its width.
typedef struct {
    wide low, high;
} interval;

static const interval UNKNOWN = {0, (wide)1 << 65};

static interval unsigned_of(net_range r)
{
    return (interval){r.low, r.high};
}

static interval signed_of(net_range r)
{
    return (interval){r.signed_low, r.signed_high};
}

// An interval survives wrapping if both of its ends land in the same period.
static net_range wrap(interval exact, unsigned width)
{
    uint64_t mask = net_mask(width);
    wide half = (wide)1 << (width - 1);
    net_range r = {0, mask, -(int64_t)(mask >> 1) - 1, (int64_t)(mask >> 1)};
    if (exact.low >> width == exact.high >> width) {
        r.low = (uint64_t)exact.low & mask;
        r.high = (uint64_t)exact.high & mask;
    }
    if ((exact.low + half) >> width == (exact.high + half) >> width) {
        r.signed_low = net_signed((uint64_t)exact.low & mask, width);
        r.signed_high = net_signed((uint64_t)exact.high & mask, width);
    }
    return r;
}

static interval hull(interval a, interval b)
{
    return (interval){MIN(a.low, b.low), MAX(a.high, b.high)};
}

static interval product(interval a, interval b)
{
    wide limit = (wide)1 << 62;
    if (MAX(MAX(a.high, -a.low), MAX(b.high, -b.low)) > limit)
        return UNKNOWN;
    wide p[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    return (interval){MIN(MIN(p[0], p[1]), MIN(p[2], p[3])), MAX(MAX(p[0], p[1]), MAX(p[2], p[3]))};
}

// Bitwise operators make no new significant bits.
static interval bitwise(net_op op, interval a, interval b)
{
    if (op == NET_AND && (a.low >= 0 || b.low >= 0))
        return (interval){0, a.low < 0 ? b.high : b.low < 0 ? a.high : MIN(a.high, b.high)};
    interval both = hull(a, b);
    uint64_t magnitude = (uint64_t)MAX(both.high, ~both.low);
    wide all = magnitude ? net_mask(net_bits(magnitude)) : 0;
    return (interval){both.low < 0 ? ~all : 0, all};
}

static interval quotient_or_remainder(bool quotient, interval a, interval b)
{
    wide largest = MAX(a.high, -a.low);
    if (quotient && b.low > 0)
        return (interval){a.low / (a.low < 0 ? b.low : b.high),
                          a.high / (a.high < 0 ? b.high : b.low)};
    if (quotient)
        return (interval){a.low < 0 || b.low < 0 ? -largest : 0, largest};
    largest = MIN(largest, MAX(MAX(b.high, -b.low) - 1, 0));
    return (interval){a.low < 0 ? -largest : 0, a.high > 0 ? largest : 0};
}

static interval comparison(net_op op, interval a, interval b)
{
    if (op == NET_EQ)
        return (interval){0, a.low <= b.high && b.low <= a.high};
    return (interval){a.high < b.low, a.low < b.high};
}

static interval words_of(const net_memory *memory)
{
    if (memory->writes->len)
        return UNKNOWN;
    interval words = {0, 0};
    for (uint32_t i = 0; memory->initial && i < memory->depth; i++)
        words.high = MAX(words.high, memory->initial[i]);
    return words;
}

// Where an operator does not care how its operands are read, `read` decides.
static interval exact(const netlist *n, const net_node *node, const net_range *ranges,
                      interval (*read)(net_range))
{
    net_range in[] = {ranges[node->in[0]], ranges[node->in[1]], ranges[node->in[2]]};
    interval a = read(in[0]);
    interval b = read(in[1]);
    unsigned least_shift = (unsigned)MIN(in[1].low, 64);
    switch (node->op) {
    case NET_CONST:
        return (interval){node->value, node->value};
    case NET_NOT:
        return (interval){~a.high, ~a.low};
    case NET_AND:
    case NET_OR:
    case NET_XOR:
        return bitwise(node->op, a, b);
    case NET_ADD:
        return (interval){a.low + b.low, a.high + b.high};
    case NET_SUB:
        return (interval){a.low - b.high, a.high - b.low};
    case NET_MUL:
        return product(a, b);
    case NET_UDIV:
    case NET_UREM:
        return quotient_or_remainder(node->op == NET_UDIV, unsigned_of(in[0]), unsigned_of(in[1]));
    case NET_SDIV:
    case NET_SREM:
        return quotient_or_remainder(node->op == NET_SDIV, signed_of(in[0]), signed_of(in[1]));
    case NET_SHL:
        return in[1].high > 62
                   ? UNKNOWN
                   : product(a, (interval){(wide)1 << least_shift, (wide)1 << in[1].high});
    case NET_LSHR:
        return (interval){0, (wide)in[0].high >> least_shift};
    case NET_ASHR:
        return hull(signed_of(in[0]), (interval){0, 0});
    case NET_EQ:
        return comparison(node->op, a, b);
    case NET_ULT:
        return comparison(node->op, unsigned_of(in[0]), unsigned_of(in[1]));
    case NET_SLT:
        return comparison(node->op, signed_of(in[0]), signed_of(in[1]));
    case NET_MUX:
        return hull(b, read(in[2]));
    case NET_SLICE:
        return (interval){a.low >> node->value, a.high >> node->value};
    case NET_ZEXT:
        return unsigned_of(in[0]);
    case NET_SEXT:
        return signed_of(in[0]);
    case NET_CONCAT: {
        wide scale = (wide)1 << net_width(n, node->in[1]);
        return (interval){a.low * scale + in[1].low, a.high * scale + in[1].high};
    }
    default:
        return UNKNOWN;
    }
}

net_range *net_ranges(const netlist *n)
{
    g_autofree interval *words = g_new0(interval, n->memories->len + 1);
    for (unsigned i = 0; i < n->memories->len; i++)
        words[i] = words_of(NET_MEMORY(n, i));

    net_range *ranges = g_new0(net_range, n->nodes->len);
    for (net_id id = 1; id < n->nodes->len; id++) {
        const net_node *node = net_at(n, id);
        if (node->op == NET_READ) {
            ranges[id] = wrap(words[node->value], node->width);
            continue;
        }
        net_range a = wrap(exact(n, node, ranges, unsigned_of), node->width);
        net_range b = wrap(exact(n, node, ranges, signed_of), node->width);
        ranges[id] =
            (net_range){MAX(a.low, b.low), MIN(a.high, b.high), MAX(a.signed_low, b.signed_low),
                        MIN(a.signed_high, b.signed_high)};
    }
    return ranges;
}

unsigned net_range_signed_bits(net_range range)
{
    uint64_t magnitude = (uint64_t)MAX(range.signed_high, ~range.signed_low);
    return magnitude ? net_bits(magnitude) + 1 : 1;
}

unsigned net_range_bits(net_range range, bool *is_signed)
{
    unsigned plain = net_bits(range.high);
    unsigned with_sign = net_range_signed_bits(range);
    *is_signed = with_sign < plain;
    return MIN(plain, with_sign);
}
