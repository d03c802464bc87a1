#include "import/c/machine.h"

enum {
    MAX_ROUNDS = 65536,
    MAX_UNCERTAIN_ROUNDS = 1024, // in which the test depends on a signal
};

const c_object *c_declare(c_machine *m, const c_node *variable)
{
    source_pos outer = c_enter(m, variable);
    c_object *object = c_object_new(m, variable->text, variable->type);
    g_hash_table_insert(m->variables, (c_node *)variable, object);
    c_leave(m, outer);
    return object;
}

static void run_variable(c_machine *m, const c_node *variable)
{
    if (variable->is_extern)
        return;
    if (variable->is_static) {
        c_constant(m, variable, variable->pos);
        return;
    }
    // A switch declares its variables before its first case.
    const c_object *object = g_hash_table_lookup(m->variables, variable);
    if (!object || object->is_gone)
        object = c_declare(m, variable);
    if (variable->count) {
        c_object_set(m, object, c_initialiser(m, variable->children[0], variable->type));
        c_name_object(m, object);
    }
}

static void run_block(c_machine *m, const c_node *block)
{
    unsigned objects = m->objects->len;
    for (uint32_t i = 0; i < block->count; i++)
        c_run(m, block->children[i]);
    c_name_objects(m, objects);
    c_objects_release(m, objects);
}

c_value c_run_for_value(c_machine *m, const c_node *block)
{
    unsigned objects = m->objects->len, exits = m->exits->len;
    c_value value = {.type = c_type_void()};
    for (uint32_t i = 0; i < block->count; i++) {
        const c_node *child = block->children[i];
        if (i + 1 == block->count && child->kind < AST_BLOCK)
            value = c_evaluate(m, child);
        else
            c_run(m, child);
        if (m->exits->len > exits)
            c_refuse(m, child->pos, "this jumps out of an expression; make it a statement");
    }
    c_objects_release(m, objects);
    return value;
}

// if ( condition ) then [ else otherwise ]
static void run_if(c_machine *m, const c_node *node)
{
    net_id condition = c_condition(m, node->children[0]);
    const c_node *then = node->children[1];
    const c_node *otherwise = node->count > 2 ? node->children[2] : NULL;
    if (net_is_const(m->n, condition, NULL)) {
        c_run(m, c_is_bit(m, condition, true) ? then : otherwise);
        return;
    }
    c_fork fork = c_fork_begin(m, condition);
    c_run(m, then);
    c_fork_else(m, &fork);
    c_run(m, otherwise);
    c_fork_end(m, &fork);
}

// A loop is unrolled until no path is left in it. A failed test is one more way to break out.
static void run_loop(c_machine *m, const c_node *test, const c_node *step, const c_node *body,
                     bool tests_first)
{
    unsigned objects = m->objects->len, exits = m->exits->len, uncertain = 0;
    m->loops++;
    for (unsigned round = 0; m->store; round++) {
        if (test && (tests_first || round > 0)) {
            net_id holds = c_condition(m, test);
            uncertain += !net_is_const(m->n, holds, NULL);
            c_exit_if(m, EXIT_BREAK, net_not(m->n, holds));
        }
        unsigned before = m->exits->len;
        if (m->store && (round == MAX_ROUNDS || uncertain > MAX_UNCERTAIN_ROUNDS))
            c_refuse(
                m, m->n->pos,
                "this loop has not ended after %u rounds, and all of them happen in one clock; "
                "give it a constant bound, or keep a counter in the state and do a round a "
                "clock",
                round);
        c_run(m, body);
        c_exits_join(m, before, EXIT_CONTINUE);
        c_run(m, step);
        c_objects_release(m, objects);
    }
    m->loops--;
    c_exits_join(m, exits, EXIT_BREAK);
}

// for ( start ; condition ; step ) body
static void run_for(c_machine *m, const c_node *node)
{
    unsigned objects = m->objects->len;
    m->loops++;
    c_run(m, node->children[0]);
    m->loops--;
    run_loop(m, node->children[1], node->children[2], node->children[3], true);
    c_objects_release(m, objects);
}

static void run_return(c_machine *m, const c_node *node)
{
    if (!m->frame)
        c_refuse(m, node->pos, "this return is outside any function");
    if (node->count)
        c_object_set(m, m->frame->result, c_evaluate(m, node->children[0]));
    c_name_objects(m, m->frame->first_object);
    c_exit_if(m, EXIT_RETURN, c_bit(m, true));
}

void c_run(c_machine *m, const c_node *statement)
{
    if (!statement || !m->store)
        return;
    source_pos outer = c_enter(m, statement);
    switch (statement->kind) {
    case AST_BLOCK:
        run_block(m, statement);
        break;
    case AST_DECLARATION:
        for (uint32_t i = 0; i < statement->count; i++)
            c_run(m, statement->children[i]);
        break;
    case AST_VARIABLE:
        run_variable(m, statement);
        break;
    case AST_IF:
        run_if(m, statement);
        break;
    case AST_SWITCH:
        c_run_switch(m, statement);
        break;
    case AST_FOR:
        run_for(m, statement);
        break;
    case AST_DO:
        run_loop(m, statement->children[1], NULL, statement->children[0], false);
        break;
    case AST_BREAK:
    case AST_CONTINUE:
        c_exit_if(m, statement->kind == AST_BREAK ? EXIT_BREAK : EXIT_CONTINUE, c_bit(m, true));
        break;
    case AST_RETURN:
        run_return(m, statement);
        break;
    default:
        c_evaluate(m, statement);
    }
    c_leave(m, outer);
}
