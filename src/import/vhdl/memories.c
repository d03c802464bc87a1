// GHDL has an array as one long vector. A write makes a new version of it, and multiplexers choose
// between versions. Where nothing else is done with them, the array becomes a memory again.
#include "import/vhdl/builder.h"

#include <string.h>

enum { ADDRESS_BITS = 32 };

#define DIMENSION(access, i) g_array_index((access)->dimensions, vhdl_dimension, i)

// The smallest step that moves the whole part, or 0.
static uint32_t natural_word(const vhdl_access *access)
{
    uint32_t word = 0;
    for (uint32_t i = 0; i < access->dimensions->len; i++) {
        uint32_t step = DIMENSION(access, i).step;
        if (step >= access->width && (!word || step < word))
            word = step;
    }
    return word;
}

static bool stays_in_word(const vhdl_access *access, uint32_t word)
{
    uint64_t end = (uint64_t)access->offset % word + access->width;
    for (uint32_t i = 0; i < access->dimensions->len && end <= word; i++) {
        vhdl_dimension d = DIMENSION(access, i);
        if (d.step >= word && d.step % word)
            return false;
        end += d.step < word ? (uint64_t)d.step * d.max : 0;
    }
    return end <= word;
}

// For a range `0 to max`, GHDL counts from the other end: max - index. Returns that index, or 0.
static uint32_t ascending_index(vhdl_builder *b, vhdl_dimension d)
{
    const vhdl_cell *cell = vhdl_source(b->m, d.index);
    uint32_t width = vhdl_width(b->m, d.index);
    uint64_t from = 0;
    return cell->op == VHDL_SUB && width <= ADDRESS_BITS && d.max <= net_mask(width) &&
                   vhdl_width(b->m, vhdl_item(cell->in, 1)) == width &&
                   vhdl_is_constant(vhdl_source(b->m, vhdl_item(cell->in, 0))) &&
                   hdl_is_const(vhdl_input(b, cell, 0, VHDL_AT_REST), &from) && from == d.max
               ? vhdl_item(cell->in, 1)
               : 0;
}

// Whether the access spans a memory whose every index ascends, so its words can be in that order.
static bool ascends(vhdl_builder *b, const vhdl_access *access, uint32_t word, uint32_t depth)
{
    uint64_t last = access->offset / word;
    for (uint32_t i = 0; i < access->dimensions->len; i++) {
        vhdl_dimension d = DIMENSION(access, i);
        if (d.step >= word && !ascending_index(b, d))
            return false;
        last += (uint64_t)(d.step / word) * d.max;
    }
    return last < depth;
}

static vhdl_memory *add_memory(vhdl_builder *b, const char *name, uint32_t word, uint32_t depth,
                               bool ascending, hdl_vec contents)
{
    vhdl_memory *memory = g_new(vhdl_memory, 1);
    *memory = (vhdl_memory){hdl_add_memory(b->c, name, word, depth), depth, ascending};
    if (!contents.width || !hdl_is_const(contents, NULL) || b->c->too_large)
        return memory;
    hdl_bit *words = hdl_bits(b->c, contents.width);
    for (size_t i = 0; i < depth; i++)
        memcpy(words + i * word, contents.bits + (ascending ? depth - 1 - i : i) * word,
               word * sizeof *words);
    hdl_fill(b->c, memory->memory, hdl_const(b->c, 1, 0), (hdl_vec){words, contents.width},
             hdl_repeat(b->c, HDL_1, word));
    return memory;
}

typedef struct {
    hdl_vec address, bit; // of the word, and of the part within it
} location;

static hdl_vec add_scaled(hdl_circuit *c, hdl_vec sum, hdl_vec index, uint32_t factor)
{
    uint64_t base = 1;
    if (factor == 1 && index.width <= ADDRESS_BITS && hdl_is_const(sum, &base) && base == 0)
        return index;
    hdl_vec term = hdl_binary(c, NET_MUL, hdl_resize(c, index, ADDRESS_BITS, false),
                              hdl_const(c, ADDRESS_BITS, factor));
    return hdl_binary(c, NET_ADD, hdl_resize(c, sum, ADDRESS_BITS, false), term);
}

static location locate(vhdl_builder *b, const vhdl_memory *memory, const vhdl_access *access,
                       uint32_t edge)
{
    uint32_t word = memory->memory.width, first = access->offset / word;
    if (memory->ascending) {
        first = memory->depth - 1 - first;
        for (uint32_t i = 0; i < access->dimensions->len; i++)
            first -= DIMENSION(access, i).step / word * DIMENSION(access, i).max;
    }
    location at = {hdl_const(b->c, ADDRESS_BITS, first),
                   hdl_const(b->c, ADDRESS_BITS, access->offset % word)};
    for (uint32_t i = 0; i < access->dimensions->len; i++) {
        vhdl_dimension d = DIMENSION(access, i);
        uint32_t index = memory->ascending && d.step >= word ? ascending_index(b, d) : d.index;
        if (d.step >= word)
            at.address =
                add_scaled(b->c, at.address, vhdl_net_value(b, index, edge), d.step / word);
        else
            at.bit = add_scaled(b->c, at.bit, vhdl_net_value(b, index, edge), d.step);
    }
    return at;
}

hdl_vec vhdl_read_rom(vhdl_builder *b, const vhdl_cell *extract, uint32_t edge)
{
    g_auto(vhdl_access) access = vhdl_access_of(b->m, extract);
    hdl_vec contents = vhdl_input(b, extract, 0, edge);
    uint32_t word = natural_word(&access);
    if (contents.width <= NET_MAX_WIDTH || !word || contents.width % word ||
        !stays_in_word(&access, word) || !hdl_is_const(contents, NULL))
        return (hdl_vec){0};
    bool ascending = ascends(b, &access, word, contents.width / word);
    void *key = vhdl_pair(vhdl_item(extract->in, 0), word * 2 + ascending);
    if (!g_hash_table_contains(b->memories, key))
        g_hash_table_insert(b->memories, key,
                            add_memory(b, NULL, word, contents.width / word, ascending, contents));
    const vhdl_memory *rom = g_hash_table_lookup(b->memories, key);
    location at = locate(b, rom, &access, edge);
    return hdl_extract(b->c, hdl_read(b->c, rom->memory, at.address), at.bit, access.width);
}

// What is known of a signal that may be a memory.
typedef struct {
    GPtrArray *accesses; // the cells that read or write a part
    bool is_refused;
} candidate;

// The signal that the cell's output is a version of, or 0.
static uint32_t version_of(const vhdl_builder *b, const vhdl_cell *cell)
{
    if (cell->op == VHDL_DYN_INSERT || cell->op == VHDL_COPY)
        return b->nets[vhdl_item(cell->in, 0)].ram;
    uint32_t ram = vhdl_is_mux(cell) ? b->nets[vhdl_item(cell->in, 1)].ram : 0;
    for (uint32_t i = 2; i < cell->in->len && ram; i++) {
        uint32_t other = vhdl_item(cell->in, i);
        ram = b->nets[other].ram == ram ? ram : 0;
    }
    return ram;
}

static void note_uses(vhdl_builder *b, const vhdl_cell *cell, candidate *candidates)
{
    uint32_t version = version_of(b, cell);
    if (version)
        b->nets[vhdl_item(cell->out, 0)].ram = version;
    bool is_access =
        cell->op == VHDL_EXTRACT || cell->op == VHDL_DYN_EXTRACT || cell->op == VHDL_DYN_INSERT;
    for (uint32_t i = 0; i < cell->in->len; i++) {
        uint32_t ram = b->nets[vhdl_item(cell->in, i)].ram;
        bool is_passed_on = vhdl_is_mux(cell) ? version && i > 0 : cell->op == VHDL_COPY;
        bool is_driver = cell->op == VHDL_SIGNAL && i == 0 && vhdl_item(cell->out, 0) == ram;
        if (ram && is_access && i == 0)
            g_ptr_array_add(candidates[ram].accesses, (void *)cell);
        else if (ram && !is_passed_on && !is_driver)
            candidates[ram].is_refused = true;
    }
}

// A version of a memory, and the condition on which it becomes the version that was asked about.
typedef struct {
    const vhdl_cell *cell;
    uint32_t edge; // that guards every way there: none, or VHDL_SEVERAL_EDGES if the ways differ
    hdl_vec when;
} way;

typedef struct {
    GHashTable *by_net; // to a way, which it owns
    GPtrArray *writes;  // of way: the VHDL_DYN_INSERT among them, the latest first
} ways;

static void ways_clear(ways *found)
{
    g_hash_table_unref(found->by_net);
    g_ptr_array_unref(found->writes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ways, ways_clear)

static void add_way(vhdl_builder *b, ways *found, uint32_t net, uint32_t edge, hdl_vec when)
{
    way *known = g_hash_table_lookup(found->by_net, GUINT_TO_POINTER(net));
    if (!known) {
        way first = {vhdl_source(b->m, net), edge, when};
        g_hash_table_insert(found->by_net, GUINT_TO_POINTER(net), g_memdup2(&first, sizeof first));
        return;
    }
    known->edge = known->edge == edge ? edge : VHDL_SEVERAL_EDGES;
    if (when.width)
        known->when = vhdl_bit_or(b->c, known->when, when);
}

static void follow_mux(vhdl_builder *b, ways *found, way from, const uint32_t *at_edge)
{
    uint32_t gate = from.cell->op == VHDL_MUX ? b->nets[vhdl_item(from.cell->in, 0)].gate : 0;
    for (uint32_t i = 2; i < from.cell->in->len; i++) {
        hdl_vec when = from.when;
        if (at_edge) {
            hdl_vec chosen = vhdl_choice(b, from.cell, i, *at_edge);
            when = vhdl_bit_and(b->c, from.when, chosen);
            from.when = vhdl_bit_and(b->c, from.when, vhdl_bit_not(b->c, chosen));
        }
        add_way(b, found, vhdl_item(from.cell->in, i), gate ? gate : from.edge, when);
    }
    add_way(b, found, vhdl_item(from.cell->in, 1), from.edge, from.when);
}

// Goes back from a version to the writes in it. Without `at_edge` it builds no conditions.
static ways find_ways(vhdl_builder *b, uint32_t version, const uint32_t *at_edge)
{
    ways found = {g_hash_table_new_full(NULL, NULL, NULL, g_free), g_ptr_array_new()};
    add_way(b, &found, version, 0, at_edge ? hdl_const(b->c, 1, 1) : (hdl_vec){0});
    for (uint32_t i = b->m->order->len; i-- > 0 && vhdl_is_logic(vhdl_source(b->m, version));) {
        const vhdl_cell *cell = vhdl_cell_at(b->m, vhdl_item(b->m->order, i));
        way *from =
            vhdl_is_logic(cell)
                ? g_hash_table_lookup(found.by_net, GUINT_TO_POINTER(vhdl_item(cell->out, 0)))
                : NULL;
        if (from && vhdl_is_mux(cell))
            follow_mux(b, &found, *from, at_edge);
        else if (from)
            add_way(b, &found, vhdl_item(cell->in, 0), from->edge, from->when);
        if (from && cell->op == VHDL_DYN_INSERT)
            g_ptr_array_add(found.writes, from);
    }
    return found;
}

// The edges at which a signal is written. None if any write is at no edge, or at several.
static GArray *writing_edges(vhdl_builder *b, const vhdl_cell *signal)
{
    g_auto(ways) found = find_ways(b, vhdl_item(signal->in, 0), NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GArray *edges = g_array_new(false, false, sizeof(uint32_t));
    for (unsigned i = found.writes->len; i-- > 0;) {
        uint32_t edge = ((way *)found.writes->pdata[i])->edge;
        if (!edge || edge == VHDL_SEVERAL_EDGES)
            return g_array_set_size(edges, 0);
        if (g_hash_table_add(seen, GUINT_TO_POINTER(edge)))
            g_array_append_val(edges, edge);
    }
    return edges;
}

static bool make_ram(vhdl_builder *b, uint32_t net, const GPtrArray *accesses)
{
    const vhdl_cell *signal = vhdl_source(b->m, net);
    uint32_t word = 0, size = vhdl_width(b->m, net);
    bool fits = false, ascending = true;
    for (unsigned i = 0; i < accesses->len; i++) {
        g_auto(vhdl_access) access = vhdl_access_of(b->m, accesses->pdata[i]);
        word = MAX(word, natural_word(&access));
        fits |= ((const vhdl_cell *)accesses->pdata[i])->op == VHDL_DYN_EXTRACT;
    }
    fits = fits && word && size % word == 0 && b->nets[vhdl_item(signal->in, 0)].ram == net;
    for (unsigned i = 0; i < accesses->len && fits; i++) {
        g_auto(vhdl_access) access = vhdl_access_of(b->m, accesses->pdata[i]);
        fits = access.width && stays_in_word(&access, word);
        ascending &= ascends(b, &access, word, size / word);
    }
    g_autoptr(GArray) edges = fits ? writing_edges(b, signal) : NULL;
    if (!edges || !edges->len)
        return false;
    uint32_t initial = signal->in->len > 1 ? vhdl_item(signal->in, 1) : 0;
    hdl_vec contents = vhdl_is_constant(vhdl_source(b->m, initial))
                           ? vhdl_net_value(b, initial, VHDL_AT_REST)
                           : (hdl_vec){0};
    vhdl_enter(b, signal);
    const char *name = vhdl_declared_at(b->w, signal->pos, signal->name).name;
    g_hash_table_insert(b->memories, vhdl_pair(net, 0),
                        add_memory(b, name, word, size / word, ascending, contents));
    return true;
}

void vhdl_find_rams(vhdl_builder *b)
{
    uint32_t count = b->m->nets->len;
    g_autofree candidate *candidates = g_new0(candidate, count);
    for (uint32_t net = 1; net < count; net++) {
        if (vhdl_source(b->m, net)->op == VHDL_SIGNAL && vhdl_width(b->m, net) > NET_MAX_WIDTH) {
            b->nets[net].ram = net;
            candidates[net].accesses = g_ptr_array_new();
        }
    }
    for (uint32_t i = 0; i < b->m->order->len; i++)
        note_uses(b, vhdl_cell_at(b->m, vhdl_item(b->m->order, i)), candidates);
    for (uint32_t net = 1; net < count; net++) {
        g_autoptr(GPtrArray) accesses = candidates[net].accesses;
        if (accesses && !candidates[net].is_refused)
            candidates[net].is_refused = !make_ram(b, net, accesses);
    }
    for (uint32_t net = 1; net < count; net++)
        if (candidates[b->nets[net].ram].is_refused)
            b->nets[net].ram = 0;
}

typedef struct {
    hdl_vec address, data, mask;
} word_write;

static word_write describe_write(vhdl_builder *b, const vhdl_memory *ram, const way *write,
                                 uint32_t edge)
{
    hdl_circuit *c = b->c;
    g_auto(vhdl_access) access = vhdl_access_of(b->m, write->cell);
    location at = locate(b, ram, &access, edge);
    hdl_vec data = hdl_resize(c, vhdl_input(b, write->cell, 1, edge), ram->memory.width, false);
    hdl_vec mask =
        hdl_resize(c, hdl_repeat(c, write->when.bits[0], access.width), ram->memory.width, false);
    return (word_write){at.address, hdl_binary(c, NET_SHL, data, at.bit),
                        hdl_binary(c, NET_SHL, mask, at.bit)};
}

static void write_at_edge(vhdl_builder *b, const vhdl_cell *signal, uint32_t edge)
{
    const vhdl_memory *ram =
        g_hash_table_lookup(b->memories, vhdl_pair(vhdl_item(signal->out, 0), 0));
    hdl_vec clock = vhdl_clock(b, edge);
    g_auto(ways) found = find_ways(b, vhdl_item(signal->in, 0), &edge);
    for (unsigned i = found.writes->len; i-- > 0 && !b->c->too_large;) {
        const way *write = found.writes->pdata[i];
        if (write->edge != edge)
            continue;
        vhdl_enter(b, write->cell);
        word_write word = describe_write(b, ram, write, edge);
        hdl_write(b->c, ram->memory, clock, word.address, word.data, word.mask);
    }
}

void vhdl_write_ram(vhdl_builder *b, const vhdl_cell *signal)
{
    g_autoptr(GArray) edges = writing_edges(b, signal);
    for (uint32_t i = 0; i < edges->len; i++)
        write_at_edge(b, signal, vhdl_item(edges, i));
}

// A variable is read after the writes above the read, which have not reached the memory yet.
hdl_vec vhdl_read_ram(vhdl_builder *b, const vhdl_cell *extract, uint32_t edge)
{
    hdl_circuit *c = b->c;
    uint32_t version = vhdl_item(extract->in, 0);
    const vhdl_memory *ram = g_hash_table_lookup(b->memories, vhdl_pair(b->nets[version].ram, 0));
    g_auto(vhdl_access) access = vhdl_access_of(b->m, extract);
    location at = locate(b, ram, &access, edge);
    hdl_vec value = hdl_read(c, ram->memory, at.address);
    g_auto(ways) found = find_ways(b, version, &edge);
    for (unsigned i = found.writes->len; i-- > 0 && !c->too_large;) {
        if (((way *)found.writes->pdata[i])->when.bits[0] == HDL_0)
            continue;
        word_write word = describe_write(b, ram, found.writes->pdata[i], edge);
        hdl_vec same = hdl_binary(c, NET_EQ, hdl_resize(c, word.address, ADDRESS_BITS, false),
                                  hdl_resize(c, at.address, ADDRESS_BITS, false));
        hdl_vec change =
            hdl_binary(c, NET_AND, hdl_binary(c, NET_XOR, value, word.data), word.mask);
        value = hdl_mux(c, same, hdl_binary(c, NET_XOR, value, change), value);
    }
    return hdl_extract(c, value, at.bit, access.width);
}
