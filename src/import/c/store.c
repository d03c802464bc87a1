// A store is a tree of pages that paths share. A fork costs nothing, a write copies only the pages
// above its cell, and a merge visits only the pages that differ.
#include "import/c/state.h"

enum { PAGE_BITS = 4, PAGE_SLOTS = 1 << PAGE_BITS, TOP_SHIFT = 5 * PAGE_BITS };
enum { EXCLUSION_DEPTH = 3, CHAIN_LENGTH = 64 };

struct c_page {
    uint32_t generation;
    union {
        c_page *below[PAGE_SLOTS];
        c_cell cells[PAGE_SLOTS];
    };
};

static const c_page EMPTY;

static c_page *copy_page(c_machine *m, const c_page *page)
{
    c_page *copy = C_NEW(&m->arena, c_page, 1);
    *copy = page ? *page : EMPTY;
    copy->generation = m->generation;
    return copy;
}

c_page *c_store_new(c_machine *m)
{
    return copy_page(m, NULL);
}

c_cell c_store_get(const c_page *store, uint32_t cell)
{
    for (unsigned shift = TOP_SHIFT; store && shift; shift -= PAGE_BITS)
        store = store->below[(cell >> shift) % PAGE_SLOTS];
    return store ? store->cells[cell % PAGE_SLOTS] : C_UNSET;
}

void c_store_set(c_machine *m, uint32_t cell, c_cell content)
{
    if (!m->store || c_store_get(m->store, cell) == content)
        return;
    c_page **page = &m->store;
    for (unsigned shift = TOP_SHIFT;; shift -= PAGE_BITS) {
        if (!*page || (*page)->generation != m->generation)
            *page = copy_page(m, *page);
        if (shift == 0)
            break;
        page = &(*page)->below[(cell >> shift) % PAGE_SLOTS];
    }
    (*page)->cells[cell % PAGE_SLOTS] = content;
}

c_page *c_store_keep(c_machine *m)
{
    m->generation++;
    return m->store;
}

// Whether two conditions plainly never hold together, as the cases of a switch.
static bool excludes(const netlist *n, net_id a, net_id b, unsigned depth)
{
    const net_node *x = net_at(n, a), *y = net_at(n, b);
    if (x->op == NET_EQ && y->op == NET_EQ)
        return x->in[0] == y->in[0] && x->in[1] != y->in[1] && net_is_const(n, x->in[1], NULL) &&
               net_is_const(n, y->in[1], NULL);
    if (depth == 0)
        return false;
    if (x->op == NET_AND)
        return excludes(n, x->in[0], b, depth - 1) || excludes(n, x->in[1], b, depth - 1);
    if (x->op == NET_OR)
        return excludes(n, x->in[0], b, depth - 1) && excludes(n, x->in[1], b, depth - 1);
    return (y->op == NET_AND || y->op == NET_OR) && excludes(n, b, a, depth);
}

// s == 1 ? x : s == 2 ? y : x   ->   s == 2 ? y : x
static bool is_redundant(const netlist *n, net_id select, net_id then, net_id otherwise)
{
    for (unsigned i = 0; i < CHAIN_LENGTH && otherwise != then; i++) {
        const net_node *mux = net_at(n, otherwise);
        if (mux->op != NET_MUX || !excludes(n, select, mux->in[0], EXCLUSION_DEPTH))
            return false;
        otherwise = mux->in[2];
    }
    return otherwise == then;
}

c_cell c_cell_choose(c_machine *m, net_id select, c_cell then, c_cell otherwise)
{
    uint64_t known = 0;
    if (net_is_const(m->n, select, &known) || then == otherwise)
        return known ? then : otherwise;
    if (then == C_UNSET || otherwise == C_UNSET || (then ^ otherwise) & C_POINTER_CELL)
        return C_UNSET;
    if (then & C_POINTER_CELL)
        return c_pointer_cell(
            m, c_place_choose(m, select, c_pointer_place(m, then), c_pointer_place(m, otherwise)));
    if (net_width(m->n, then) != net_width(m->n, otherwise))
        return C_UNSET;
    return is_redundant(m->n, select, then, otherwise) ? otherwise
                                                       : net_mux(m->n, select, then, otherwise);
}

// A register's multiplexers belong to its module, wherever the condition comes from.
static c_cell merge_cell(c_machine *m, net_id select, uint32_t cell, c_cell then, c_cell otherwise)
{
    if (then == otherwise || (cell >= m->top && cell < C_FIRST_FLAG))
        return otherwise;
    if (cell >= C_FIRST_FLAG) {
        then = then ? then : c_bit(m, false);
        otherwise = otherwise ? otherwise : c_bit(m, false);
    }
    uint32_t scope = m->n->scope;
    m->n->scope = c_state_scope_of_cell(m, cell);
    c_cell merged = c_cell_choose(m, select, then, otherwise);
    m->n->scope = scope;
    return merged;
}

static c_page *merge_pages(c_machine *m, net_id select, c_page *then, c_page *otherwise,
                           uint32_t first, unsigned shift)
{
    if (then == otherwise || (first >= m->top && first < C_FIRST_FLAG && shift < TOP_SHIFT))
        return otherwise;
    c_spend(m, PAGE_SLOTS / 4);
    const c_page *a = then ? then : &EMPTY, *b = otherwise ? otherwise : &EMPTY;
    c_page *merged = copy_page(m, NULL);
    for (uint32_t i = 0; i < PAGE_SLOTS; i++) {
        if (shift == 0)
            merged->cells[i] = merge_cell(m, select, first + i, a->cells[i], b->cells[i]);
        else
            merged->below[i] = merge_pages(m, select, a->below[i], b->below[i],
                                           first + (i << shift), shift - PAGE_BITS);
    }
    return merged;
}

c_page *c_store_merge(c_machine *m, net_id select, c_page *then, c_page *otherwise)
{
    if (!then || !otherwise)
        return then ? then : otherwise;
    uint64_t known = 0;
    c_page *merged = net_is_const(m->n, select, &known)
                         ? (known ? then : otherwise)
                         : merge_pages(m, select, then, otherwise, 0, TOP_SHIFT);
    m->generation++;
    return merged;
}

c_value c_value_new(c_machine *m, const c_type *type)
{
    c_check_type(m, type, m->n->pos);
    c_spend(m, type->leaves / 4);
    return (c_value){type, C_UNSET,
                     c_is_aggregate(type) ? C_NEW(&m->arena, c_cell, type->leaves) : NULL};
}

c_value c_value_choose(c_machine *m, net_id select, c_value then, c_value otherwise)
{
    otherwise = c_convert(m, otherwise, then.type);
    c_value chosen = c_value_new(m, then.type);
    for (uint32_t i = 0; i < then.type->leaves; i++)
        c_leaves(&chosen)[i] =
            c_cell_choose(m, select, c_leaves(&then)[i], c_leaves(&otherwise)[i]);
    return chosen;
}
