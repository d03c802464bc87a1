// Loads and stores. A variable index selects among cells with multiplexers, unless the array is a
// RAM or a table of constants. Out of range, a load gives zero and a store is dropped.
#include "import/c/state.h"

static c_cell leaf_of(c_machine *m, const c_object *object, uint32_t leaf)
{
    if (object->words)
        return net_const(m->n, object->type->element->width, object->words[leaf]);
    return object->fixed ? object->fixed[leaf] : c_store_get(m->store, object->first + leaf);
}

static uint32_t reachable(const c_machine *m, struct c_index index)
{
    return (uint32_t)MIN(index.limit - 1, c_at_most(m, index.node)) + 1;
}

static c_cell select_leaf(c_machine *m, const c_address *address, unsigned level, uint32_t leaf);

// A tree over the index's low `bits`, among the elements from `first` on.
static c_cell select_element(c_machine *m, const c_address *address, unsigned level, uint32_t leaf,
                             uint32_t first, unsigned bits)
{
    struct c_index index = address->indices[level];
    if (bits == 0)
        return select_leaf(m, address, level + 1, leaf + first * index.stride);
    uint32_t middle = first + (1U << (bits - 1));
    c_cell low = select_element(m, address, level, leaf, first, bits - 1);
    if (middle >= reachable(m, index))
        return low;
    c_cell high = select_element(m, address, level, leaf, middle, bits - 1);
    return c_cell_choose(m, net_slice(m->n, index.node, bits - 1, 1), high, low);
}

static c_cell select_leaf(c_machine *m, const c_address *address, unsigned level, uint32_t leaf)
{
    c_spend(m, 1);
    if (level == address->count)
        return leaf_of(m, address->object, leaf);
    struct c_index index = address->indices[level];
    c_cell found = select_element(m, address, level, leaf, 0, net_bits(index.limit - 1));
    c_cell zero = c_zero(m, c_type_leaf(address->object->type, leaf, NULL).type).cell;
    return c_cell_choose(m, c_index_in_range(m, index), found, zero);
}

static c_cell load_leaf(c_machine *m, const c_address *address, uint32_t offset)
{
    const c_column *column = c_state_note(m, address, offset, false);
    if (column && column->is_ram)
        return c_ram_read(m, address, offset);
    net_id from_rom = address->count ? c_rom_read(m, address, offset) : C_UNSET;
    return from_rom ? from_rom : select_leaf(m, address, 0, address->leaf + offset);
}

static c_value load(c_machine *m, const c_place *place, const c_type *type)
{
    if (place->kind == PLACE_CHOICE) {
        c_value then = load(m, place->parent, type);
        return c_value_choose(m, place->index, then, load(m, place->other, type));
    }
    c_address address = c_place_address(m, place);
    if (!address.object)
        return c_zero(m, type);
    c_order_note(m, &address, type->leaves, false);
    c_value value = c_value_new(m, type);
    for (uint32_t i = 0; i < type->leaves; i++)
        c_leaves(&value)[i] = load_leaf(m, &address, i);
    return value;
}

static void check_not_null(c_machine *m, const c_place *place)
{
    if (place->kind == PLACE_NULL)
        c_refuse(m, m->n->pos, "this pointer is always null here; point it at an object");
}

c_value c_load(c_machine *m, const c_place *place)
{
    check_not_null(m, place);
    c_value value = load(m, place, place->type);
    if (!c_is_aggregate(value.type) && value.cell == C_UNSET)
        c_refuse(m, m->n->pos,
                 "this may be read before it has a value, and hardware would need a latch; give "
                 "it one where it is declared");
    return value.type->declared ? c_convert(m, value, value.type->declared) : value;
}

// Stores to each element that the indices from `level` on can name, if `chosen` and they do.
static void store_leaf(c_machine *m, const c_address *address, unsigned level, uint32_t cell,
                       net_id chosen, c_cell content)
{
    c_spend(m, 1);
    if (level == address->count) {
        c_store_set(m, cell, c_cell_choose(m, chosen, content, c_store_get(m->store, cell)));
        return;
    }
    struct c_index index = address->indices[level];
    for (uint32_t i = 0, count = reachable(m, index); i < count; i++)
        store_leaf(m, address, level + 1, cell + i * index.stride,
                   net_and(m->n, chosen, net_equals(m->n, index.node, i)), content);
}

static void assign(c_machine *m, const c_place *place, c_value value)
{
    if (place->kind == PLACE_CHOICE) {
        c_fork fork = c_fork_begin(m, place->index);
        assign(m, place->parent, value);
        c_fork_else(m, &fork);
        assign(m, place->other, value);
        c_fork_end(m, &fork);
        return;
    }
    c_address address = c_place_address(m, place);
    if (!address.object)
        return;
    if (address.object->fixed || address.object->words)
        c_refuse(m, m->n->pos, "this changes a constant; keep what changes in the state struct");
    c_order_note(m, &address, value.type->leaves, true);
    for (uint32_t i = 0; i < value.type->leaves; i++) {
        c_cell content = c_leaves(&value)[i];
        const c_column *column = c_state_note(m, &address, i, true);
        if (column && content == C_UNSET)
            c_refuse(m, m->n->pos,
                     "this stores a struct whose fields may not all have a value; give it an "
                     "initialiser such as {0}");
        if (column && column->is_ram)
            c_ram_write(m, &address, i, content);
        else
            store_leaf(m, &address, 0, address.object->first + address.leaf + i, c_bit(m, true),
                       content);
    }
}

void c_assign(c_machine *m, const c_place *place, c_value value)
{
    check_not_null(m, place);
    assign(m, place, c_convert(m, value, place->type));
}

c_value c_object_get(c_machine *m, const c_object *object)
{
    c_value value = c_value_new(m, object->type);
    for (uint32_t i = 0; i < object->type->leaves; i++)
        c_leaves(&value)[i] = leaf_of(m, object, i);
    return value;
}

void c_object_set(c_machine *m, const c_object *object, c_value value)
{
    value = c_convert(m, value, object->type);
    for (uint32_t i = 0; i < object->type->leaves; i++)
        c_store_set(m, object->first + i, c_leaves(&value)[i]);
}
