// Registers that choose on the same condition share one if, which restores the source's shape:
//
//   x' = reset ? 0 : x + 1          if (reset) { x <= 0; y <= 0; }
//   y' = reset ? 0 : y        -->   else x <= x + 1;
#include "export/rtl.h"

#include "netlist/build.h"

#include <string.h>

// Deeper trees stay multiplexers: tools' parsers have limits, and so have readers.
enum { MAX_NESTING = 48 };

typedef struct {
    net_id target, value;
} update;

typedef struct {
    rtl_step *step;
    GArray *then, *otherwise; // of update
} branch;

static void step_free(void *data)
{
    rtl_step *step = data;
    if (step->condition) {
        g_ptr_array_unref(step->then);
        g_ptr_array_unref(step->otherwise);
    }
    g_free(step);
}

static void branch_free(void *data)
{
    branch *b = data;
    g_array_unref(b->then);
    g_array_unref(b->otherwise);
    g_free(b);
}

static rtl_step *add_step(GPtrArray *steps, rtl_step step)
{
    rtl_step *copy = g_memdup2(&step, sizeof step);
    g_ptr_array_add(steps, copy);
    return copy;
}

static GArray *updates_new(void)
{
    return g_array_new(false, false, sizeof(update));
}

static void add_update(GArray *updates, net_id target, net_id value)
{
    if (value != target)
        g_array_append_val(updates, ((update){target, value}));
}

typedef struct {
    netlist *n;
    const bool *foldable;
    net_id bits[2]; // the constants 0 and 1
} builder;

static bool is_foldable(const builder *b, net_id id, net_op op)
{
    return net_at(b->n, id)->op == op && b->foldable[id];
}

// A choice between one bit and a constant has become a gate. It is an if again where other
// registers choose on the same condition, or where it stands in front of further choices.
static bool gate_as_choice(const builder *b, net_id id, GHashTable *conditions, net_id choice[3])
{
    const net_node *node = net_at(b->n, id);
    bool is_or = is_foldable(b, id, NET_OR);
    if (node->width != 1 || (!is_or && !is_foldable(b, id, NET_AND)))
        return false;
    for (unsigned attempt = 0; attempt < 4; attempt++) {
        net_id select = node->in[attempt % 2];
        net_id value = node->in[1 - attempt % 2];
        bool is_negated = net_at(b->n, select)->op == NET_NOT;
        choice[0] = is_negated ? net_at(b->n, select)->in[0] : select;
        choice[1] = is_or == is_negated ? value : b->bits[is_or];
        choice[2] = is_or == is_negated ? b->bits[is_or] : value;
        if (attempt < 2 ? g_hash_table_contains(conditions, GUINT_TO_POINTER(choice[0]))
                        : is_foldable(b, value, NET_MUX))
            return true;
    }
    return false;
}

static GPtrArray *build(const builder *from, const GArray *updates, unsigned nesting)
{
    g_autoptr(GHashTable) conditions = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < updates->len; i++) {
        net_id value = g_array_index(updates, update, i).value;
        if (is_foldable(from, value, NET_MUX))
            g_hash_table_add(conditions, GUINT_TO_POINTER(net_at(from->n, value)->in[0]));
    }

    GPtrArray *steps = g_ptr_array_new_with_free_func(step_free);
    g_autoptr(GHashTable) branches = g_hash_table_new_full(NULL, NULL, NULL, branch_free);
    for (unsigned i = 0; i < updates->len; i++) {
        update u = g_array_index(updates, update, i);
        net_id in[3];
        memcpy(in, net_at(from->n, u.value)->in, sizeof in);
        if (nesting == MAX_NESTING || !(is_foldable(from, u.value, NET_MUX) ||
                                        gate_as_choice(from, u.value, conditions, in))) {
            add_step(steps, (rtl_step){.target = u.target, .value = u.value});
            continue;
        }
        branch *b = g_hash_table_lookup(branches, GUINT_TO_POINTER(in[0]));
        if (!b) {
            b = g_new(branch, 1);
            *b = (branch){add_step(steps, (rtl_step){.condition = in[0]}), updates_new(),
                          updates_new()};
            g_hash_table_insert(branches, GUINT_TO_POINTER(in[0]), b);
        }
        add_update(b->then, u.target, in[1]);
        add_update(b->otherwise, u.target, in[2]);
    }

    GHashTableIter each;
    g_hash_table_iter_init(&each, branches);
    for (void *item; g_hash_table_iter_next(&each, NULL, &item);) {
        branch *b = item;
        b->step->then = build(from, b->then, nesting + 1);
        b->step->otherwise = build(from, b->otherwise, nesting + 1);
    }
    return steps;
}

GPtrArray *rtl_steps_new(netlist *n, const GPtrArray *registers, const bool *foldable)
{
    g_autoptr(GArray) updates = updates_new();
    for (unsigned i = 0; i < registers->len; i++) {
        const rtl_value *value = registers->pdata[i];
        add_update(updates, value->node, NET_REG(n, net_at(n, value->node)->value)->next);
    }
    return build(&(builder){n, foldable, {net_const(n, 1, 0), net_const(n, 1, 1)}}, updates, 0);
}
