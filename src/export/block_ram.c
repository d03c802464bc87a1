// A block RAM's output register can load the word, keep its value or be cleared, and nothing else.
// A register that has more choices is therefore split, and the choice moves behind it:
//
//   q' = bypass ? data : ram[a]   -->   q_word' = ram[a];  q_other' = data;  q_is_word' = !bypass;
//                                       q = q_is_word ? q_word : q_other
#include "export/rtl.h"

#include "netlist/build.h"
#include "netlist/rewrite.h"

enum { SMALLEST_RAM_BITS = 256, SMALLEST_ROM_BITS = 2048 }; // smaller ones are cheap as logic
enum { MOST_READS = 4, MOST_CHOICES = 64 };

// A node seen as a multiplexer. A missing side is the constant `absent`.
typedef struct {
    net_id select, then, otherwise;
    bool absent;
} choice;

// What lies below a node, through choices.
typedef struct {
    unsigned reads;   // capped above MOST_READS
    unsigned choices; // on the way to them; likewise
} reach;

typedef struct {
    uint32_t index;           // of the register
    net_id old;               // its node in the old netlist
    net_id reads[MOST_READS]; // likewise
    unsigned read_count;
    unsigned constants, others;                          // its other leaves, apart from itself
    net_id other, word[MOST_READS], is_word[MOST_READS]; // in the new netlist
} split;

typedef struct {
    const netlist *n;
    reach *reaches;
    net_rewrite rewrite;
} splitter;

// The read that a node is, perhaps rewired; NULL if it is none, or of a small table.
static const net_node *block_read(const netlist *n, net_id id)
{
    const net_node *node = net_at(n, id);
    while (node->op == NET_SLICE || node->op == NET_ZEXT || node->op == NET_SEXT)
        node = net_at(n, node->in[0]);
    if (node->op != NET_READ)
        return NULL;
    const net_memory *memory = NET_MEMORY(n, node->value);
    unsigned smallest = memory->writes->len ? SMALLEST_RAM_BITS : SMALLEST_ROM_BITS;
    return (uint64_t)memory->depth * memory->width >= smallest ? node : NULL;
}

// On one bit, a choice between a value and a constant has become a gate.
static choice as_choice(const splitter *s, net_id id)
{
    const net_node *node = net_at(s->n, id);
    if (node->op == NET_MUX)
        return (choice){node->in[0], node->in[1], node->in[2], false};
    if (node->width != 1 || (node->op != NET_AND && node->op != NET_OR))
        return (choice){0};
    bool is_first = s->reaches[node->in[0]].reads > 0;
    net_id select = node->in[is_first];
    net_id value = node->in[!is_first];
    return node->op == NET_AND ? (choice){select, value, NET_NONE, false}
                               : (choice){select, NET_NONE, value, true};
}

static void find_reaches(splitter *s)
{
    for (net_id id = 1; id < s->n->nodes->len; id++) {
        choice c = as_choice(s, id);
        reach a = s->reaches[c.then];
        reach b = s->reaches[c.otherwise];
        if (block_read(s->n, id))
            s->reaches[id].reads = 1;
        else if (a.reads || b.reads)
            s->reaches[id] = (reach){MIN(a.reads + b.reads, MOST_READS + 1),
                                     MIN(a.choices + b.choices + 1, MOST_CHOICES + 1)};
    }
}

static void count_leaves(const splitter *s, split *r, net_id id)
{
    if (s->reaches[id].choices) {
        count_leaves(s, r, as_choice(s, id).then);
        count_leaves(s, r, as_choice(s, id).otherwise);
    } else if (s->reaches[id].reads) {
        unsigned i = 0;
        while (i < r->read_count && r->reads[i] != id)
            i++;
        r->reads[i] = id;
        r->read_count = MAX(r->read_count, i + 1);
    } else if (id && net_is_const(s->n, id, NULL)) {
        r->constants++;
    } else if (id != r->old) {
        r->others++;
    }
}

static bool needs_split(const splitter *s, split *r)
{
    net_id next = NET_REG(s->n, r->index)->next;
    reach below = s->reaches[next];
    if (!below.reads || below.reads > MOST_READS || below.choices > MOST_CHOICES)
        return false;
    count_leaves(s, r, next);
    unsigned clears = r->constants + rtl_chooses(s->n, block_read(s->n, r->reads[0]));
    return r->others || below.reads > 1 || clears > 1;
}

typedef enum { WORD, IS_WORD, OTHER } part;

// The next state of one part, below a node. NET_NONE where it does not matter.
static net_id project(splitter *s, const split *r, part p, unsigned nth, net_id id, bool absent)
{
    netlist *to = s->rewrite.to;
    if (s->reaches[id].choices) {
        choice c = as_choice(s, id);
        net_id then = project(s, r, p, nth, c.then, c.absent);
        net_id otherwise = project(s, r, p, nth, c.otherwise, c.absent);
        if (!then || !otherwise)
            return then ? then : otherwise;
        return net_mux(to, net_rewrite_node(&s->rewrite, c.select), then, otherwise);
    }
    if (id == r->old)
        return p == WORD ? r->word[nth] : p == IS_WORD ? r->is_word[nth] : r->other;
    if (p == IS_WORD)
        return net_const(to, 1, id == r->reads[nth]);
    if (p == WORD ? id != r->reads[nth] : s->reaches[id].reads)
        return NET_NONE;
    return id ? net_rewrite_node(&s->rewrite, id) : net_const(to, 1, absent);
}

static net_id add_part(netlist *to, const char *name, const char *suffix, unsigned width)
{
    g_autofree char *full = g_strconcat(name, suffix, NULL);
    return net_add_register(to, full, width, 0)->node;
}

static void add_parts(splitter *s, split *r)
{
    netlist *to = s->rewrite.to;
    const char *name = NET_REG(to, r->index)->name;
    g_autofree char *other_name = g_strconcat(name, "_other", NULL);
    NET_REG(to, r->index)->name = g_intern_string(other_name);
    to->scope = net_at(s->n, r->old)->scope;
    net_id value = r->other = s->rewrite.map[r->old];
    for (unsigned i = 0; i < r->read_count; i++) {
        r->word[i] = add_part(to, name, "_word", net_width(to, value));
        r->is_word[i] = add_part(to, name, "_is_word", 1);
        value = net_mux(to, r->is_word[i], r->word[i], value);
    }
    net_add_signal(to, name, value);
    s->rewrite.map[r->old] = value;
}

// Returns the next state of the old register, which net_rewrite_finish would overwrite.
static net_id connect_parts(splitter *s, const split *r)
{
    netlist *to = s->rewrite.to;
    net_id next = NET_REG(s->n, r->index)->next;
    to->scope = net_at(s->n, r->old)->scope;
    for (unsigned i = 0; i < r->read_count; i++) {
        net_set_next(to, r->word[i], project(s, r, WORD, i, next, false));
        net_set_next(to, r->is_word[i], project(s, r, IS_WORD, i, next, false));
    }
    net_id other = project(s, r, OTHER, 0, next, false);
    return other ? other : r->other;
}

netlist *rtl_isolate_reads(const netlist *n)
{
    g_autofree reach *reaches = g_new0(reach, n->nodes->len);
    splitter s = {n, reaches, net_rewrite_begin(n)};
    find_reaches(&s);
    net_rewrite_inputs(&s.rewrite);
    g_autoptr(GArray) splits = g_array_new(false, false, sizeof(split));
    for (uint32_t i = 0; i < n->registers->len; i++) {
        split r = {.index = i, .old = NET_REG(n, i)->node};
        if (needs_split(&s, &r)) {
            add_parts(&s, &r);
            g_array_append_val(splits, r);
        }
    }
    g_autofree net_id *nexts = g_new(net_id, splits->len);
    for (unsigned i = 0; i < splits->len; i++)
        nexts[i] = connect_parts(&s, &g_array_index(splits, split, i));
    net_rewrite_outputs(&s.rewrite);
    netlist *to = net_rewrite_finish(&s.rewrite, false);
    for (unsigned i = 0; i < splits->len; i++)
        net_set_next(to, g_array_index(splits, split, i).other, nexts[i]);
    return to;
}
