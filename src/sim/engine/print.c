#include "sim/engine/print.h"

#include "base/pins.h"
#include "netlist/build.h"

#include <inttypes.h>

printer print_begin(const netlist *n, bool (*special)(printer *p, net_id id), void *data)
{
    return (printer){.out = g_string_new(NULL),
                     .n = n,
                     .ranges = net_ranges(n),
                     .texts = g_string_chunk_new(1 << 16),
                     .helpers = g_hash_table_new(g_str_hash, g_str_equal),
                     .special = special,
                     .data = data};
}

char *print_finish(printer *p)
{
    g_string_append(g_string_prepend(p->out, "RUN\n{\n"), "}\n");
    g_autoptr(GList) helpers = g_hash_table_get_keys(p->helpers);
    for (GList *helper = helpers; helper; helper = helper->next)
        g_string_prepend(p->out, helper->data);
    g_hash_table_unref(p->helpers);
    g_free((void *)p->ranges);
    g_string_chunk_free(p->texts);
    return g_string_free(p->out, FALSE);
}

void print_line(printer *p, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(p->out, format, arguments);
    va_end(arguments);
    g_string_append_c(p->out, '\n');
}

const char *print_text(printer *p, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(p->texts, text);
}

unsigned print_word_bits(unsigned width)
{
    return 8 * word_bytes(width);
}

static bool is_vector(const printer *p, net_id id)
{
    return p->in_lanes && p->in_lanes[id];
}

static unsigned scalar_bits(unsigned width)
{
    return MAX(32, print_word_bits(width));
}

const char *print_scalar(printer *p, net_id id)
{
    uint64_t value = 0;
    if (net_is_const(p->n, id, &value))
        return print_text(p, "%" PRIu64 "%s", value, net_width(p->n, id) > 32 ? "ull" : "u");
    return print_text(p, "s%u", id);
}

const char *print_mask(printer *p, net_id id)
{
    return is_vector(p, id) ? print_text(p, "v%u", id)
                            : print_text(p, "-(u64)%s", print_scalar(p, id));
}

const char *print_lanes(printer *p, net_id id, unsigned bits)
{
    unsigned width = net_width(p->n, id);
    if (!is_vector(p, id))
        return print_text(p, "SPLAT(%u, %s)", bits, print_scalar(p, id));
    if (width == 1)
        return print_text(p, "ONES(%u, v%u)", bits, id);
    return print_word_bits(width) == bits ? print_text(p, "v%u", id)
                                          : print_text(p, "RESIZE(%u, v%u)", bits, id);
}

const char *print_cut(printer *p, const char *value, unsigned bits, unsigned width)
{
    if (width == bits)
        return value;
    return print_text(p, "((%s) & (u%u)%" PRIu64 "u)", value, bits ? bits : scalar_bits(width),
                      net_mask(width));
}

void print_assign(printer *p, net_id id, const char *value)
{
    print_line(p, "%c%u = %s;", is_vector(p, id) ? 'v' : 's', id, value);
}

const char *print_memory(printer *p, uint32_t memory)
{
    return print_text(p, "((u%u *)memories[%u])", print_word_bits(NET_MEMORY(p->n, memory)->width),
                      memory);
}

const char *print_in_range(printer *p, uint32_t memory, net_id address)
{
    uint32_t depth = NET_MEMORY(p->n, memory)->depth;
    return p->ranges[address].high < depth
               ? "1"
               : print_text(p, "%s < %uu", print_scalar(p, address), depth);
}

// One operator being printed, in words of `bits`: scalars or lanes.
typedef struct {
    printer *p;
    const net_node *node;
    bool vector;
    unsigned bits;
} operation;

static const char *operand(const operation *o, int index)
{
    net_id id = o->node->in[index];
    if (o->vector)
        return print_lanes(o->p, id, o->bits);
    return print_text(o->p, "(u%u)%s", o->bits, print_scalar(o->p, id));
}

static const char *signed_operand(const operation *o, int index)
{
    unsigned spare = o->bits - net_width(o->p->n, o->node->in[index]);
    return print_text(o->p, "((%s%u)(%s << %u) >> %u)", o->vector ? "vi" : "i", o->bits,
                      operand(o, index), spare, spare);
}

static const char *as_unsigned(const operation *o, const char *value)
{
    return print_text(o->p, "(%s%u)(%s)", o->vector ? "vu" : "u", o->bits, value);
}

// A comparison as 0 or 1, or as a mask.
static const char *test(const operation *o, const char *a, const char *relation, const char *b)
{
    return print_text(o->p, "%s(%s %s %s)", o->vector ? "MASK" : "", a, relation, b);
}

static const char *choose(const operation *o, const char *test, const char *a, const char *b)
{
    return o->vector ? print_text(o->p, "SELECT(%u, %s, %s, %s)", o->bits, test, a, b)
                     : print_text(o->p, "(%s ? %s : %s)", test, a, b);
}

static const char *number(const operation *o, uint64_t value)
{
    return print_text(o->p, o->vector ? "SPLAT(%u, %" PRIu64 "u)" : "(u%u)%" PRIu64 "u", o->bits,
                      value);
}

// C leaves a shift by the word's size or more undefined, so the amount is limited first.
static const char *shift(const operation *o)
{
    const net_node *node = o->node;
    const char *by = operand(o, 1);
    const char *fits = NULL;
    if (o->p->ranges[node->in[1]].high >= o->bits) {
        fits = test(o, by, "<", number(o, o->bits));
        by = node->op == NET_ASHR ? choose(o, fits, by, number(o, o->bits - 1))
                                  : print_text(o->p, "(%s & %u)", by, o->bits - 1);
    }
    if (node->op == NET_ASHR)
        return as_unsigned(o, print_text(o->p, "%s >> (%s%u)%s", signed_operand(o, 0),
                                         o->vector ? "vi" : "i", o->bits, by));
    const char *shifted =
        print_text(o->p, "(%s %s %s)", operand(o, 0), node->op == NET_SHL ? "<<" : ">>", by);
    return fits ? choose(o, fits, shifted, number(o, 0)) : shifted;
}

static const char *divide(const operation *o)
{
    const net_node *node = o->node;
    bool is_signed = node->op == NET_SDIV || node->op == NET_SREM;
    bool remainder = node->op == NET_UREM || node->op == NET_SREM;
    const char *a = is_signed ? signed_operand(o, 0) : operand(o, 0);
    const char *b = is_signed ? signed_operand(o, 1) : operand(o, 1);
    uint64_t by = 0;
    if (net_is_const(o->p->n, node->in[1], &by) && by &&
        !(is_signed && by == net_mask(node->width)))
        return as_unsigned(o, print_text(o->p, "%s %c %s", a, remainder ? '%' : '/', b));
    const char *function =
        print_text(o->p, "%c%s", is_signed ? 's' : 'u', remainder ? "rem" : "div");
    return o->vector ? print_text(o->p, "EACH(%u, %s, %s, %s)", o->bits, function, a, b)
                     : print_text(o->p, "%s(%s, %s)", function, a, b);
}

static const char *read_memory(const operation *o)
{
    printer *p = o->p;
    uint32_t index = (uint32_t)o->node->value;
    const net_memory *memory = NET_MEMORY(p->n, index);
    net_id address = o->node->in[0];
    if (!o->vector)
        return print_text(p, "(%s ? %s[%s] : 0)", print_in_range(p, index, address),
                          print_memory(p, index), print_scalar(p, address));

    uint64_t reach = MIN(p->ranges[address].high, memory->depth - 1) + 1;
    unsigned address_bits = print_word_bits(net_bits(reach - 1));
    const char *addresses = print_lanes(p, address, address_bits);
    const char *fits = NULL;
    if (p->ranges[address].high >= memory->depth) {
        operation check = {p, o->node, true, print_word_bits(net_width(p->n, address))};
        fits = test(&check, operand(&check, 0), "<", number(&check, memory->depth));
        check.bits = address_bits;
        addresses = choose(&check, fits, addresses, number(&check, 0));
    }
    g_hash_table_add(p->helpers, (void *)print_text(p, "READ(%u, %u)\n", o->bits, address_bits));
    const char *words = print_text(p, "read_%u_by_%u(%s, %" PRIu64 ", %s)", o->bits, address_bits,
                                   print_memory(p, index), reach, addresses);
    return fits ? choose(o, fits, words, number(o, 0)) : words;
}

// The result in words of `o->bits`; `*clean` says that it has no bits past the node's width.
static const char *word_result(const operation *o, bool *clean)
{
    static const char *const symbols[] = {[NET_AND] = "&", [NET_OR] = "|",  [NET_XOR] = "^",
                                          [NET_ADD] = "+", [NET_SUB] = "-", [NET_MUL] = "*"};
    printer *p = o->p;
    const net_node *node = o->node;
    *clean = node->op == NET_READ || (node->op >= NET_AND && node->op <= NET_XOR) ||
             node->op == NET_UDIV || node->op == NET_UREM || node->op == NET_LSHR ||
             node->op == NET_MUX || node->op == NET_ZEXT || node->op == NET_CONCAT;
    switch (node->op) {
    case NET_READ:
        return read_memory(o);
    case NET_NOT:
        return print_text(p, "~%s", operand(o, 0));
    case NET_UDIV:
    case NET_UREM:
    case NET_SDIV:
    case NET_SREM:
        return divide(o);
    case NET_SHL:
    case NET_LSHR:
    case NET_ASHR:
        return shift(o);
    case NET_PARITY:
        return o->vector ? print_text(p, "PARITY(%u, %s)", o->bits, operand(o, 0))
                         : print_text(p, "__builtin_parityll(%s)", operand(o, 0));
    case NET_MUX:
        if (o->vector && !is_vector(p, node->in[0]))
            return print_text(p, "(%s ? %s : %s)", print_scalar(p, node->in[0]), operand(o, 1),
                              operand(o, 2));
        return choose(o, o->vector ? print_mask(p, node->in[0]) : print_scalar(p, node->in[0]),
                      operand(o, 1), operand(o, 2));
    case NET_SLICE:
        return print_text(p, "(%s >> %u)", operand(o, 0), (unsigned)node->value);
    case NET_ZEXT:
        return operand(o, 0);
    case NET_SEXT:
        return as_unsigned(o, signed_operand(o, 0));
    case NET_CONCAT:
        return print_text(p, "(%s << %u | %s)", operand(o, 0), net_width(p->n, node->in[1]),
                          operand(o, 1));
    default:
        return print_text(p, "(%s %s %s)", operand(o, 0), symbols[node->op], operand(o, 1));
    }
}

// One bit of a word, chosen by a vector, as in a sprite's row: (word >> index) & 1.
static const char *picked_bit(printer *p, const net_node *node)
{
    const net_node *shifted = net_at(p->n, node->in[0]);
    if (node->value || shifted->op != NET_LSHR || p->ranges[shifted->in[1]].high > UINT8_MAX)
        return NULL;
    const char *index = print_lanes(p, shifted->in[1], 8);
    if (!is_vector(p, shifted->in[0]))
        return print_text(p, "bit_of_scalar(%s, %s)", print_scalar(p, shifted->in[0]), index);
    if (shifted->width <= 8)
        return print_text(p, "bit_of_bytes(%s, %s)", print_lanes(p, shifted->in[0], 8), index);
    return NULL;
}

// Logic on single bits works on the masks themselves. NULL for other operators.
static const char *mask_result(printer *p, const net_node *node)
{
    if (node->width > 1)
        return NULL;
    if (node->op == NET_SLICE)
        return picked_bit(p, node);
    if (node->op == NET_NOT)
        return print_text(p, "~%s", print_mask(p, node->in[0]));
    if (node->op == NET_MUX)
        return print_text(p, "CHOOSE(%s, %s, %s)", print_mask(p, node->in[0]),
                          print_mask(p, node->in[1]), print_mask(p, node->in[2]));
    if (node->op < NET_AND || node->op > NET_XOR)
        return NULL;
    return print_text(p, "%s %c %s", print_mask(p, node->in[0]), "&|^"[node->op - NET_AND],
                      print_mask(p, node->in[1]));
}

static const char *result(printer *p, net_id id)
{
    const net_node *node = net_at(p->n, id);
    unsigned widest = node->width;
    for (int i = 0; i < 3 && node->op != NET_READ; i++)
        widest = MAX(widest, net_width(p->n, node->in[i]));
    operation o = {p, node, is_vector(p, id), 0};
    o.bits = o.vector ? print_word_bits(widest) : scalar_bits(widest);

    if (node->op == NET_SLT)
        return test(&o, signed_operand(&o, 0), "<", signed_operand(&o, 1));
    if (node->op == NET_EQ || node->op == NET_ULT)
        return test(&o, operand(&o, 0), node->op == NET_EQ ? "==" : "<", operand(&o, 1));
    const char *value = o.vector ? mask_result(p, node) : NULL;
    if (value)
        return value;

    bool clean = false;
    value = word_result(&o, &clean);
    if (!o.vector)
        return clean ? value : print_cut(p, value, 0, node->width);
    if (node->width == 1)
        return print_text(p, "LOW_BITS(%s)", value);
    unsigned bits = print_word_bits(node->width);
    value = bits == o.bits ? value : print_text(p, "RESIZE(%u, %s)", bits, value);
    return clean ? value : print_cut(p, value, bits, node->width);
}

// What is read outside its `if` starts as zero, a value that every node may have. In scalar code a
// word is only ever read under the same test, and assigning it once compiles much faster.
static void declare(printer *p, schedule_step step)
{
    unsigned width = net_width(p->n, step.node);
    const char *start = step.escapes && (width == 1 || p->in_lanes) ? " = 0" : "";
    if (!is_vector(p, step.node))
        print_line(p, "u%u s%u%s;", scalar_bits(width), step.node, start);
    else if (width == 1)
        print_line(p, "u64 v%u%s;", step.node, start);
    else
        print_line(p, "vu%u v%u%s;", print_word_bits(width), step.node, start);
}

void print_logic(printer *p, schedule_job job)
{
    job.n = p->n;
    job.in_lanes = p->in_lanes;
    g_autoptr(GArray) steps = schedule(&job);
    for (unsigned i = 0; i < steps->len; i++) {
        if (g_array_index(steps, schedule_step, i).what == STEP_COMPUTE)
            declare(p, g_array_index(steps, schedule_step, i));
    }
    for (unsigned i = 0; i < steps->len; i++) {
        schedule_step step = g_array_index(steps, schedule_step, i);
        bool negated = step.what == STEP_IF_NOT;
        if (step.what == STEP_END_IF)
            print_line(p, "}");
        else if (step.what != STEP_COMPUTE && is_vector(p, step.node))
            print_line(p, "if (%sv%u) {", negated ? "~" : "", step.node);
        else if (step.what != STEP_COMPUTE)
            print_line(p, "if (%s%s) {", negated ? "!" : "", print_scalar(p, step.node));
        else if (!p->special(p, step.node))
            print_assign(p, step.node, result(p, step.node));
    }
}

GArray *print_roots_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(schedule_root));
}

void print_add_root(GArray *roots, net_id node)
{
    g_array_append_vals(roots, &(schedule_root){.node = node}, 1);
}

void print_add_write_roots(const netlist *n, uint32_t memory, GArray *roots)
{
    const net_memory *m = NET_MEMORY(n, memory);
    for (unsigned w = 0; w < m->writes->len; w++) {
        const net_write *write = NET_WRITE(m, w);
        print_add_root(roots, write->enable);
        schedule_root parts[] = {{write->address, roots->len, true},
                                 {write->data, roots->len, true}};
        g_array_append_vals(roots, parts, 2);
    }
}
