#include "import/c/machine.h"

#define EXIT(m, i) (&g_array_index((m)->exits, c_exit, i))

c_fork c_fork_begin(c_machine *m, net_id condition)
{
    return (c_fork){.condition = condition,
                    .before = c_store_keep(m),
                    .exits = m->exits->len,
                    .objects = m->objects->len};
}

void c_fork_else(c_machine *m, c_fork *fork)
{
    c_objects_release(m, fork->objects);
    c_exits_guard(m, fork->exits, fork->condition);
    fork->then = c_store_keep(m);
    fork->exits = m->exits->len;
    m->store = fork->before;
}

void c_fork_end(c_machine *m, c_fork *fork)
{
    c_objects_release(m, fork->objects);
    // If the first side always leaves, its exits already take priority over the second's.
    c_exits_guard(m, fork->exits, fork->then ? net_not(m->n, fork->condition) : c_bit(m, true));
    m->store = c_store_merge(m, fork->condition, fork->then, m->store);
}

void c_exit_if(c_machine *m, c_exit_kind kind, net_id guard)
{
    if (!m->store || c_is_bit(m, guard, false))
        return;
    c_exit exit = {kind, guard, c_store_keep(m), m->n->pos};
    g_array_append_val(m->exits, exit);
    if (c_is_bit(m, guard, true))
        m->store = NULL;
}

// The multiplexers get the position of the innermost statement that decided on the exit.
static c_page *merge_exit(c_machine *m, const c_exit *exit, c_page *otherwise)
{
    source_pos outer = m->n->pos;
    m->n->pos = exit->pos;
    c_page *merged = c_store_merge(m, exit->guard, exit->store, otherwise);
    m->n->pos = outer;
    return merged;
}

// Where every path has left, the last exit needs no guard, and those of its kind before it fold in.
//   if (a) return x; else return y;   ->   return a ? x : y;
static void fold_last_exits(c_machine *m, unsigned first)
{
    c_exit last = *EXIT(m, m->exits->len - 1);
    unsigned at = m->exits->len - 1;
    for (; at > first && EXIT(m, at - 1)->kind == last.kind; at--)
        last.store = merge_exit(m, EXIT(m, at - 1), last.store);
    last.guard = c_bit(m, true);
    *EXIT(m, at) = last;
    g_array_set_size(m->exits, at + 1);
}

void c_exits_guard(c_machine *m, unsigned first, net_id condition)
{
    if (!m->store && m->exits->len > first)
        fold_last_exits(m, first);
    c_spend(m, m->exits->len - first);
    for (unsigned i = first; i < m->exits->len; i++) {
        if (c_is_bit(m, EXIT(m, i)->guard, true))
            EXIT(m, i)->pos = m->n->pos;
        EXIT(m, i)->guard = net_and(m->n, condition, EXIT(m, i)->guard);
    }
}

void c_exits_join(c_machine *m, unsigned first, c_exit_kind kind)
{
    unsigned others = first;
    for (unsigned i = m->exits->len; i-- > first;) {
        if (EXIT(m, i)->kind == kind)
            m->store = merge_exit(m, EXIT(m, i), m->store);
        else
            others = MAX(others, i + 1);
    }

    // The exits that go further lose their priority over these, so their guards must say it.
    net_id none_taken = c_bit(m, true);
    unsigned kept = first;
    for (unsigned i = first; i < others; i++) {
        c_exit exit = *EXIT(m, i);
        if (exit.kind == kind) {
            none_taken = net_and(m->n, none_taken, net_not(m->n, exit.guard));
        } else {
            exit.guard = net_and(m->n, none_taken, exit.guard);
            *EXIT(m, kept++) = exit;
        }
    }
    g_array_set_size(m->exits, kept);
}
