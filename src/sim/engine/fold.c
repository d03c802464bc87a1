#include "sim/engine/fold.h"

#include "netlist/build.h"
#include "netlist/passes.h"
#include "netlist/rewrite.h"

#include <string.h>

enum { PROFILE_SAMPLES = 512, MAX_RESET_CANDIDATES = 256, PHASE_BITS = 4 };
static const double BUSY_RATE = 1.0 / (2 * FOLD_MAX_CLOCKS);

typedef struct {
    const netlist *n;
    const profile *seen;
    const bool *self_loops;
    known_bits *fixed; // for each node: the resets
    known_bits *nodes; // scratch
} folder;

bool *fold_find_self_loops(const netlist *n)
{
    bool *loops = g_new0(bool, n->registers->len + 1);
    g_autofree uint64_t *reads = g_new0(uint64_t, n->nodes->len); // which of 64 registers
    for (unsigned first = 0; first < n->registers->len; first += 64) {
        for (net_id id = 1; id < n->nodes->len; id++) {
            const net_node *node = net_at(n, id);
            reads[id] = reads[node->in[0]] | reads[node->in[1]] | reads[node->in[2]];
            if (node->op == NET_REGISTER && node->value - first < 64)
                reads[id] = UINT64_C(1) << (node->value - first);
        }
        for (unsigned r = first; r < MIN(first + 64, n->registers->len); r++)
            loops[r] = reads[NET_REG(n, r)->next] >> (r - first) & 1;
    }
    return loops;
}

bool fold_is_on_spine(const net_node *node, int operand)
{
    if (node->op == NET_MUX)
        return operand > 0;
    return node->in[operand] && (node->op == NET_ADD || node->op == NET_SUB || node->op > NET_MUX);
}

static bool is_busy(const folder *f, unsigned reg)
{
    return profile_rate(f->seen, profile_changes(f->seen, reg), NULL) >= BUSY_RATE;
}

static bool is_leaf_bit(const netlist *n, net_id id)
{
    const net_node *node = net_at(n, id);
    net_op source = node->op == NET_SLICE ? net_at(n, node->in[0])->op : node->op;
    return node->width == 1 && (source == NET_INPUT || source == NET_REGISTER);
}

// A reset is a bit that rests and that, turned over, would stop a divider or most of what counts.
static bool would_reset(folder *f, net_id id, bool resting, const known_bits *unknown)
{
    const netlist *n = f->n;
    f->fixed[id] = (known_bits){1, !resting};
    known_evaluate(n, unknown, f->fixed, f->nodes);
    f->fixed[id] = (known_bits){0};
    unsigned running = 0;
    unsigned stopped = 0;
    for (unsigned r = 0; r < n->registers->len; r++) {
        if (!f->self_loops[r] || !is_busy(f, r))
            continue;
        net_id next = NET_REG(n, r)->next;
        running++;
        stopped += known_whole(n, f->nodes, next);
        if (known_whole(n, f->nodes, next) && net_width(n, next) < PHASE_BITS)
            return true;
    }
    return stopped && 2 * stopped >= running;
}

static void find_resets(folder *f)
{
    const netlist *n = f->n;
    g_autofree bool *feeds_busy = g_new0(bool, n->nodes->len);
    for (unsigned r = 0; r < n->registers->len; r++)
        feeds_busy[NET_REG(n, r)->next] |= f->self_loops[r] && is_busy(f, r);
    for (net_id id = n->nodes->len - 1; id > 0; id--) {
        for (int i = 0; i < 3; i++)
            feeds_busy[net_at(n, id)->in[i]] |= feeds_busy[id];
    }
    g_autofree known_bits *unknown = g_new0(known_bits, n->registers->len + 1);
    unsigned tried = 0;
    for (net_id id = 1; id < n->nodes->len && tried < MAX_RESET_CANDIDATES; id++) {
        if (!feeds_busy[id] || !is_leaf_bit(n, id))
            continue;
        bool resting = profile_always(f->seen, id, true, NULL);
        if (!resting && !profile_always(f->seen, id, false, NULL))
            continue;
        tried++;
        if (would_reset(f, id, resting, unknown))
            f->fixed[id] = (known_bits){1, resting};
    }
}

// Leaves what is known of this clock in `f->nodes`, and of the next in `registers`.
static void step_known(folder *f, known_bits *registers)
{
    known_evaluate(f->n, registers, f->fixed, f->nodes);
    for (unsigned r = 0; r < f->n->registers->len; r++)
        registers[r] = f->nodes[NET_REG(f->n, r)->next];
}

// The low bits of busy registers that come back after `clocks`, whatever all else does.
static known_bits *find_phase(folder *f, const uint64_t *start, unsigned clocks)
{
    unsigned count = f->n->registers->len;
    known_bits *phase = g_new0(known_bits, count + 1);
    for (unsigned r = 0; r < count; r++) {
        uint64_t mask = net_mask(MIN(net_width(f->n, NET_REG(f->n, r)->node), 8 * PHASE_BITS));
        phase[r] = is_busy(f, r) ? (known_bits){mask, start[r] & mask} : (known_bits){0};
    }
    g_autofree known_bits *later = g_new(known_bits, count + 1);
    for (bool shrank = true; shrank;) {
        memcpy(later, phase, count * sizeof *later);
        for (unsigned c = 0; c < clocks; c++)
            step_known(f, later);
        shrank = false;
        for (unsigned r = 0; r < count; r++) {
            uint64_t mask = phase[r].mask & later[r].mask & ~(phase[r].value ^ later[r].value);
            shrank |= mask != phase[r].mask;
            phase[r] = (known_bits){mask, phase[r].value & mask};
        }
    }
    return phase;
}

// How much folding would gain: the bits of the registers whose value comes straight back in some
// clocks of the period, as only the phase decides, and which are busy in others.
static unsigned count_enabled_bits(folder *f, const known_bits *phase, unsigned clocks)
{
    const netlist *n = f->n;
    unsigned count = n->registers->len;
    g_autofree known_bits *registers = g_memdup2(phase, (count + 1) * sizeof *phase);
    g_autofree unsigned *rests = g_new0(unsigned, count + 1);
    for (unsigned c = 0; c < clocks; c++) {
        step_known(f, registers);
        for (unsigned r = 0; r < count; r++) {
            net_id id = NET_REG(n, r)->next;
            for (const net_node *mux; (mux = net_at(n, id))->op == NET_MUX;) {
                if (!f->nodes[mux->in[0]].mask)
                    break;
                id = mux->in[f->nodes[mux->in[0]].value ? 1 : 2];
            }
            rests[r] += id == NET_REG(n, r)->node;
        }
    }
    unsigned bits = 0;
    for (unsigned r = 0; r < count; r++) {
        if (rests[r] && rests[r] < clocks && is_busy(f, r))
            bits += net_width(n, NET_REG(n, r)->node);
    }
    return bits;
}

// A read sees the writes of the step's earlier clocks, which are all that `to` has so far.
static net_id read_after_writes(netlist *to, uint32_t memory, net_id address)
{
    net_id word = net_read(to, memory, address);
    const net_memory *m = NET_MEMORY(to, memory);
    net_id wide = net_resize(to, address, NET_MAX_WIDTH, false);
    net_id exists = net_binary(to, NET_ULT, wide, net_const(to, NET_MAX_WIDTH, m->depth));
    for (unsigned w = 0; w < m->writes->len; w++) {
        const net_write *write = NET_WRITE(m, w);
        net_id same =
            net_binary(to, NET_EQ, wide, net_resize(to, write->address, NET_MAX_WIDTH, false));
        word =
            net_mux(to, net_and(to, write->enable, net_and(to, same, exists)), write->data, word);
    }
    return word;
}

// Copies one clock, from the values in `state`, which it updates. Returns "a reset is not at rest".
static net_id unroll_clock(folder *f, netlist *to, unsigned clock, net_id *state)
{
    const netlist *n = f->n;
    g_auto(net_rewrite) copy = net_rewrite_into(n, to);
    copy.flatten = true;
    net_id broken = net_const(to, 1, 0);
    for (net_id id = 1; id < n->nodes->len; id++) {
        const net_node *node = net_at(n, id);
        if (node->op == NET_REGISTER)
            copy.map[id] = state[node->value];
        else if (node->op == NET_INPUT)
            copy.map[id] = NET_PORT(to, node->value)->node;
        else if (node->op == NET_READ && NET_MEMORY(to, node->value)->writes->len)
            copy.map[id] =
                read_after_writes(to, (uint32_t)node->value, net_rewrite_node(&copy, node->in[0]));
        if (f->fixed[id].mask)
            broken = net_or(to, broken,
                            net_equals(to, net_rewrite_node(&copy, id), !f->fixed[id].value));
        if (known_whole(n, f->nodes, id))
            copy.map[id] = net_const(to, node->width, f->nodes[id].value);
    }
    for (unsigned i = 0; i < n->ports->len; i++) {
        net_id value = net_rewrite_node(&copy, NET_PORT(n, i)->node);
        if (clock > 0)
            net_add_output(to, "later", value);
        else if (!NET_PORT(n, i)->is_input)
            NET_PORT(to, i)->node = value;
    }
    for (unsigned r = 0; r < n->registers->len; r++)
        state[r] = net_rewrite_node(&copy, NET_REG(n, r)->next);
    for (unsigned m = 0; m < n->memories->len; m++) {
        for (unsigned w = 0; w < NET_MEMORY(n, m)->writes->len; w++) {
            const net_write *write = NET_WRITE(NET_MEMORY(n, m), w);
            net_id enable = net_rewrite_node(&copy, write->enable);
            if (clock > 0 && enable == net_const(to, 1, 0))
                continue; // those of the first clock stay, or a RAM could pass for a ROM
            net_id address = net_rewrite_node(&copy, write->address);
            net_add_write(to, m, enable, address, net_rewrite_node(&copy, write->data));
        }
    }
    return broken;
}

static netlist *unroll(folder *f, const known_bits *phase, unsigned clocks)
{
    unsigned count = f->n->registers->len;
    g_auto(net_rewrite) start = net_rewrite_begin(f->n);
    g_autoptr(netlist) to = start.to;
    net_rewrite_inputs(&start);

    g_autofree net_id *state = g_new(net_id, count + 1);
    net_id out_of_phase = net_const(to, 1, 0);
    net_id broken = out_of_phase;
    for (unsigned r = 0; r < count; r++) {
        state[r] = NET_REG(to, r)->node;
        net_id bits = net_and(to, state[r], net_const(to, net_width(to, state[r]), phase[r].mask));
        out_of_phase = net_or(to, out_of_phase, net_not(to, net_equals(to, bits, phase[r].value)));
    }
    g_autofree known_bits *registers = g_memdup2(phase, (count + 1) * sizeof *phase);
    for (unsigned clock = 0; clock < clocks; clock++) {
        step_known(f, registers);
        broken = net_or(to, broken, unroll_clock(f, to, clock, state));
    }
    for (unsigned r = 0; r < count; r++)
        net_set_next(to, NET_REG(to, r)->node, state[r]);
    net_add_output(to, "out_of_phase", out_of_phase);
    net_add_output(to, "broken", broken);
    return net_flatten(to);
}

// The period to fold, or 1. A longer one must gain clearly more.
static unsigned choose_period(folder *f, const pin_block *pins, const uint64_t *start)
{
    static const unsigned periods[] = {2, 3, 4, 5, 6, 8, 10, 12, FOLD_MAX_CLOCKS};
    for (unsigned i = 0; i < pins->channel_count; i++) {
        if (pins->channels[i].mode == PIN_STREAMED)
            return 1;
    }
    unsigned best = 1;
    unsigned best_bits = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(periods); i++) {
        g_autofree known_bits *phase = find_phase(f, start, periods[i]);
        unsigned bits = count_enabled_bits(f, phase, periods[i]);
        if (bits * best > best_bits * periods[i] && bits >= periods[i]) {
            best = periods[i];
            best_bits = bits;
        }
    }
    return best;
}

folding fold(const netlist *design, const pin_block *pins, samples *taken, const net_state *state)
{
    unsigned count = design->registers->len;
    g_autoptr(profile) seen = profile_new(design, taken, state, PROFILE_SAMPLES);
    g_autofree bool *self_loops = fold_find_self_loops(design);
    g_autofree known_bits *fixed = g_new0(known_bits, design->nodes->len);
    g_autofree known_bits *nodes = g_new0(known_bits, design->nodes->len);
    folder f = {design, seen, self_loops, fixed, nodes};
    find_resets(&f);

    folding best = {.clocks = choose_period(&f, pins, state->registers)};
    g_autofree known_bits *phase = best.clocks > 1 ? find_phase(&f, state->registers, best.clocks)
                                                   : g_new0(known_bits, count + 1);
    // The step may start at any clock of the period. The least logic is left when the divided clock
    // comes at its end.
    g_autofree known_bits *best_phase = NULL;
    for (unsigned start = 0; start < best.clocks; start++) {
        g_autoptr(netlist) unrolled = unroll(&f, phase, best.clocks);
        if (!best.n || unrolled->nodes->len < best.n->nodes->len) {
            g_clear_pointer(&best.n, net_free);
            g_free(best_phase);
            best.n = g_steal_pointer(&unrolled);
            best_phase = g_memdup2(phase, (count + 1) * sizeof *phase);
        }
        step_known(&f, phase);
    }
    for (unsigned row = 0; best_phase && row < taken->rows->len; row++) {
        uint64_t *registers = samples_registers(taken, row);
        for (unsigned r = 0; r < count; r++)
            registers[r] = (registers[r] & ~best_phase[r].mask) | best_phase[r].value;
    }
    return best;
}
