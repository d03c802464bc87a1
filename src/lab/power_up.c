#include "lab/power_up.h"

#include "board/monitor_findings.h"
#include "lab/core.h"
#include "lab/trial.h"

#include <string.h>

enum { SEEDS = 2, PICTURES = 2 }; // the first picture may hold what a pipeline powered up with

// A register, or a RAM, that reset leaves different.
typedef struct {
    bool is_memory;
    uint32_t index;
    size_t offset, size; // in a state's block
} part;

static part part_at(const lab *l, const net_state *state, bool is_memory, uint32_t index)
{
    if (!is_memory)
        return (part){false, index, index * sizeof(uint64_t), sizeof(uint64_t)};
    const net_memory *memory = NET_MEMORY(l->wired, index);
    return (part){true, index, (size_t)((char *)state->memories[index] - (char *)state->registers),
                  (size_t)memory->depth * word_bytes(memory->width)};
}

static uint64_t random_word(GRand *random, unsigned width)
{
    uint64_t high = g_rand_int(random);
    return (high << 32 | g_rand_int(random)) & net_mask(width);
}

// The second seed is the first with every bit inverted, so each bit is tried both ways.
static void scramble(const netlist *n, net_state *state, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned i = 0; i < n->registers->len; i++) {
        unsigned width = net_width(n, NET_REG(n, i)->node);
        state->registers[i] = random_word(random, width) ^ seed * net_mask(width);
    }
    for (unsigned i = 0; i < n->memories->len; i++) {
        const net_memory *memory = NET_MEMORY(n, i);
        for (size_t word = 0; state->memories[i] && word < memory->depth; word++)
            word_store(state->memories[i], word_bytes(memory->width), word,
                       random_word(random, memory->width) ^ seed * net_mask(memory->width));
    }
}

static GArray *differing_parts(lab *l, const net_state *a, const net_state *b)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(part));
    g_autoptr(GArray) registers = trial_colour_registers(l);
    for (unsigned i = 0; i < registers->len + l->wired->memories->len; i++) {
        bool is_memory = i >= registers->len;
        uint32_t index =
            is_memory ? i - registers->len : g_array_index(registers, trial_register, i).index;
        if (is_memory && !a->memories[index])
            continue;
        part p = part_at(l, a, is_memory, index);
        if (memcmp((char *)a->registers + p.offset, (char *)b->registers + p.offset, p.size) != 0)
            g_array_append_val(parts, p);
    }
    return parts;
}

// The picture if the first `count` parts power up as in `scrambled`, and all else as designed.
static uint64_t try_mixture(lab *l, const net_state *scrambled, const GArray *parts, unsigned count)
{
    g_autoptr(net_state) mixture = net_state_new(l->wired);
    for (unsigned i = 0; i < count; i++) {
        const part *p = &g_array_index(parts, part, i);
        memcpy((char *)mixture->registers + p->offset, (char *)scrambled->registers + p->offset,
               p->size);
    }
    trial_reset(l, mixture);
    return trial_picture(l, mixture, PICTURES);
}

// The part that tips the balance when they are scrambled one after another. If they all are and
// nothing changes, the cause was overwritten during reset, and the first stands for it.
static const part *find_culprit(lab *l, const net_state *scrambled, const GArray *parts,
                                uint64_t expected)
{
    unsigned harmless = 0, harmful = parts->len + 1;
    while (harmful - harmless > 1 && parts->len > 1) {
        unsigned middle = (harmless + harmful) / 2;
        bool same = try_mixture(l, scrambled, parts, middle) == expected;
        *(same ? &harmless : &harmful) = middle;
    }
    return &g_array_index(parts, part, harmless % parts->len);
}

static void report(const lab *l, const part *p, GArray *findings)
{
    const net_memory *memory = p->is_memory ? NET_MEMORY(l->wired, p->index) : NULL;
    g_autofree char *name =
        memory ? net_path(l->wired, memory->scope, memory->name) : trial_register_name(l, p->index);
    findings_add(findings, "power-up", FINDING_WARNING,
                 "the picture depends on what %s holds at power-up, and reset does not set it; on "
                 "a chip it starts at random, whatever its initial value",
                 name)
        ->pos = memory ? memory->pos : trial_register_pos(l, p->index);
}

void power_up_findings(lab *l, GArray *findings)
{
    if (!l->binding->is_asic || !l->monitor || !monitor_is_locked(l->monitor) ||
        !device_pins(l, BIND_COLOUR, 0, NULL))
        return;
    g_autoptr(net_state) clean = net_state_new(l->wired);
    g_autoptr(net_state) scrambled = net_state_new(l->wired);
    trial_reset(l, clean);
    uint64_t expected = 0;
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        scramble(l->wired, scrambled, seed);
        trial_reset(l, scrambled);
        g_autoptr(GArray) parts = differing_parts(l, clean, scrambled);
        if (parts->len == 0)
            continue;
        expected = expected ? expected : trial_picture(l, clean, PICTURES);
        if (trial_picture(l, scrambled, PICTURES) != expected) {
            scramble(l->wired, scrambled, seed);
            report(l, find_culprit(l, scrambled, parts, expected), findings);
            return;
        }
    }
}
