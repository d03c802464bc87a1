#include "import/c/state.h"

#include <string.h>

enum {
    SMALL_WORDS = 16, // an array up to this length, or this size, is registers
    SMALL_BITS = 128,
    MAX_RAM_WRITES = 8,       // with more in a clock, as when a loop clears it, so is a longer one
    MAX_INDEXED_WORDS = 4096, // up to this length
    MAX_REGISTER_WORDS = 65536,
};

struct c_state_leaf {
    uint32_t scope;
    net_id node; // its register
};

c_state *c_state_new(const char *name)
{
    c_state *state = g_new0(c_state, 1);
    state->name = name;
    state->is_survey = true;
    state->instances = g_array_new(FALSE, FALSE, sizeof(c_instance));
    state->open = g_array_new(FALSE, FALSE, sizeof(unsigned));
    state->calls = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    state->ram_writes = g_array_new(FALSE, FALSE, sizeof(c_ram_port));
    return state;
}

void c_state_free(c_state *state)
{
    for (uint32_t i = 0; i < state->column_count; i++)
        g_clear_pointer(&state->columns[i].flags, g_array_unref);
    g_free(state->columns);
    g_free(state->leaves);
    g_array_unref(state->instances);
    g_array_unref(state->open);
    g_hash_table_unref(state->calls);
    g_array_unref(state->ram_writes);
    g_free(state);
}

#define INSTANCE(state, i) (&g_array_index((state)->instances, c_instance, i))

// The path of the struct of type `wanted` that starts at `leaf`.
static void append_struct_path(const c_type *type, uint32_t leaf, const c_type *wanted,
                               GString *path, source_pos *pos)
{
    if (type == wanted || !c_is_aggregate(type))
        return;
    if (type->kind == C_ARRAY) {
        g_string_append_printf(path, "[%u]", leaf / type->element->leaves);
        append_struct_path(type->element, leaf % type->element->leaves, wanted, path, pos);
        return;
    }
    const c_field *field = c_type_field_holding(type, leaf);
    if (*field->name)
        g_string_append_printf(path, ".%s", field->name);
    *pos = field->pos;
    append_struct_path(field->type, leaf - field->leaf, wanted, path, pos);
}

// What is left of the path in `text`, which starts with a dot, below the current scope.
static char *within_scope(const c_machine *m)
{
    size_t length = 0;
    for (uint32_t scope = m->n->scope; scope != NET_TOP; scope = NET_SCOPE(m->n, scope)->parent)
        length += strlen(NET_SCOPE(m->n, scope)->name) + 1;
    return m->text->str + MIN(length + 1, m->text->len);
}

static void add_scopes(c_machine *m)
{
    c_state *state = m->state;
    for (unsigned i = 0; i < state->instances->len; i++) {
        c_instance *instance = INSTANCE(state, i);
        append_struct_path(state->object->type, instance->leaf, instance->type,
                           g_string_truncate(m->text, 0), &m->n->pos);
        m->n->scope = state->leaves[instance->leaf].scope;
        const char *name = within_scope(m);
        instance->scope =
            net_add_scope(m->n, name, instance->type->name ? instance->type->name : name);
        for (uint32_t leaf = 0; leaf < instance->type->leaves; leaf++)
            state->leaves[instance->leaf + leaf].scope = instance->scope;

        if (!g_hash_table_contains(state->calls, instance->call))
            g_hash_table_insert(state->calls, (c_node *)instance->call, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(state->calls, instance->call), instance);
    }
}

static bool should_be_ram(const c_column *column, c_leaf leaf, bool is_survey)
{
    if (leaf.words <= SMALL_WORDS || leaf.words * leaf.type->width <= SMALL_BITS)
        return false;
    if (is_survey)
        return true;
    if (!column->has_variable_index)
        return leaf.words > MAX_REGISTER_WORDS;
    return column->write_count <= MAX_RAM_WRITES || leaf.words > MAX_INDEXED_WORDS;
}

// A scope comes after its parent, so the later of two is never the other's ancestor.
static uint32_t common_scope(const netlist *n, uint32_t a, uint32_t b)
{
    while (a != b) {
        uint32_t *later = a > b ? &a : &b;
        *later = NET_SCOPE(n, *later)->parent;
    }
    return a;
}

// The words of `a[3].y` are in the memory "a.y".
static void add_ram(c_machine *m, c_column *column, c_leaf leaf)
{
    m->n->scope = common_scope(m->n, m->n->scope, m->state->leaves[column->last_leaf].scope);
    const char *name = c_type_drop_indices(within_scope(m));
    column->memory = net_add_memory(m->n, name, leaf.type->width, leaf.words, NULL);
    g_clear_pointer(&column->flags, g_array_unref);
    column->flags = g_array_new(FALSE, FALSE, sizeof(uint32_t));
}

static void add_leaf(c_machine *m, uint32_t index, uint64_t initial)
{
    c_state *state = m->state;
    c_leaf leaf = c_type_leaf(state->object->type, index, NULL);
    c_column *column = &state->columns[leaf.column];
    m->n->pos = leaf.pos;
    m->n->scope = state->leaves[index].scope;
    if (!c_is_integer(leaf.type))
        c_refuse(m, leaf.pos, "flip-flops cannot hold a pointer; keep an index in the state");
    column->is_ram = should_be_ram(column, leaf, state->is_survey);
    if (!column->is_ram || leaf.word == 0)
        c_type_leaf(state->object->type, index, g_string_truncate(m->text, 0));

    if (!column->is_ram) {
        c_spend(m, 1);
        net_register *added = net_add_register(m->n, within_scope(m), leaf.type->width, initial);
        added->is_signed = leaf.type->is_signed;
        state->leaves[index].node = added->node;
        c_store_set(m, index, added->node);
        return;
    }
    if (leaf.word == 0)
        add_ram(m, column, leaf);
    if (state->is_survey)
        column->last_leaf = index;
    net_memory *memory = NET_MEMORY(m->n, column->memory);
    if (initial && !memory->initial)
        memory->initial = g_new0(uint64_t, memory->depth);
    if (initial)
        memory->initial[leaf.word] = initial;
}

const c_object *c_state_begin(c_machine *m, const c_type *type, const c_object *power_on)
{
    c_state *state = m->state;
    source_pos pos = m->n->pos;
    state->object = c_object_new(m, NULL, type);
    g_free(state->leaves);
    state->leaves = g_new0(struct c_state_leaf, type->leaves + 1);
    if (state->is_survey) {
        state->columns = g_new0(c_column, type->columns + 1);
        state->column_count = type->columns;
    }
    add_scopes(m);
    for (uint32_t i = 0; i < type->leaves; i++) {
        uint64_t initial = 0;
        if (power_on && !(power_on->fixed[i] & C_POINTER_CELL))
            net_is_const(m->n, power_on->fixed[i], &initial);
        add_leaf(m, i, initial);
    }
    m->n->scope = NET_TOP;
    m->n->pos = pos;
    return state->object;
}

static bool is_same_struct(const c_instance *a, const c_instance *b)
{
    return a->leaf == b->leaf && a->type == b->type;
}

static int compare_outermost_first(const void *a, const void *b)
{
    const c_instance *x = a, *y = b;
    if (x->leaf != y->leaf)
        return x->leaf < y->leaf ? -1 : 1;
    return (int)y->type->depth - (int)x->type->depth;
}

static void keep_written(GArray *instances)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < instances->len; i++) {
        c_instance instance = g_array_index(instances, c_instance, i);
        if (instance.is_written && !instance.is_an_array)
            g_array_index(instances, c_instance, kept++) = instance;
    }
    g_array_set_size(instances, kept);
}

// A struct is a module if just one of the calls that are given it changes it. A call runs only one
// module. What the parent assigns itself, such as a reset, reaches the module through its ports.
static void choose_modules(c_state *state)
{
    keep_written(state->instances);
    g_array_sort(state->instances, compare_outermost_first);
    g_autofree bool *runs_one = g_new0(bool, state->visits + 1);
    for (unsigned i = 0; i < state->instances->len; i++) {
        c_instance *it = INSTANCE(state, i);
        bool has_rival = (i > 0 && is_same_struct(it, it - 1)) ||
                         (i + 1 < state->instances->len && is_same_struct(it, it + 1));
        it->is_written = !has_rival && !runs_one[it->visit];
        runs_one[it->visit] |= it->is_written;
    }
    keep_written(state->instances);
}

void c_state_finish(c_machine *m)
{
    c_state *state = m->state;
    if (state->is_survey) {
        choose_modules(state);
        state->is_survey = false;
        return;
    }
    for (uint32_t i = 0; i < state->object->type->leaves; i++) {
        if (state->leaves[i].node)
            net_set_next(m->n, state->leaves[i].node, c_store_get(m->store, i));
    }
    c_rams_finish(m);
}

#define OPEN(state, i) INSTANCE(state, g_array_index((state)->open, unsigned, i))

static void note_write(c_state *state, const c_address *address, uint32_t offset)
{
    uint32_t first = address->leaf + offset, last = first + c_address_reach(address);
    for (unsigned i = 0; i < state->open->len; i++) {
        c_instance *instance = OPEN(state, i);
        if (first >= instance->leaf && last < instance->leaf + instance->type->leaves)
            instance->is_written = true;
        else if (first < instance->array_end && last >= instance->array_first)
            instance->is_an_array = true;
    }
}

c_column *c_state_note(c_machine *m, const c_address *address, uint32_t offset, bool is_write)
{
    c_state *state = m->state;
    if (address->object != state->object)
        return NULL;
    c_column *column =
        &state->columns[c_type_leaf(state->object->type, address->leaf + offset, NULL).column];
    if (state->is_survey) {
        column->has_variable_index |= address->count > 0;
        column->write_count += is_write;
        if (is_write)
            note_write(state, address, offset);
    }
    return column;
}

uint32_t c_state_scope_of_cell(const c_machine *m, uint32_t cell)
{
    const c_state *state = m->state;
    if (cell >= C_FIRST_FLAG) {
        uint32_t memory = g_array_index(state->ram_writes, c_ram_port, cell - C_FIRST_FLAG).memory;
        return NET_MEMORY(m->n, memory)->scope;
    }
    return state->object && cell < state->object->type->leaves ? state->leaves[cell].scope
                                                               : m->n->scope;
}

// Whether an argument points at one particular struct within the state.
static bool names_instance(c_machine *m, c_value argument, c_instance *instance)
{
    if (argument.type->kind != C_POINTER || argument.cell == C_UNSET)
        return false;
    const c_place *place = c_pointer_place(m, argument.cell);
    if (place->kind != PLACE_MEMBER && place->kind != PLACE_ELEMENT)
        return false;
    c_address address = c_place_address(m, place);
    instance->type = place->type;
    instance->leaf = address.leaf;
    const c_place *array = place->kind == PLACE_ELEMENT ? place->parent : place;
    instance->array_first = c_place_address(m, array).leaf;
    instance->array_end = instance->array_first + array->type->leaves;
    return address.object == m->state->object && address.count == 0 &&
           place->type->kind == C_STRUCT && place->type->leaves > 0;
}

bool c_state_enter(c_machine *m, const c_node *call, const c_value *arguments, c_visit *visit)
{
    c_state *state = m->state;
    *visit = (c_visit){m->n->scope, state->open->len};
    state->visits++;
    const GPtrArray *modules = g_hash_table_lookup(state->calls, call);
    for (uint32_t i = 0; i + 1 < call->count; i++) {
        c_instance instance = {.call = call, .visit = state->visits};
        if (!names_instance(m, arguments[i], &instance))
            continue;
        if (state->is_survey) {
            g_array_append_val(state->open, state->instances->len);
            g_array_append_val(state->instances, instance);
        }
        for (unsigned j = 0; modules && j < modules->len; j++) {
            const c_instance *module = modules->pdata[j];
            if (is_same_struct(module, &instance)) {
                m->n->scope = module->scope;
                return true;
            }
        }
    }
    return false;
}

void c_state_leave(c_machine *m, const c_visit *visit)
{
    c_state *state = m->state;
    m->n->scope = visit->outer_scope;
    for (unsigned i = visit->open; i < state->open->len; i++) {
        // A pointer that the call handed on to its helpers counts once.
        const c_instance *outer = OPEN(state, i);
        unsigned first = g_array_index(state->open, unsigned, i) + 1;
        c_spend(m, (state->instances->len - first) / 16);
        for (unsigned j = first; !outer->is_an_array && j < state->instances->len; j++)
            INSTANCE(state, j)->is_written &= !is_same_struct(outer, INSTANCE(state, j));
    }
    g_array_set_size(state->open, visit->open);
}
