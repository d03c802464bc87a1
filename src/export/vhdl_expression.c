// VHDL expressions. One bit is a std_logic and more are an unsigned; each operator has the type
// that suits it, and the conversions of templates/export/support.vhd lead from one to another.
#include "export/print.h"

#include "netlist/build.h"

#include <inttypes.h>

typedef enum { BOOLEAN, BIT, WORD } type;

typedef struct {
    const char *text;
    type type;
    const char *symbol; // of its outermost infix operator, or NULL
} term;

static term typed(rtl_printer *p, net_id id, type wanted);

static type natural_type(unsigned width)
{
    return width == 1 ? BIT : WORD;
}

static const char *digits(rtl_printer *p, unsigned width, uint64_t value)
{
    if (width % 4 == 0)
        return rtl_text(p, "x\"%0*" PRIx64 "\"", (int)width / 4, value);
    char bits[NET_MAX_WIDTH + 1] = "";
    for (unsigned i = 0; i < width; i++)
        bits[i] = value >> (width - 1 - i) & 1 ? '1' : '0';
    return rtl_text(p, "\"%s\"", bits);
}

const char *vhdl_literal(rtl_printer *p, unsigned width, uint64_t value)
{
    if (width == 1)
        return value ? "'1'" : "'0'";
    return digits(p, width, value);
}

static const char *word_constant(rtl_printer *p, unsigned width, uint64_t value)
{
    if (value > INT32_MAX)
        return rtl_text(p, "unsigned'(%s)", digits(p, width, value));
    return rtl_text(p, "to_unsigned(%" PRIu64 ", %u)", value, width);
}

const char *vhdl_constant(rtl_printer *p, unsigned width, uint64_t value)
{
    return width == 1 ? vhdl_literal(p, width, value) : word_constant(p, width, value);
}

static const char *enclosed(rtl_printer *p, term t)
{
    return t.symbol ? rtl_text(p, "(%s)", t.text) : t.text;
}

static term infix(rtl_printer *p, const char *left, const char *symbol, const char *right, type t)
{
    return (term){rtl_text(p, "%s %s %s", left, symbol, right), t, symbol};
}

static const char *word(rtl_printer *p, net_id id)
{
    return typed(p, id, WORD).text;
}

// The right operand of numeric_std's operators, where a small constant can be a plain number.
static const char *number(rtl_printer *p, net_id id)
{
    uint64_t constant;
    if (net_is_const(p->m->n, id, &constant) && constant <= INT32_MAX)
        return rtl_text(p, "%" PRIu64, constant);
    return enclosed(p, typed(p, id, WORD));
}

static const char *signed_number(rtl_printer *p, net_id id)
{
    uint64_t constant;
    if (net_is_const(p->m->n, id, &constant)) {
        int64_t value = net_signed(constant, net_width(p->m->n, id));
        if (value >= -INT32_MAX && value <= INT32_MAX)
            return rtl_text(p, "%" PRId64, value);
    }
    return rtl_text(p, "signed(%s)", word(p, id));
}

static term comparison(rtl_printer *p, rtl_comparison c)
{
    static const char *const symbols[] = {"=", "/=", "<", ">=", ">", "<="};
    const char *symbol = symbols[c.relation];
    if (c.is_signed)
        return infix(p, rtl_text(p, "signed(%s)", word(p, c.left)), symbol,
                     signed_number(p, c.right), BOOLEAN);
    if (net_width(p->m->n, c.left) == 1 && c.relation <= RTL_NE)
        return infix(p, enclosed(p, typed(p, c.left, BIT)), symbol,
                     enclosed(p, typed(p, c.right, BIT)), BOOLEAN);
    return infix(p, enclosed(p, typed(p, c.left, WORD)), symbol, number(p, c.right), BOOLEAN);
}

static term negation(rtl_printer *p, net_id id, type wanted)
{
    const net_node *node = rtl_inlined(p->m, id);
    rtl_comparison c;
    if (rtl_as_comparison(p->m->n, node, true, &c))
        return comparison(p, c);
    if (node && node->op == NET_NOT)
        return typed(p, node->in[0], wanted);
    if (wanted == BOOLEAN && (!node || node->op == NET_SLICE))
        return infix(p, typed(p, id, BIT).text, "=", "'0'", BOOLEAN);
    return (term){rtl_text(p, "not %s", enclosed(p, typed(p, id, wanted))), wanted, "not"};
}

// Everything binds tighter than the logical operators, and those do not mix without parentheses.
static const char *logical_operand(rtl_printer *p, net_id id, type wanted, const char *symbol)
{
    term t = typed(p, id, wanted);
    bool is_bare = t.symbol && (g_str_equal(t.symbol, symbol) || g_str_equal(t.symbol, "not") ||
                                (wanted == BOOLEAN && !g_ascii_isalpha(t.symbol[0])));
    return is_bare ? t.text : enclosed(p, t);
}

static term logical(rtl_printer *p, const net_node *node, type wanted)
{
    const char *symbol = node->op == NET_AND ? "and" : node->op == NET_OR ? "or" : "xor";
    return infix(p, logical_operand(p, node->in[0], wanted, symbol), symbol,
                 logical_operand(p, node->in[1], wanted, symbol), wanted);
}

static term sum(rtl_printer *p, const net_node *node)
{
    term left = typed(p, node->in[0], WORD);
    bool is_chain = left.symbol && (left.symbol[0] == '+' || left.symbol[0] == '-');
    const char *first = is_chain ? left.text : enclosed(p, left);
    uint64_t amount;
    if (rtl_as_decrement(p->m->n, node, &amount) && amount <= INT32_MAX)
        return infix(p, first, "-", rtl_text(p, "%" PRIu64, amount), WORD);
    return infix(p, first, node->op == NET_ADD ? "+" : "-", number(p, node->in[1]), WORD);
}

static const char *distance(rtl_printer *p, net_id id)
{
    uint64_t constant;
    if (net_is_const(p->m->n, id, &constant))
        return rtl_text(p, "%" PRIu64, MIN(constant, NET_MAX_WIDTH));
    bool is_narrow = net_width(p->m->n, id) <= 8;
    return rtl_text(p, "%s(%s)", is_narrow ? "to_integer" : "to_distance", word(p, id));
}

static const char *bits(rtl_printer *p, net_id id, unsigned low, unsigned width)
{
    const rtl_value *value = rtl_value_of(p->m, id);
    const char *text = value->name;
    if (width < value->width)
        text = width == 1 ? rtl_text(p, "%s(%u)", text, low)
                          : rtl_text(p, "%s(%u downto %u)", text, low + width - 1, low);
    bool is_vector = value->is_pin && width > 1;
    return is_vector ? rtl_text(p, "unsigned(%s)", text) : text;
}

const char *vhdl_guard(rtl_printer *p, const net_memory *memory, net_id address)
{
    return rtl_text(p, "%s < %u", word(p, address), memory->depth);
}

const char *vhdl_word(rtl_printer *p, const rtl_memory *memory, net_id address)
{
    unsigned needed = net_bits(memory->memory->depth - 1);
    if (net_is_const(p->m->n, address, NULL))
        return rtl_text(p, "%s(%s)", memory->name, number(p, address));
    const char *index = word(p, address);
    if (net_width(p->m->n, address) > needed)
        index = rtl_text(p, needed == 1 ? "to_word(%s)" : "%s", bits(p, address, 0, needed));
    return rtl_text(p, "%s(to_integer(%s))", memory->name, index);
}

// Only ever the whole right side of a concurrent assignment.
static const char *choice(rtl_printer *p, const net_node *node)
{
    if (node->op == NET_READ) {
        const rtl_memory *memory = rtl_memory_of(p->m, node->value);
        return rtl_text(p, "%s when %s else %s", vhdl_word(p, memory, node->in[0]),
                        vhdl_guard(p, memory->memory, node->in[0]),
                        vhdl_constant(p, node->width, 0));
    }
    const net_node *rest = rtl_inlined(p->m, node->in[2]);
    return rtl_text(p, "%s when %s else%s%s", vhdl_value(p, node->in[1]),
                    vhdl_condition(p, node->in[0], false),
                    rest && rtl_chooses(p->m->n, rest) ? "\n" : " ", vhdl_value(p, node->in[2]));
}

static const char *items(rtl_printer *p, const net_node *node, net_id id)
{
    if (!node || node->op != NET_CONCAT)
        return enclosed(p, typed(p, id, natural_type(net_width(p->m->n, id))));
    return rtl_text(p, "%s & %s", items(p, rtl_inlined(p->m, node->in[0]), node->in[0]),
                    items(p, rtl_inlined(p->m, node->in[1]), node->in[1]));
}

// The operators that are written as a call, and give an unsigned.
static const char *call(rtl_printer *p, const net_node *node, net_id id)
{
    net_id a = node->in[0];
    net_id b = node->in[1];
    const char *division = node->op == NET_UDIV || node->op == NET_SDIV ? "quotient" : "remainder";
    switch (node->op) {
    case NET_MUL:
        return rtl_text(p, "resize(%s * %s, %u)", enclosed(p, typed(p, a, WORD)), number(p, b),
                        node->width);
    case NET_UDIV:
    case NET_UREM:
        return rtl_text(p, "%s(%s, %s)", division, word(p, a), word(p, b));
    case NET_SDIV:
    case NET_SREM:
        return rtl_text(p, "unsigned(%s(signed(%s), signed(%s)))", division, word(p, a),
                        word(p, b));
    case NET_SHL:
        return rtl_text(p, "shift_left(%s, %s)", word(p, a), distance(p, b));
    case NET_LSHR:
        return rtl_text(p, "shift_right(%s, %s)", word(p, a), distance(p, b));
    case NET_ASHR:
        return rtl_text(p, "unsigned(shift_right(signed(%s), %s))", word(p, a), distance(p, b));
    case NET_ZEXT:
        return rtl_text(p, "resize(%s, %u)", word(p, a), node->width);
    case NET_SEXT:
        return rtl_text(p, "unsigned(resize(signed(%s), %u))", word(p, a), node->width);
    default:
        return rtl_text(p, "unsigned'(%s)", items(p, node, id));
    }
}

// `wanted` is a wish, which only the operators that work on any type grant.
static term logic(rtl_printer *p, net_id id, type wanted)
{
    const net_node *node = net_at(p->m->n, id);
    type own = natural_type(node->width);
    rtl_comparison c;
    if (rtl_as_comparison(p->m->n, node, false, &c))
        return comparison(p, c);
    if (rtl_chooses(p->m->n, node))
        return (term){choice(p, node), own, NULL};

    switch (node->op) {
    case NET_CONST:
        if (wanted == WORD)
            return (term){word_constant(p, node->width, node->value), WORD, NULL};
        return (term){vhdl_constant(p, 1, node->value), BIT, NULL};
    case NET_READ:
        return (term){vhdl_word(p, rtl_memory_of(p->m, node->value), node->in[0]), own, NULL};
    case NET_NOT:
        return negation(p, node->in[0], wanted);
    case NET_AND:
    case NET_OR:
    case NET_XOR:
        return logical(p, node, wanted);
    case NET_ADD:
    case NET_SUB:
        return sum(p, node);
    case NET_PARITY:
        return (term){rtl_text(p, "parity_of(%s)", word(p, node->in[0])), BIT, NULL};
    case NET_SLICE:
        return (term){bits(p, node->in[0], (unsigned)node->value, node->width), own, NULL};
    default:
        return (term){call(p, node, id), WORD, NULL};
    }
}

static term convert(rtl_printer *p, term t, type wanted)
{
    if (t.type == wanted)
        return t;
    if (t.type != BIT)
        return convert(p, (term){rtl_text(p, "to_logic(%s)", t.text), BIT, NULL}, wanted);
    if (wanted == BOOLEAN)
        return infix(p, enclosed(p, t), "=", "'1'", BOOLEAN);
    return (term){rtl_text(p, "to_word(%s)", t.text), WORD, NULL};
}

static term typed(rtl_printer *p, net_id id, type wanted)
{
    const rtl_value *value = rtl_value_of(p->m, id);
    if (!value || !value->is_wire)
        return convert(p, logic(p, id, wanted), wanted);
    return convert(p, (term){bits(p, id, 0, value->width), natural_type(value->width), NULL},
                   wanted);
}

const char *vhdl_value(rtl_printer *p, net_id id)
{
    return typed(p, id, natural_type(net_width(p->m->n, id))).text;
}

const char *vhdl_logic(rtl_printer *p, net_id id)
{
    type own = natural_type(net_width(p->m->n, id));
    return convert(p, logic(p, id, own), own).text;
}

const char *vhdl_condition(rtl_printer *p, net_id id, bool negated)
{
    return (negated ? negation(p, id, BOOLEAN) : typed(p, id, BOOLEAN)).text;
}
