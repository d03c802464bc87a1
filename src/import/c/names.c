// Parameters, locals and results become named signals. Those of the function that runs a module
// have their own names; those of a call inlined into it are FUNCTION.NAME.
#include "import/c/state.h"

enum { MAX_NAMED_LEAVES = 256 };

// A loop or an inlined call would give many names to what needs none.
static bool is_worth_a_name(const c_machine *m, c_cell cell)
{
    if (cell == C_UNSET || cell & C_POINTER_CELL)
        return false;
    const net_node *node = net_at(m->n, cell);
    if (node->op == NET_ZEXT || node->op == NET_SEXT)
        node = net_at(m->n, node->in[0]);
    bool has_name = node->op == NET_CONST || node->op == NET_INPUT || node->op == NET_REGISTER;
    return !has_name || (m->frame->owns_scope && m->loops == 0);
}

void c_name_object(c_machine *m, const c_object *object)
{
    if (m->state->is_survey || !m->frame || !object->name ||
        object->type->leaves > MAX_NAMED_LEAVES)
        return;
    for (uint32_t i = 0; i < object->type->leaves; i++) {
        c_cell cell = c_store_get(m->store, object->first + i);
        if (!is_worth_a_name(m, cell))
            continue;
        g_string_truncate(m->text, 0);
        if (!m->frame->owns_scope)
            g_string_printf(m->text, "%s.", m->frame->function->text);
        c_leaf leaf = c_type_leaf(object->type, i, g_string_append(m->text, object->name));

        // `named` holds the node that each name of each scope was given last.
        char *key = g_strdup_printf("%u %s", m->n->scope, m->text->str);
        bool is_new = GPOINTER_TO_UINT(g_hash_table_lookup(m->named, key)) != cell;
        g_hash_table_insert(m->named, key, GUINT_TO_POINTER(cell));
        if (is_new) {
            net_signal *signal = net_add_signal(m->n, m->text->str, cell);
            signal->is_signed = leaf.type->is_signed;
            signal->pos = object->pos;
        }
    }
}

void c_name_objects(c_machine *m, unsigned first)
{
    for (unsigned i = first; m->store && i < m->objects->len; i++)
        c_name_object(m, m->objects->pdata[i]);
}
