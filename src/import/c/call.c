#include "import/c/state.h"

// The function that a call names, without the conversion to a pointer.
static const char *callee_name(c_machine *m, const c_node *call)
{
    const c_node *callee = call->children[0];
    while (callee->kind == AST_CAST)
        callee = callee->children[0];
    const c_node *global = g_hash_table_lookup(m->unit->globals, callee->text);
    if (callee->kind != AST_NAME || callee->variable || (global && global->kind != AST_FUNCTION))
        c_refuse(m, call->pos,
                 "hardware has no function pointers; choose between calls with if or switch");
    return callee->text;
}

static _Noreturn void refuse_missing(c_machine *m, const char *name)
{
    static const char *const heap[] = {"malloc", "calloc", "realloc", "free", "alloca", NULL};
    static const char *const bytes[] = {"memset", "memcpy", "memmove", "memcmp", NULL};
    if (g_strv_contains(heap, name))
        c_refuse(m, m->n->pos, "hardware has no heap; put an array of fixed size in the state");
    if (g_strv_contains(bytes, name))
        c_refuse(m, m->n->pos,
                 "%s works on bytes, which hardware does not have; assign the struct, as in *r = "
                 "(T){0}, or loop over the array",
                 name);
    c_refuse(m, m->n->pos,
             "%s has no body here, and hardware has no library to call; define it in the design "
             "or one of its headers, or put the call under #ifndef __PORCH__",
             name);
}

static void check_callable(c_machine *m, const c_node *function, uint32_t arguments)
{
    if (function->count - 1 != arguments)
        c_refuse(m, m->n->pos,
                 "%s is given %u arguments for %u parameters; give it a fixed list of them",
                 function->text, arguments, function->count - 1);
    for (const c_frame *frame = m->frame; frame; frame = frame->caller) {
        if (frame->function == function)
            c_refuse(m, m->n->pos,
                     "hardware has no stack for recursion, and %s is already running; use a loop "
                     "with constant bounds",
                     function->text);
    }
}

c_value c_call(c_machine *m, const c_node *call)
{
    const char *name = callee_name(m, call);
    const c_node *function = g_hash_table_lookup(m->unit->globals, name);
    // An assertion checks the native build, and is no part of the hardware.
    if (!function && g_str_equal(name, "__assert_fail"))
        return (c_value){.type = c_type_void()};
    if (!function)
        refuse_missing(m, name);
    check_callable(m, function, call->count - 1);

    c_value *arguments = C_NEW(&m->arena, c_value, call->count);
    c_order order = c_order_begin(m);
    for (uint32_t i = 1; i < call->count; i++) {
        arguments[i - 1] = c_evaluate(m, call->children[i]);
        c_order_next(m, &order);
    }
    c_order_end(m, &order);

    c_visit visit;
    bool owns_scope = c_state_enter(m, call, arguments, &visit);
    c_value result = c_invoke(m, function, arguments, call->type, owns_scope);
    c_state_leave(m, &visit);
    return result;
}

c_value c_invoke(c_machine *m, const c_node *function, const c_value *arguments,
                 const c_type *result, bool owns_scope)
{
    const c_node *body = function->children[function->count - 1];
    bool was_in_library = m->in_library;
    m->in_library = !owns_scope && function->pos.file && m->unit->library &&
                    g_str_has_prefix(function->pos.file, m->unit->library);
    source_pos outer = c_enter(m, function);
    unsigned objects = m->objects->len, exits = m->exits->len;
    c_frame frame = {function, m->frame, c_object_new(m, "result", result), objects + 1,
                     owns_scope};
    m->frame = &frame;
    m->calls++;
    for (uint32_t i = 0; i + 1 < function->count; i++) {
        const c_object *parameter = c_declare(m, function->children[i]);
        c_object_set(m, parameter, arguments[i]);
        c_name_object(m, parameter);
    }

    c_run(m, body);
    if (m->store && result->kind != C_VOID)
        c_refuse(m, body->end,
                 "%s can reach its end without returning a value; add a return, or a default to "
                 "its switch",
                 function->text);
    c_objects_release(m, frame.first_object);
    c_exits_join(m, exits, EXIT_RETURN);
    c_name_object(m, frame.result);
    c_value value = c_object_get(m, frame.result);
    if (!c_is_aggregate(result) && result->leaves && value.cell == C_UNSET)
        c_refuse(m, function->pos, "%s can return without a value; give each return one",
                 function->text);
    c_objects_release(m, objects);
    m->calls--;
    m->frame = frame.caller;
    m->in_library = was_in_library;
    c_leave(m, outer);
    return value;
}
