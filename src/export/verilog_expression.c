// Verilog expressions. Operands always have the width of their operator, and every extension is a
// concatenation, so Verilog's rules for sizing and signs never change a value.
#include "export/print.h"

#include "netlist/build.h"

#include <inttypes.h>

const char *verilog_constant(rtl_printer *p, unsigned width, uint64_t value, bool hex)
{
    if (width == 1)
        return value ? "1'b1" : "1'b0";
    if (hex || value >= 100000000)
        return rtl_text(p, "%u'h%0*" PRIx64, width, (int)(width + 3) / 4, value);
    return rtl_text(p, "%u'd%" PRIu64, width, value);
}

const char *verilog_value(rtl_printer *p, net_id id)
{
    const rtl_value *value = rtl_value_of(p->m, id);
    return value && value->is_wire ? value->name : verilog_logic(p, id);
}

const char *verilog_bits(rtl_printer *p, const rtl_value *value, unsigned low, unsigned width)
{
    if (width == value->width)
        return value->name;
    if (width == 1)
        return rtl_text(p, "%s[%u]", value->name, low);
    return rtl_text(p, "%s[%u:%u]", value->name, low + width - 1, low);
}

static bool is_bitwise(net_op op)
{
    return op == NET_AND || op == NET_OR || op == NET_XOR;
}

static bool is_additive(net_op op)
{
    return op == NET_ADD || op == NET_SUB;
}

// Parentheses stay wherever a reader might hesitate, not only where the grammar needs them.
static bool needs_parentheses(const rtl_module *m, const net_node *outer, net_id id)
{
    const net_node *inner = rtl_inlined(m, id);
    if (!inner || inner->op == NET_READ || inner->op >= NET_SLICE)
        return false;
    rtl_comparison c;
    bool negates = inner->op == NET_NOT;
    if (rtl_as_comparison(m->n, negates ? rtl_inlined(m, inner->in[0]) : inner, false, &c))
        return outer->op != NET_AND && outer->op != NET_OR;
    if (negates)
        return outer->op == NET_NOT || outer->op == NET_PARITY;
    if (is_additive(outer->op))
        return inner->op != NET_MUL && !(is_additive(inner->op) && id != outer->in[1]);
    return !(is_bitwise(outer->op) && inner->op == outer->op);
}

static const char *operand(rtl_printer *p, const net_node *outer, net_id id)
{
    uint64_t constant;
    if (net_is_const(p->m->n, id, &constant))
        return verilog_constant(p, net_width(p->m->n, id), constant, is_bitwise(outer->op));
    const char *text = verilog_value(p, id);
    return needs_parentheses(p->m, outer, id) ? rtl_text(p, "(%s)", text) : text;
}

static const char *as_signed(rtl_printer *p, net_id id)
{
    uint64_t constant;
    if (!net_is_const(p->m->n, id, &constant))
        return rtl_text(p, "$signed(%s)", verilog_value(p, id));
    unsigned width = net_width(p->m->n, id);
    bool is_negative = net_signed(constant, width) < 0;
    return rtl_text(p, "%s%u'sd%" PRIu64, is_negative ? "-" : "", width,
                    is_negative ? -constant & net_mask(width) : constant);
}

static const char *infix(rtl_printer *p, const net_node *node, const char *symbol)
{
    return rtl_text(p, "%s %s %s", operand(p, node, node->in[0]), symbol,
                    operand(p, node, node->in[1]));
}

// Some tools hold a shift's distance in 32 bits, so a wider one is saturated.
static const char *distance(rtl_printer *p, const net_node *node)
{
    const rtl_value *value = rtl_value_of(p->m, node->in[1]);
    if (!value)
        return rtl_text(p, "%" PRIu64, MIN(net_at(p->m->n, node->in[1])->value, NET_MAX_WIDTH));
    if (value->width <= 32)
        return operand(p, node, node->in[1]);
    return rtl_text(p, "{|%s, %s}", verilog_bits(p, value, 6, value->width - 6),
                    verilog_bits(p, value, 0, 6));
}

// NULL unless the node is a comparison.
static const char *comparison(rtl_printer *p, const net_node *node, bool negated)
{
    static const char *const symbols[] = {"==", "!=", "<", ">=", ">", "<="};
    rtl_comparison c;
    if (!rtl_as_comparison(p->m->n, node, negated, &c))
        return NULL;
    return rtl_text(p, "%s %s %s", c.is_signed ? as_signed(p, c.left) : operand(p, node, c.left),
                    symbols[c.relation],
                    c.is_signed ? as_signed(p, c.right) : operand(p, node, c.right));
}

const char *verilog_condition(rtl_printer *p, net_id id, bool negated)
{
    if (!negated)
        return verilog_value(p, id);
    const net_node *node = rtl_inlined(p->m, id);
    if (node && node->op == NET_NOT)
        return verilog_value(p, node->in[0]);
    const char *opposite = comparison(p, node, true);
    if (opposite)
        return opposite;
    return rtl_text(p, "%s%s", net_width(p->m->n, id) == 1 ? "!" : "~",
                    operand(p, &(net_node){.op = NET_NOT}, id));
}

// Verilog gives x for a zero divisor, and simulators differ on the one quotient that overflows.
static const char *division(rtl_printer *p, const net_node *node)
{
    bool is_signed = node->op == NET_SDIV || node->op == NET_SREM;
    bool is_quotient = node->op == NET_UDIV || node->op == NET_SDIV;
    const char *symbol = is_quotient ? "/" : "%";
    const char *divisor = verilog_value(p, node->in[1]);
    const char *zero = verilog_constant(p, node->width, 0, false);
    uint64_t ones = net_mask(node->width);
    uint64_t constant = 0;
    bool varies = !net_is_const(p->m->n, node->in[1], &constant);

    const char *text = is_signed ? rtl_text(p, "$unsigned(%s %s %s)", as_signed(p, node->in[0]),
                                            symbol, as_signed(p, node->in[1]))
                                 : infix(p, node, symbol);
    if (is_signed && node->width >= 32 && (varies || constant == ones))
        text = rtl_text(p, "%s == %s ? %s%s : %s", divisor,
                        verilog_constant(p, node->width, ones, true), is_quotient ? "-" : "",
                        is_quotient ? verilog_value(p, node->in[0]) : zero, text);
    return constant ? text : rtl_text(p, "%s == %s ? %s : %s", divisor, zero, zero, text);
}

const char *verilog_guard(rtl_printer *p, const net_memory *memory, net_id address)
{
    return rtl_text(p, "%s < %s", verilog_value(p, address),
                    verilog_constant(p, net_width(p->m->n, address), memory->depth, false));
}

const char *verilog_word(rtl_printer *p, const rtl_memory *memory, net_id address)
{
    unsigned needed = net_bits(memory->memory->depth - 1);
    unsigned given = net_width(p->m->n, address);
    const char *index = verilog_value(p, address);
    uint64_t constant;
    if (net_is_const(p->m->n, address, &constant))
        index = rtl_text(p, "%" PRIu64, constant);
    else if (given > needed)
        index = verilog_bits(p, rtl_value_of(p->m, address), 0, needed);
    else if (given < needed)
        index = rtl_text(p, "{%s, %s}", verilog_constant(p, needed - given, 0, false), index);
    else if (rtl_inlined(p->m, address)) // braces, or some tools let a sum carry out of the index
        index = rtl_text(p, rtl_inlined(p->m, address)->op < NET_SLICE ? "{%s}" : "%s", index);
    return rtl_text(p, "%s[%s]", memory->name, index);
}

static const char *memory_read(rtl_printer *p, const net_node *node)
{
    const rtl_memory *memory = rtl_memory_of(p->m, node->value);
    const char *word = verilog_word(p, memory, node->in[0]);
    if (!rtl_chooses(p->m->n, node))
        return word;
    return rtl_text(p, "%s ? %s : %s", verilog_guard(p, memory->memory, node->in[0]), word,
                    verilog_constant(p, node->width, 0, false));
}

// Constants of three, four or more whole digits that are chosen between are mostly colours.
static const char *arm(rtl_printer *p, const net_node *node, net_id id)
{
    uint64_t constant;
    if (net_is_const(p->m->n, id, &constant))
        return verilog_constant(p, node->width, constant,
                                node->width >= 12 && node->width % 4 == 0);
    return id == node->in[1] ? operand(p, node, id) : verilog_value(p, id);
}

static const char *choice(rtl_printer *p, const net_node *node)
{
    const net_node *rest = rtl_inlined(p->m, node->in[2]);
    return rtl_text(p, "%s ? %s :%s%s", operand(p, &(net_node){.op = NET_AND}, node->in[0]),
                    arm(p, node, node->in[1]), rest && rtl_chooses(p->m->n, rest) ? "\n" : " ",
                    arm(p, node, node->in[2]));
}

// The items of a concatenation, with those nested in it.
static const char *items(rtl_printer *p, const net_node *node, net_id id)
{
    if (!node || (node->op != NET_CONCAT && node->op != NET_ZEXT))
        return verilog_value(p, id);
    const char *first = items(p, rtl_inlined(p->m, node->in[0]), node->in[0]);
    if (node->op == NET_CONCAT)
        return rtl_text(p, "%s, %s", first, items(p, rtl_inlined(p->m, node->in[1]), node->in[1]));
    unsigned padding = node->width - net_width(p->m->n, node->in[0]);
    return rtl_text(p, "%s, %s", verilog_constant(p, padding, 0, false), first);
}

static const char *sign_extension(rtl_printer *p, const net_node *node)
{
    const rtl_value *value = rtl_value_of(p->m, node->in[0]);
    if (value->width == 1)
        return rtl_text(p, "{%u{%s}}", node->width, value->name);
    if (node->width == value->width + 1)
        return rtl_text(p, "{%s, %s}", verilog_bits(p, value, value->width - 1, 1), value->name);
    return rtl_text(p, "{{%u{%s}}, %s}", node->width - value->width,
                    verilog_bits(p, value, value->width - 1, 1), value->name);
}

const char *verilog_logic(rtl_printer *p, net_id id)
{
    static const char *const symbols[] = {
        [NET_AND] = "&", [NET_OR] = "|",  [NET_XOR] = "^",  [NET_ADD] = "+",
        [NET_SUB] = "-", [NET_MUL] = "*", [NET_SHL] = "<<", [NET_LSHR] = ">>",
    };
    const net_node *node = net_at(p->m->n, id);
    uint64_t amount;
    if (rtl_as_decrement(p->m->n, node, &amount))
        return rtl_text(p, "%s - %s", operand(p, node, node->in[0]),
                        verilog_constant(p, node->width, amount, false));
    if (node->width == 1 && (node->op == NET_AND || node->op == NET_OR))
        return infix(p, node, node->op == NET_AND ? "&&" : "||");

    switch (node->op) {
    case NET_CONST:
        return verilog_constant(p, node->width, node->value, false);
    case NET_READ:
        return memory_read(p, node);
    case NET_NOT:
        return verilog_condition(p, node->in[0], true);
    case NET_UDIV:
    case NET_UREM:
    case NET_SDIV:
    case NET_SREM:
        return division(p, node);
    case NET_SHL:
    case NET_LSHR:
        return rtl_text(p, "%s %s %s", operand(p, node, node->in[0]), symbols[node->op],
                        distance(p, node));
    case NET_ASHR:
        return rtl_text(p, "$unsigned(%s >>> %s)", as_signed(p, node->in[0]), distance(p, node));
    case NET_EQ:
    case NET_ULT:
    case NET_SLT:
        return comparison(p, node, false);
    case NET_PARITY:
        return rtl_text(p, "^%s", operand(p, node, node->in[0]));
    case NET_MUX:
        return choice(p, node);
    case NET_SLICE:
        return verilog_bits(p, rtl_value_of(p->m, node->in[0]), (unsigned)node->value, node->width);
    case NET_SEXT:
        return sign_extension(p, node);
    case NET_ZEXT:
    case NET_CONCAT:
        return rtl_text(p, "{%s}", items(p, node, id));
    default:
        return infix(p, node, symbols[node->op]);
    }
}
