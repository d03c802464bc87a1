#include "import/c/machine.h"

static bool is(const c_node *node, const char *text)
{
    return g_str_equal(node->text, text);
}

static c_value from_bit(c_machine *m, net_id bit, const c_type *type)
{
    return c_convert(m, (c_value){c_type_bool(), bit, NULL}, type);
}

static c_value pointer_to(c_machine *m, const c_place *place, const c_type *type)
{
    if (type->kind != C_POINTER)
        type = c_type_pointer(&m->arena, c_type_void());
    return (c_value){type, c_pointer_cell(m, place), NULL};
}

net_id c_condition(c_machine *m, const c_node *node)
{
    c_value value = c_evaluate(m, node);
    source_pos outer = c_enter(m, node);
    net_id truth = c_truth(m, value);
    c_leave(m, outer);
    return truth;
}

// Both operands of an operator that does not say which goes first.
static c_value operate(c_machine *m, const c_node *node, const char *symbol)
{
    c_order order = c_order_begin(m);
    c_value a = c_evaluate(m, node->children[0]);
    c_order_next(m, &order);
    c_value b = c_evaluate(m, node->children[1]);
    c_order_next(m, &order);
    c_order_end(m, &order);
    return c_operate(m, symbol, a, b, node->type);
}

static const c_object *object_named(c_machine *m, const c_node *name)
{
    const c_node *variable =
        name->variable ? name->variable : g_hash_table_lookup(m->unit->globals, name->text);
    if (!variable || variable->kind != AST_VARIABLE)
        c_refuse(m, m->n->pos,
                 "hardware has no function pointers; choose between calls with if or switch");
    if (variable->is_static)
        return c_constant(m, variable, m->n->pos);
    const c_object *object = g_hash_table_lookup(m->variables, variable);
    if (!object)
        c_refuse(m, m->n->pos, "%s has no value here; give it one where it is declared",
                 name->text);
    return object;
}

// In a constant's initialiser, a compound literal is a constant too.
static const c_object *literal_object(c_machine *m, const c_node *node)
{
    c_value value = c_initialiser(m, node->children[0], node->type);
    if (m->in_constant)
        return c_object_fixed(m, NULL, value);
    const c_object *object = c_object_new(m, NULL, node->type);
    c_object_set(m, object, value);
    return object;
}

static const c_place *locate(c_machine *m, const c_node *node)
{
    if (node->kind == AST_NAME)
        return c_place_whole(m, object_named(m, node));
    if (node->kind == AST_LITERAL)
        return c_place_whole(m, literal_object(m, node));
    if (node->kind == AST_INDEX)
        return c_pointee(m, operate(m, node, "+"));
    if (node->kind == AST_UNARY && is(node, "*"))
        return c_pointee(m, c_evaluate(m, node->children[0]));
    if (node->kind == AST_MEMBER) {
        const c_node *base = node->children[0];
        const c_place *whole =
            node->is_arrow ? c_pointee(m, c_evaluate(m, base)) : c_locate(m, base);
        return c_place_member(m, whole, node->value);
    }
    // A value that is no object, as in f().x, is put in a temporary.
    return c_place_whole(m, c_object_fixed(m, NULL, c_evaluate(m, node)));
}

const c_place *c_locate(c_machine *m, const c_node *node)
{
    source_pos outer = c_enter(m, node);
    const c_place *place = locate(m, node);
    c_leave(m, outer);
    return place;
}

// Only between pointers to one type, apart from const; or to and from void *, and back.
static c_value cast_pointer(c_machine *m, const c_node *node)
{
    c_value value = c_evaluate(m, node->children[0]);
    const c_type *actual = c_pointee(m, value)->type;
    const c_type *wanted = node->type->kind == C_POINTER ? node->type->element : NULL;
    if (!wanted || (actual && wanted->kind != C_VOID && !c_type_equal(actual, wanted)))
        c_refuse(m, m->n->pos,
                 "this reads an object as another type, which depends on how bytes are laid out; "
                 "use shifts and masks");
    return c_convert(m, value, node->type);
}

static c_value cast(c_machine *m, const c_node *node)
{
    const c_node *operand = node->children[0];
    if (is(node, "LValueToRValue"))
        return c_evaluate(m, operand);
    if (is(node, "ArrayToPointerDecay"))
        return pointer_to(m, c_place_first_element(m, c_locate(m, operand)), node->type);
    if (is(node, "NullToPointer"))
        return pointer_to(m, c_place_null(), node->type);
    if (is(node, "BitCast"))
        return cast_pointer(m, node);
    // (void)x says that x is unused, so it need not have a value.
    const c_node *inner = operand->kind == AST_CAST ? operand->children[0] : operand;
    if (is(node, "ToVoid") && inner->kind == AST_NAME)
        return (c_value){.type = c_type_void()};
    return c_convert(m, c_evaluate(m, operand), node->type);
}

// What an assignment gives: the value as its target now holds it.
static c_value as_stored(c_machine *m, c_value value, const c_place *place)
{
    value = c_convert(m, value, place->type);
    return place->type->declared ? c_convert(m, value, place->type->declared) : value;
}

// target = value, target op= value
static c_value assign(c_machine *m, const c_node *node)
{
    c_order order = c_order_begin(m);
    const c_place *place = c_locate(m, node->children[0]);
    c_value old = node->kind == AST_UPDATE ? c_load(m, place) : (c_value){0};
    c_order_next(m, &order);
    c_value value = c_evaluate(m, node->children[1]);
    c_order_next(m, &order);
    if (old.type)
        value = c_operate(m, node->text, old, value, node->operand_type);
    c_order_assign(m, &order, place, value);
    c_order_end(m, &order);
    return as_stored(m, value, place);
}

// ++x, x++, --x, x--
static c_value step(c_machine *m, const c_node *node)
{
    const c_place *place = c_locate(m, node->children[0]);
    c_value old = c_load(m, place);
    const c_type *plain_int = c_type_integer(32, true);
    const c_type *type = old.type->width < plain_int->width ? plain_int : old.type;
    c_value value = c_operate(m, node->text, old, c_number(m, plain_int, 1), type);
    c_assign(m, place, value);
    return node->is_postfix ? old : as_stored(m, value, place);
}

static c_value unary(c_machine *m, const c_node *node)
{
    const c_node *operand = node->children[0];
    if (is(node, "*"))
        return c_load(m, c_locate(m, node));
    if (is(node, "&"))
        return pointer_to(m, c_locate(m, operand), node->type);
    if (is(node, "!"))
        return from_bit(m, net_not(m->n, c_condition(m, operand)), node->type);
    if (is(node, "++") || is(node, "--"))
        return step(m, node);
    c_value value = c_evaluate(m, operand);
    if (is(node, "-"))
        return c_operate(m, "-", c_number(m, node->type, 0), value, node->type);
    if (is(node, "~"))
        return c_operate(m, "^", value, c_number(m, node->type, UINT64_MAX), node->type);
    if (!is(node, "+") && !is(node, "__extension__"))
        c_refuse(m, m->n->pos, "the operator %s is outside porch's C", node->text);
    return value;
}

// a && b, a || b: the side effects of b happen only if a leaves the answer open.
static c_value logical(c_machine *m, const c_node *node)
{
    net_op op = is(node, "&&") ? NET_AND : NET_OR;
    net_id a = c_condition(m, node->children[0]);
    if (c_is_bit(m, a, op == NET_OR))
        return from_bit(m, a, node->type);
    c_fork fork = c_fork_begin(m, op == NET_AND ? a : net_not(m->n, a));
    net_id b = c_condition(m, node->children[1]);
    c_fork_else(m, &fork);
    c_fork_end(m, &fork);
    return from_bit(m, net_binary(m->n, op, a, b), node->type);
}

static c_value binary(c_machine *m, const c_node *node)
{
    if (is(node, "="))
        return assign(m, node);
    if (is(node, "&&") || is(node, "||"))
        return logical(m, node);
    if (!is(node, ","))
        return operate(m, node, node->text);
    c_evaluate(m, node->children[0]);
    return c_evaluate(m, node->children[1]);
}

// condition ? then : otherwise
static c_value conditional(c_machine *m, const c_node *node)
{
    net_id condition = c_condition(m, node->children[0]);
    if (net_is_const(m->n, condition, NULL))
        return c_evaluate(m, node->children[c_is_bit(m, condition, true) ? 1 : 2]);
    c_fork fork = c_fork_begin(m, condition);
    c_value then = c_evaluate(m, node->children[1]);
    c_fork_else(m, &fork);
    c_value otherwise = c_evaluate(m, node->children[2]);
    c_fork_end(m, &fork);
    if (node->type->kind == C_VOID)
        return (c_value){.type = node->type};
    return c_value_choose(m, condition, then, otherwise);
}

static c_value size_of(c_machine *m, const c_node *node)
{
    const c_type *type = node->operand_type;
    c_check_type(m, type, m->n->pos);
    if (!type->align)
        c_refuse(m, m->n->pos, "the size of this type depends on the compiler; write the number");
    return c_number(m, node->type, is(node, "sizeof") ? type->size : type->align);
}

static c_value evaluate(c_machine *m, const c_node *node)
{
    switch (node->kind) {
    case AST_NUMBER:
        return c_number(m, node->type, node->value);
    case AST_NAME:
    case AST_MEMBER:
    case AST_INDEX:
        return c_load(m, c_locate(m, node));
    case AST_STRING:
    case AST_LIST:
    case AST_ZERO:
        return c_initialiser(m, node, node->type);
    case AST_LITERAL:
        return c_initialiser(m, node->children[0], node->type);
    case AST_CALL:
        return c_call(m, node);
    case AST_CAST:
        return cast(m, node);
    case AST_UNARY:
        return unary(m, node);
    case AST_BINARY:
        return binary(m, node);
    case AST_UPDATE:
        return assign(m, node);
    case AST_CONDITIONAL:
        return conditional(m, node);
    case AST_SIZEOF:
        return size_of(m, node);
    case AST_BLOCK_VALUE:
        return c_run_for_value(m, node->children[0]);
    default:
        c_refuse(m, m->n->pos, "this statement is out of place");
    }
}

c_value c_evaluate(c_machine *m, const c_node *node)
{
    source_pos outer = c_enter(m, node);
    c_value value = evaluate(m, node);
    c_leave(m, outer);
    return value;
}
