// C's conversions and arithmetic. clang has already written out the promotions as casts.
#include "import/c/machine.h"

static net_id scalar(c_machine *m, c_value value)
{
    if (!c_is_integer(value.type) || value.cell == C_UNSET)
        c_refuse(m, m->n->pos,
                 "a pointer has no address in hardware, so it is not a number; use an index");
    return value.cell;
}

const c_place *c_pointee(c_machine *m, c_value pointer)
{
    if (pointer.type->kind != C_POINTER || pointer.cell == C_UNSET)
        c_refuse(m, m->n->pos,
                 "hardware has no addresses, so a number cannot be a pointer; use an index");
    return c_pointer_place(m, pointer.cell);
}

c_value c_number(c_machine *m, const c_type *type, uint64_t number)
{
    c_value value = {c_type_integer(64, false), net_const(m->n, 64, number), NULL};
    return c_convert(m, value, type);
}

net_id c_truth(c_machine *m, c_value value)
{
    if (value.type->kind == C_POINTER)
        return net_not(m->n, c_places_equal(m, c_pointee(m, value), c_place_null()));
    return net_nonzero(m->n, scalar(m, value));
}

c_value c_convert(c_machine *m, c_value value, const c_type *type)
{
    c_check_type(m, type, m->n->pos);
    if (type->kind == C_VOID)
        return (c_value){.type = type};
    if (type->kind == C_BOOL)
        return (c_value){type, c_truth(m, value), NULL};
    if (type->kind == C_INTEGER)
        return (c_value){
            type, net_resize(m->n, scalar(m, value), type->width, value.type->is_signed), NULL};
    if (type->kind == C_POINTER)
        c_pointee(m, value);
    else if (!c_type_equal(value.type, type))
        c_refuse(m, m->n->pos, "this value is used as another type; use its own");
    value.type = type;
    return value;
}

// An index too large for its bits stays out of range.
net_id c_as_index(c_machine *m, c_value value)
{
    netlist *n = m->n;
    net_id whole = scalar(m, value);
    net_id index = net_resize(n, whole, C_INDEX_WIDTH, value.type->is_signed);
    if (value.type->width <= C_INDEX_WIDTH || c_at_most(m, whole) <= UINT32_MAX)
        return index;
    net_id fits = net_binary(n, NET_EQ, net_resize(n, index, value.type->width, true), whole);
    return net_mux(n, fits, index, net_const(n, C_INDEX_WIDTH, INT32_MAX));
}

// A constant at or above all that the other side can be is never less, which ends a loop such as
// for (i = 0; i < in.count; i++).
static net_id is_less(c_machine *m, net_id a, net_id b, bool is_signed)
{
    uint64_t value = 0, sign = (uint64_t)is_signed << (net_width(m->n, a) - 1);
    if (net_is_const(m->n, a, &value) && !(value & sign) && value >= c_at_most(m, b))
        return c_bit(m, false);
    if (net_is_const(m->n, b, &value) && !(value & sign) && value > c_at_most(m, a))
        return c_bit(m, true);
    return net_binary(m->n, is_signed ? NET_SLT : NET_ULT, a, b);
}

// == != < > <= >=
static net_id compare(c_machine *m, const char *symbol, c_value a, c_value b)
{
    bool tests_equality = *symbol == '=' || *symbol == '!';
    if (a.type->kind == C_POINTER && tests_equality) {
        net_id equal = c_places_equal(m, c_pointee(m, a), c_pointee(m, b));
        return *symbol == '=' ? equal : net_not(m->n, equal);
    }
    if (a.type->kind == C_POINTER) {
        const c_type *type = c_type_integer(C_INDEX_WIDTH, true);
        c_value distance = {type, c_places_distance(m, c_pointee(m, a), c_pointee(m, b)), NULL};
        return compare(m, symbol, distance, c_number(m, type, 0));
    }
    net_id left = scalar(m, a), right = c_convert(m, b, a.type).cell;
    bool or_equal = symbol[1] == '=', swaps = (*symbol == '>') != or_equal;
    net_id result = tests_equality
                        ? net_binary(m->n, NET_EQ, left, right)
                        : is_less(m, swaps ? right : left, swaps ? left : right, a.type->is_signed);
    return or_equal && *symbol != '=' ? net_not(m->n, result) : result;
}

// pointer + n, n + pointer, pointer - n, pointer - pointer
static c_value operate_on_pointer(c_machine *m, char symbol, c_value a, c_value b,
                                  const c_type *type)
{
    if (a.type->kind != C_POINTER)
        return operate_on_pointer(m, symbol, b, a, type);
    if (b.type->kind == C_POINTER) {
        net_id distance = c_places_distance(m, c_pointee(m, a), c_pointee(m, b));
        return c_convert(m, (c_value){c_type_integer(C_INDEX_WIDTH, true), distance, NULL}, type);
    }
    net_id elements = c_as_index(m, b);
    if (symbol == '-')
        elements = net_binary(m->n, NET_SUB, net_const(m->n, C_INDEX_WIDTH, 0), elements);
    a.cell = c_pointer_cell(m, c_place_advance(m, c_pointee(m, a), elements));
    return a;
}

c_value c_operate(c_machine *m, const char *symbol, c_value a, c_value b, const c_type *type)
{
    static const struct {
        char symbol;
        net_op plain, with_sign;
    } operators[] = {
        {'+', NET_ADD, NET_ADD},   {'-', NET_SUB, NET_SUB},   {'*', NET_MUL, NET_MUL},
        {'/', NET_UDIV, NET_SDIV}, {'%', NET_UREM, NET_SREM}, {'&', NET_AND, NET_AND},
        {'|', NET_OR, NET_OR},     {'^', NET_XOR, NET_XOR},   {'<', NET_SHL, NET_SHL},
        {'>', NET_LSHR, NET_ASHR},
    };
    bool shifts = (*symbol == '<' || *symbol == '>') && symbol[1] == *symbol;
    if (!shifts && (*symbol == '<' || *symbol == '>' || *symbol == '=' || *symbol == '!'))
        return c_convert(m, (c_value){c_type_bool(), compare(m, symbol, a, b), NULL}, type);
    if (a.type->kind == C_POINTER || b.type->kind == C_POINTER)
        return operate_on_pointer(m, *symbol, a, b, type);

    net_id left = scalar(m, c_convert(m, a, type));
    net_id right = scalar(m, shifts ? b : c_convert(m, b, type));
    // Without a sign to keep, dividing by a power of two is only wires.
    uint64_t largest = net_mask(type->width) >> 1;
    bool has_sign = type->is_signed &&
                    (c_at_most(m, left) > largest || (!shifts && c_at_most(m, right) > largest));
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++) {
        net_op op = has_sign ? operators[i].with_sign : operators[i].plain;
        if (operators[i].symbol == *symbol)
            return (c_value){type, net_binary(m->n, op, left, right), NULL};
    }
    c_refuse(m, m->n->pos, "the operator %s is outside porch's C", symbol);
}
