// No pointer reaches the netlist. The machine knows what each points at, up to array indices and
// choices between places, and only those become logic.
#include "import/c/machine.h"

enum { MAX_CHOICE_DEPTH = 256 };

static c_object *new_object(c_machine *m, const char *name, const c_type *type)
{
    c_check_type(m, type, m->n->pos);
    c_object *object = C_NEW(&m->arena, c_object, 1);
    *object = (c_object){.name = name, .type = type, .pos = m->n->pos};
    return object;
}

c_object *c_object_new(c_machine *m, const char *name, const c_type *type)
{
    c_object *object = new_object(m, name, type);
    bool is_state = m->objects->len == 0;
    if ((!is_state && type->leaves > C_MAX_LOCAL_LEAVES) || m->top + type->leaves > C_FIRST_FLAG)
        c_refuse(m, m->n->pos,
                 "this variable holds more than 65,536 values, the limit outside the state; pass a "
                 "pointer, or make a table static const");
    object->first = m->top;
    m->top += type->leaves;
    g_ptr_array_add(m->objects, object);
    c_spend(m, type->leaves / 4);
    for (uint32_t i = 0; !is_state && i < type->leaves; i++)
        c_store_set(m, object->first + i, C_UNSET);
    return object;
}

c_object *c_object_fixed(c_machine *m, const char *name, c_value value)
{
    c_object *object = new_object(m, name, value.type);
    if (!c_is_aggregate(value.type)) {
        value.cells = C_NEW(&m->arena, c_cell, 1);
        value.cells[0] = value.cell;
    }
    object->fixed = value.cells;
    return object;
}

void c_objects_release(c_machine *m, unsigned count)
{
    while (m->objects->len > count) {
        c_object *object = g_ptr_array_steal_index(m->objects, m->objects->len - 1);
        object->is_gone = true;
        m->top = object->first;
    }
}

const c_place *c_place_null(void)
{
    static const c_place null = {.kind = PLACE_NULL};
    return &null;
}

static const c_place *new_place(c_machine *m, c_place like)
{
    c_spend(m, 1);
    c_place *place = C_NEW(&m->arena, c_place, 1);
    *place = like;
    return place;
}

const c_place *c_place_whole(c_machine *m, const c_object *object)
{
    return new_place(m, (c_place){.kind = PLACE_OBJECT, .type = object->type, .object = object});
}

static const c_place *element(c_machine *m, const c_place *array, net_id index)
{
    return new_place(m, (c_place){.kind = PLACE_ELEMENT,
                                  .type = array->type->element,
                                  .parent = array,
                                  .index = index});
}

static bool is_same(const c_place *a, const c_place *b)
{
    if (a == b)
        return true;
    if (a->kind != b->kind || a->kind == PLACE_CHOICE || a->type != b->type)
        return false;
    return a->object == b->object && a->leaf == b->leaf && a->index == b->index &&
           (!a->parent || is_same(a->parent, b->parent));
}

// c ? &a[i] : &a[j]   ->   &a[c ? i : j]
const c_place *c_place_choose(c_machine *m, net_id select, const c_place *then,
                              const c_place *otherwise)
{
    if (is_same(then, otherwise))
        return then;
    if (then->kind == PLACE_ELEMENT && otherwise->kind == PLACE_ELEMENT &&
        is_same(then->parent, otherwise->parent))
        return element(m, then->parent, net_mux(m->n, select, then->index, otherwise->index));
    if (then->type && otherwise->type && !c_type_equal(then->type, otherwise->type))
        c_refuse(m, m->n->pos,
                 "this pointer can point at objects of different types; use one "
                 "pointer for each type");
    unsigned depth = MAX(then->depth, otherwise->depth) + 1;
    if (depth > MAX_CHOICE_DEPTH)
        c_refuse(m, m->n->pos,
                 "this pointer is chosen more than %d times over, the limit; use an index",
                 MAX_CHOICE_DEPTH);
    return new_place(m, (c_place){.kind = PLACE_CHOICE,
                                  .type = then->type ? then->type : otherwise->type,
                                  .parent = then,
                                  .other = otherwise,
                                  .index = select,
                                  .depth = depth});
}

const c_place *c_place_member(c_machine *m, const c_place *place, uint64_t field)
{
    if (place->kind == PLACE_NULL)
        return place;
    if (place->kind == PLACE_CHOICE)
        return c_place_choose(m, place->index, c_place_member(m, place->parent, field),
                              c_place_member(m, place->other, field));
    if (place->type->kind != C_STRUCT || field >= place->type->count)
        c_refuse(m, m->n->pos, "this is not a struct with that field; use its own type");
    const c_field *f = &place->type->fields[field];
    return new_place(
        m, (c_place){.kind = PLACE_MEMBER, .type = f->type, .parent = place, .leaf = f->leaf});
}

const c_place *c_place_first_element(c_machine *m, const c_place *array)
{
    if (array->kind == PLACE_NULL)
        return array;
    if (array->kind == PLACE_CHOICE)
        return c_place_choose(m, array->index, c_place_first_element(m, array->parent),
                              c_place_first_element(m, array->other));
    if (array->type->kind != C_ARRAY)
        c_refuse(m, m->n->pos, "this is not an array; use its own type");
    return element(m, array, net_const(m->n, C_INDEX_WIDTH, 0));
}

const c_place *c_place_advance(c_machine *m, const c_place *place, net_id elements)
{
    if (place->kind == PLACE_NULL || c_is_bit(m, elements, false))
        return place;
    if (place->kind == PLACE_CHOICE)
        return c_place_choose(m, place->index, c_place_advance(m, place->parent, elements),
                              c_place_advance(m, place->other, elements));
    if (place->kind != PLACE_ELEMENT)
        c_refuse(m, m->n->pos,
                 "this pointer is to a single object, so it cannot be indexed; make it an array");
    return element(m, place->parent, net_binary(m->n, NET_ADD, place->index, elements));
}

c_address c_place_address(c_machine *m, const c_place *place)
{
    if (place->kind == PLACE_NULL || place->kind == PLACE_CHOICE)
        return (c_address){0};
    if (place->kind == PLACE_OBJECT) {
        if (place->object->is_gone)
            c_refuse(m, m->n->pos,
                     "this points at %s, whose block has ended; declare it further out",
                     place->object->name ? place->object->name : "a temporary");
        return (c_address){.object = place->object};
    }
    c_address address = c_place_address(m, place->parent);
    uint64_t index = 0;
    if (place->kind == PLACE_MEMBER) {
        address.leaf += place->leaf;
    } else if (net_is_const(m->n, place->index, &index)) {
        if (index >= place->parent->type->count)
            return (c_address){0};
        address.leaf += (uint32_t)index * place->type->leaves;
    } else if (address.count < C_MAX_INDICES) {
        address.indices[address.count++] =
            (struct c_index){place->index, place->type->leaves, place->parent->type->count};
    } else {
        c_refuse(m, m->n->pos, "this has more than %d variable indices, the limit; combine them",
                 C_MAX_INDICES);
    }
    return address;
}

uint32_t c_address_reach(const c_address *address)
{
    uint32_t reach = 0;
    for (unsigned i = 0; i < address->count; i++)
        reach += (address->indices[i].limit - 1) * address->indices[i].stride;
    return reach;
}

net_id c_places_equal(c_machine *m, const c_place *a, const c_place *b)
{
    c_spend(m, 1);
    if (a->kind == PLACE_CHOICE) {
        net_id then = c_places_equal(m, a->parent, b);
        return net_mux(m->n, a->index, then, c_places_equal(m, a->other, b));
    }
    if (b->kind == PLACE_CHOICE)
        return c_places_equal(m, b, a);
    if (a->kind != b->kind || a->object != b->object || a->leaf != b->leaf)
        return c_bit(m, false);
    if (!a->parent)
        return c_bit(m, true);
    net_id same_parent = c_places_equal(m, a->parent, b->parent);
    return a->kind == PLACE_MEMBER
               ? same_parent
               : net_and(m->n, same_parent, net_binary(m->n, NET_EQ, a->index, b->index));
}

net_id c_places_distance(c_machine *m, const c_place *a, const c_place *b)
{
    if (a->kind != PLACE_ELEMENT || b->kind != PLACE_ELEMENT || !is_same(a->parent, b->parent))
        c_refuse(m, m->n->pos,
                 "these pointers are not into the same array; compare indices instead");
    return net_binary(m->n, NET_SUB, a->index, b->index);
}

// The machine makes the null pointer first, so that all null pointers are one cell.
c_cell c_pointer_cell(c_machine *m, const c_place *place)
{
    if (place->kind == PLACE_NULL && m->pointers->len)
        return C_POINTER_CELL;
    g_ptr_array_add(m->pointers, (c_place *)place);
    return C_POINTER_CELL | (m->pointers->len - 1);
}

const c_place *c_pointer_place(const c_machine *m, c_cell cell)
{
    return m->pointers->pdata[cell & ~(c_cell)C_POINTER_CELL];
}
