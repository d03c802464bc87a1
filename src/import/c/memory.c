// RAMs and ROMs. A RAM's writes happen at the clock's edge, so a read takes the data of any earlier
// write of the same clock to its address: the pattern that Yosys knows as a transparent port.
#include "import/c/state.h"

enum { MAX_WRITE_PORTS = 4096, MIN_ROM_WORDS = 5 };

#define PORT(m, i) (&g_array_index((m)->state->ram_writes, c_ram_port, i))

net_id c_index_in_range(c_machine *m, struct c_index index)
{
    if (c_at_most(m, index.node) < index.limit)
        return c_bit(m, true);
    return net_binary(m->n, NET_ULT, index.node, net_const(m->n, C_INDEX_WIDTH, index.limit));
}

// `first` plus each index times its stride, or a word past the end if one is out of range.
static net_id word_address(c_machine *m, const c_address *address, const uint32_t *strides,
                           uint32_t first, uint32_t depth)
{
    netlist *n = m->n;
    if (address->count == 1 && address->indices[0].limit == depth)
        return address->indices[0].node;
    net_id word = net_const(n, C_INDEX_WIDTH, first), in_range = c_bit(m, true);
    for (unsigned i = 0; i < address->count; i++) {
        struct c_index index = address->indices[i];
        net_id low = net_resize(n, net_slice(n, index.node, 0, net_bits(index.limit - 1)),
                                C_INDEX_WIDTH, false);
        net_id scaled = net_binary(n, NET_MUL, low, net_const(n, C_INDEX_WIDTH, strides[i]));
        word = net_binary(n, NET_ADD, word, scaled);
        in_range = net_and(n, in_range, c_index_in_range(m, index));
    }
    net_id whole = net_concat(n, net_not(n, in_range), net_slice(n, word, 0, net_bits(depth - 1)));
    return net_resize(n, whole, C_INDEX_WIDTH, false);
}

static net_id ram_address(c_machine *m, const c_address *address, uint32_t offset,
                          c_column **column)
{
    const c_type *type = address->object->type;
    c_leaf leaf = c_type_leaf(type, address->leaf + offset, NULL);
    uint32_t strides[C_MAX_INDICES] = {0};
    for (unsigned i = 0; i < address->count; i++) {
        struct c_index index = address->indices[i];
        if (index.limit > 1)
            strides[i] =
                c_type_leaf(type, address->leaf + offset + index.stride, NULL).word - leaf.word;
    }
    *column = &m->state->columns[leaf.column];
    return word_address(m, address, strides, leaf.word, leaf.words);
}

net_id c_ram_read(c_machine *m, const c_address *address, uint32_t offset)
{
    netlist *n = m->n;
    c_column *column = NULL;
    net_id word = ram_address(m, address, offset, &column);
    uint32_t outer = n->scope, depth = NET_MEMORY(n, column->memory)->depth;
    n->scope = NET_MEMORY(n, column->memory)->scope;
    net_id data = net_read(n, column->memory, word);
    c_spend(m, column->flags->len + 1);
    for (unsigned i = 0; i < column->flags->len; i++) {
        uint32_t write = g_array_index(column->flags, uint32_t, i);
        net_id made = c_store_get(m->store, C_FIRST_FLAG + write);
        if (made == C_UNSET)
            continue;
        net_id hit = net_and(n, made, net_binary(n, NET_EQ, PORT(m, write)->address, word));
        hit = net_and(n, hit, c_index_in_range(m, (struct c_index){word, 1, depth}));
        data = net_mux(n, hit, PORT(m, write)->data, data);
    }
    n->scope = outer;
    return data;
}

void c_ram_write(c_machine *m, const c_address *address, uint32_t offset, net_id data)
{
    c_spend(m, 1);
    if (m->state->is_survey)
        return;
    c_column *column = NULL;
    net_id word = ram_address(m, address, offset, &column);
    uint32_t write = m->state->ram_writes->len;
    if (write == MAX_WRITE_PORTS)
        c_refuse(m, m->n->pos,
                 "this writes more than %d words of RAM in one clock, the limit; write a word a "
                 "clock, with a counter",
                 MAX_WRITE_PORTS);
    g_array_append_vals(m->state->ram_writes, &(c_ram_port){column->memory, word, data}, 1);
    g_array_append_val(column->flags, write);
    c_store_set(m, C_FIRST_FLAG + write, c_bit(m, true));
}

void c_rams_finish(c_machine *m)
{
    for (uint32_t i = 0; i < m->state->ram_writes->len; i++) {
        net_id made = c_store_get(m->store, C_FIRST_FLAG + i);
        if (made != C_UNSET && !c_is_bit(m, made, false))
            net_add_write(m->n, PORT(m, i)->memory, made, PORT(m, i)->address, PORT(m, i)->data);
    }
}

// Appends the constants that the indices from `level` on select from; false if one is not constant.
static bool gather(const c_machine *m, const c_address *address, unsigned level, uint32_t leaf,
                   GArray *words)
{
    const c_object *object = address->object;
    if (level < address->count) {
        struct c_index index = address->indices[level];
        bool ok = true;
        for (uint32_t i = 0; ok && i < index.limit; i++)
            ok = gather(m, address, level + 1, leaf + i * index.stride, words);
        return ok;
    }
    uint64_t word = object->words ? object->words[leaf] : 0;
    if (!object->words) {
        c_cell cell =
            object->fixed ? object->fixed[leaf] : c_store_get(m->store, object->first + leaf);
        if (cell == C_UNSET || cell & C_POINTER_CELL || !net_is_const(m->n, cell, &word))
            return false;
    }
    g_array_append_val(words, word);
    return true;
}

// "table.x" for the field x of a table of structs.
static const char *rom_name(c_machine *m, const c_object *object, uint32_t leaf)
{
    g_string_assign(m->text, object->name ? object->name : "table");
    c_type_leaf(object->type, leaf, m->text);
    return c_type_drop_indices(m->text->str);
}

// Each module has its own ROMs, no wider than their largest word. `roms` finds one by its scope and
// words, and gives its index plus one; or 0 if the words are not all constant.
static uint32_t rom_of_words(c_machine *m, const c_address *address, uint32_t leaf)
{
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    bool is_constant = gather(m, address, 0, leaf, words);
    uint32_t depth = words->len;
    m->steps += depth / 4;
    if (!is_constant)
        return 0;
    uint64_t suffix[] = {m->n->scope, false}, all = 0;
    g_array_append_vals(words, suffix, G_N_ELEMENTS(suffix));
    g_autoptr(GBytes) key = g_bytes_new(words->data, words->len * sizeof(uint64_t));
    uint32_t found = GPOINTER_TO_UINT(g_hash_table_lookup(m->roms, key));
    if (found)
        return found;

    for (uint32_t i = 0; i < depth; i++)
        all |= g_array_index(words, uint64_t, i);
    source_pos use = m->n->pos;
    m->n->pos = address->object->pos;
    found = 1 + net_add_memory(m->n, rom_name(m, address->object, leaf), net_bits(all), depth,
                               (uint64_t *)words->data);
    m->n->pos = use;
    g_hash_table_insert(m->roms, g_steal_pointer(&key), GUINT_TO_POINTER(found));
    return found;
}

// `roms` also finds the ROM of a constant by where its words are, which saves gathering them again.
static uint32_t rom_at(c_machine *m, const c_address *address, uint32_t leaf)
{
    if (!address->object->fixed && !address->object->words)
        return rom_of_words(m, address, leaf);
    uint64_t where[4 + C_MAX_INDICES] = {(uintptr_t)address->object, leaf, m->n->scope};
    for (unsigned i = 0; i < address->count; i++)
        where[3 + i] = (uint64_t)address->indices[i].stride << 32 | address->indices[i].limit;
    where[3 + C_MAX_INDICES] = true;
    g_autoptr(GBytes) key = g_bytes_new(where, sizeof where);
    uint32_t found = GPOINTER_TO_UINT(g_hash_table_lookup(m->roms, key));
    found = found ? found : rom_of_words(m, address, leaf);
    g_hash_table_insert(m->roms, g_steal_pointer(&key), GUINT_TO_POINTER(found));
    return found;
}

net_id c_rom_read(c_machine *m, const c_address *address, uint32_t offset)
{
    uint32_t strides[C_MAX_INDICES] = {0}, depth = 1, leaf = address->leaf + offset;
    for (unsigned i = address->count; i-- > 0;) {
        strides[i] = depth;
        depth *= address->indices[i].limit;
    }
    uint32_t rom = depth >= MIN_ROM_WORDS ? rom_at(m, address, leaf) : 0;
    if (!rom)
        return C_UNSET;
    net_id word = net_read(m->n, rom - 1, word_address(m, address, strides, 0, depth));
    return net_resize(m->n, word, c_type_leaf(address->object->type, leaf, NULL).type->width,
                      false);
}
