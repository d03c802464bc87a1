// A switch's body is a row of sections, each entered by its labels or by falling out of the one
// before. A section that is entered by a label starts from the store as the switch found it.
#include "import/c/machine.h"

typedef struct {
    net_id selector;
    bool is_signed;
    net_id any_case;    // one of the cases matches
    bool has_default;   // or the cases cover every value
    uint64_t matchable; // how many values they match
    uint32_t last_section;
} labels;

static bool is_label(const c_node *node)
{
    return node->kind == AST_CASE || node->kind == AST_DEFAULT;
}

static const c_node *after_labels(const c_node *node)
{
    while (is_label(node))
        node = node->children[node->count - 1];
    return node;
}

static void check_no_inner_labels(c_machine *m, const c_node *node)
{
    if (!node || node->kind < AST_BLOCK || node->kind == AST_SWITCH)
        return;
    c_spend(m, 1);
    if (is_label(node))
        c_refuse(m, node->pos,
                 "this label jumps into the middle of a block; put it directly in its switch");
    for (uint32_t i = 0; i < node->count; i++)
        check_no_inner_labels(m, node->children[i]);
}

static net_id case_value(c_machine *m, const labels *l, const c_node *node)
{
    const c_type *type = c_type_integer(net_width(m->n, l->selector), l->is_signed);
    return c_convert(m, c_evaluate(m, node), type).cell;
}

// case value :   and GNU C's   case first ... last :
static net_id case_matches(c_machine *m, const labels *l, const c_node *label)
{
    netlist *n = m->n;
    net_id first = case_value(m, l, label->children[0]);
    if (label->count == 2)
        return net_binary(n, NET_EQ, l->selector, first);
    net_id last = case_value(m, l, label->children[1]);
    net_op less = l->is_signed ? NET_SLT : NET_ULT;
    net_id below = net_binary(n, less, l->selector, first);
    return net_not(n, net_or(n, below, net_binary(n, less, last, l->selector)));
}

static void survey_labels(c_machine *m, labels *l, const c_node *const *items, uint32_t count)
{
    uint64_t most = c_at_most(m, l->selector);
    for (uint32_t i = 0; i < count; i++) {
        const c_node *item = items[i];
        l->last_section = is_label(item) ? i : l->last_section;
        for (; is_label(item); item = item->children[item->count - 1]) {
            uint64_t value = 0;
            if (item->kind == AST_DEFAULT) {
                l->has_default = true;
                continue;
            }
            l->any_case = net_or(m->n, l->any_case, case_matches(m, l, item));
            net_is_const(m->n, case_value(m, l, item->children[0]), &value);
            l->matchable += item->count == 2 && value <= most;
        }
        check_no_inner_labels(m, item);
        // A variable declared under one label is in sight under the later ones.
        for (uint32_t j = 0; item->kind == AST_DECLARATION && j < item->count; j++) {
            if (item->children[j]->kind == AST_VARIABLE && !item->children[j]->is_static)
                c_declare(m, item->children[j]);
        }
    }
    l->has_default |= l->matchable > most || c_is_bit(m, l->any_case, true);
}

static net_id labels_match(c_machine *m, const labels *l, const c_node *item)
{
    net_id match = c_bit(m, false);
    for (; is_label(item); item = item->children[item->count - 1])
        match =
            net_or(m->n, match,
                   item->kind == AST_CASE ? case_matches(m, l, item) : net_not(m->n, l->any_case));
    return match;
}

void c_run_switch(c_machine *m, const c_node *node)
{
    const c_node *body = node->children[1];
    const c_node *const *items = body->kind == AST_BLOCK ? body->children : &node->children[1];
    uint32_t count = body->kind == AST_BLOCK ? body->count : 1;
    unsigned objects = m->objects->len, exits = m->exits->len;

    c_value selector = c_evaluate(m, node->children[0]);
    selector = c_convert(
        m, selector, c_type_integer(selector.type->width > 32 ? 64 : 32, selector.type->is_signed));
    labels l = {selector.cell, selector.type->is_signed, c_bit(m, false), false, 0, 0};
    survey_labels(m, &l, items, count);

    c_page *entry = c_store_keep(m);
    net_id running = c_bit(m, false); // the current section has been entered
    unsigned section_exits = exits;
    m->store = NULL;
    for (uint32_t i = 0; i < count; i++) {
        net_id match = labels_match(m, &l, items[i]);
        if (!c_is_bit(m, match, false)) {
            c_exits_guard(m, section_exits, running);
            section_exits = m->exits->len;
            net_id falling = m->store ? running : c_bit(m, false);
            m->store = c_store_merge(m, falling, c_store_keep(m), entry);
            // Whatever has not left by an earlier exit ends up in the last section.
            bool takes_the_rest = i == l.last_section && l.has_default;
            running = takes_the_rest ? c_bit(m, true) : net_or(m->n, falling, match);
        }
        c_run(m, after_labels(items[i]));
    }
    c_objects_release(m, objects);
    c_exits_guard(m, section_exits, running);
    if (!l.has_default)
        m->store = c_store_merge(m, running, c_store_keep(m), entry);
    c_exits_join(m, exits, EXIT_BREAK);
}
