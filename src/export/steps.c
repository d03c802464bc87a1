// Registers that choose on the same condition share one if, which restores the source's shape:
//
//   x' = reset ? 0 : x + 1          if (reset) { x <= 0; y <= 0; }
//   y' = reset ? 0 : y        -->   else x <= x + 1;
#include "export/rtl.h"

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

static GPtrArray *build(const netlist *n, const GArray *updates, const bool *foldable,
                        unsigned nesting)
{
    GPtrArray *steps = g_ptr_array_new_with_free_func(step_free);
    g_autoptr(GHashTable) branches = g_hash_table_new_full(NULL, NULL, NULL, branch_free);
    for (unsigned i = 0; i < updates->len; i++) {
        update u = g_array_index(updates, update, i);
        if (!foldable[u.value] || nesting == MAX_NESTING) {
            add_step(steps, (rtl_step){.target = u.target, .value = u.value});
            continue;
        }
        const net_id *in = net_at(n, u.value)->in;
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
        b->step->then = build(n, b->then, foldable, nesting + 1);
        b->step->otherwise = build(n, b->otherwise, foldable, nesting + 1);
    }
    return steps;
}

GPtrArray *rtl_steps_new(const netlist *n, const GPtrArray *registers, const bool *foldable)
{
    g_autoptr(GArray) updates = updates_new();
    for (unsigned i = 0; i < registers->len; i++) {
        const rtl_value *value = registers->pdata[i];
        add_update(updates, value->node, NET_REG(n, net_at(n, value->node)->value)->next);
    }
    return build(n, updates, foldable, 0);
}
