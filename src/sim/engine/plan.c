#include "sim/engine/plan.h"

#include "sim/engine/print.h"

#include <string.h>

// Profiling gets this many node evaluations, within bounds on the samples.
enum { PROFILE_WORK = 12 << 20, LEAST_SAMPLES = 2048, TRUTH_SAMPLES = 256 };
static const double SPAN_OVERHEAD = 12, EXIT_OVERHEAD = 150; // instructions

double plan_step_cost(const netlist *design)
{
    return 0.5 * design->nodes->len + 2.0 * design->registers->len + 10;
}

net_id plan_port(const plan *p, unsigned port, unsigned clock)
{
    return NET_PORT(p->n, clock * p->port_count + port)->node;
}

const plan_leaf *plan_leaf_of(const plan *p, net_id id)
{
    const net_node *node = net_at(p->n, id);
    if (node->op != NET_INPUT || node->value < p->first_leaf)
        return NULL;
    return &g_array_index(p->leaves, plan_leaf, node->value - p->first_leaf);
}

// Nodes that were added since the last call take the level of their operands.
plan_level plan_level_of(const plan *p, net_id id)
{
    while (p->levels->len < p->n->nodes->len) {
        const net_id *in = net_at(p->n, p->levels->len)->in;
        const guint8 *levels = (guint8 *)p->levels->data;
        guint8 level = MAX(levels[in[0]], MAX(levels[in[1]], levels[in[2]]));
        g_array_append_val(p->levels, level);
    }
    return g_array_index(p->levels, guint8, id);
}

uint32_t plan_loop_of(const plan *p, net_id id)
{
    return id < p->loop_of->len ? g_array_index(p->loop_of, uint32_t, id) : 0;
}

net_id plan_add_leaf(plan *p, plan_leaf leaf, unsigned width, plan_level level)
{
    net_id id = net_add_input(p->n, "leaf", width)->node;
    g_array_append_val(p->leaves, leaf);
    plan_level_of(p, id);
    g_array_index(p->levels, guint8, id) = (guint8)level;
    return id;
}

static void add_need(plan *p, net_id id, net_id needed)
{
    if (!p->needs[id])
        p->needs[id] = g_array_new(FALSE, FALSE, sizeof(net_id));
    if (needed)
        g_array_append_val(p->needs[id], needed);
}

static void find_needs(plan *p, const pin_block *pins)
{
    const netlist *n = p->n;
    p->needs = g_new0(GArray *, n->nodes->len);
    print_add_root(p->roots, p->early_guard, NET_NONE);
    for (unsigned i = 0; i < p->loops->len; i++) {
        const plan_loop *loop = PLAN_LOOP(p, i);
        add_need(p, loop->run, p->early_guard);
        add_need(p, loop->run, loop->busy);
        g_array_append_vals(p->needs[loop->run], loop->inputs->data, loop->inputs->len);
        for (unsigned k = 0; k < loop->reads->len; k++)
            add_need(p, g_array_index(loop->reads, net_id, k), loop->run);
        print_add_root(p->roots, loop->run, NET_NONE);
    }
    for (unsigned r = 0; r < n->registers->len; r++) {
        net_id node = NET_REG(n, r)->node;
        plan_register planned = p->registers[r];
        if (planned.kind == KIND_SERIAL) {
            add_need(p, node, PLAN_LOOP(p, plan_loop_of(p, node) - 1)->run);
        } else if (planned.kind != KIND_HELD) {
            add_need(p, node, planned.a);
            add_need(p, node, planned.kind == KIND_COUNTING ? NET_NONE : planned.b);
        }
        if (planned.kind != KIND_HELD && planned.kind != KIND_SERIAL)
            print_add_root(p->roots, node, NET_NONE);
    }
    print_add_root(p->roots, p->late_guard, NET_NONE);
    for (unsigned i = 0; i < p->port_count; i++) {
        bool is_computed = pins->channels[i].mode >= PIN_SAMPLED && !p->is_guarded[i];
        for (unsigned clock = 0; is_computed && clock < p->clocks; clock++)
            print_add_root(p->roots, plan_port(p, i, clock), NET_NONE);
    }
}

// Marks what the roots need, and adds its cost to the level's. Where `hoisted_too` is false, it
// stops at the hoisted nodes.
static bool *reach(const plan *p, GArray *stack, bool hoisted_too, double *cost_by_level)
{
    bool *reached = g_new0(bool, p->n->nodes->len);
    while (stack->len) {
        net_id id = g_array_index(stack, net_id, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        plan_level level = plan_level_of(p, id);
        if (!id || reached[id])
            continue;
        reached[id] = true;
        if (level == LEVEL_HOISTED && !hoisted_too)
            continue;
        cost_by_level[level] += schedule_cost(p->n, id, level == LEVEL_LANE);
        if (p->needs[id])
            g_array_append_vals(stack, p->needs[id]->data, p->needs[id]->len);
        else
            g_array_append_vals(stack, net_at(p->n, id)->in, 3);
    }
    return reached;
}

static bool *reach_from_roots(const plan *p, bool hoisted_too, double *cost_by_level)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(net_id));
    for (unsigned i = 0; i < p->roots->len; i++)
        g_array_append_val(stack, g_array_index(p->roots, schedule_root, i).node);
    if (hoisted_too)
        g_array_append_val(stack, p->hoisted_guard);
    return reach(p, stack, hoisted_too, cost_by_level);
}

static void estimate(plan *p, const sorting *sorted, double step_cost)
{
    double by_level[LEVEL_LANE + 1] = {0};
    g_free(reach_from_roots(p, true, by_level));
    double span = SPAN_OVERHEAD + by_level[LEVEL_SPAN] + by_level[LEVEL_LANE];
    for (unsigned r = 0; r < p->n->registers->len; r++) {
        register_kind kind = p->registers[r].kind;
        unsigned bytes = word_bytes(net_width(p->n, NET_REG(p->n, r)->node));
        span += kind == KIND_SUM ? 30.0 * bytes : kind == KIND_LATCH ? 8 : 0;
    }
    double loops = 0;
    for (unsigned i = 0; i < p->loops->len; i++)
        loops += PLAN_LOOP(p, i)->cost;

    double exits = profile_rate(sorted->seen, sorted->exits, NULL);
    double restarts = profile_rate(sorted->seen, sorted->exits, sorted->ongoing);
    p->cost =
        ((span + loops) / LANES + restarts * (span + by_level[LEVEL_HOISTED] + EXIT_OVERHEAD)) /
            p->clocks +
        2 * exits * step_cost;
    p->exit_rate = exits;
}

static plan *plan_for(folding folded, const profile *seen, const pin_block *pins, double rare,
                      double step_cost)
{
    g_autoptr(sorting) sorted = sort_new(folded.n, seen, pins, rare);
    netlist *n = sort_prune(sorted, folded.n);
    sort_cycles(sorted, n);

    plan *p = g_new(plan, 1);
    *p = (plan){.n = n,
                .clocks = folded.clocks,
                .port_count = pins->channel_count,
                .first_leaf = n->ports->len,
                .leaves = g_array_new(FALSE, FALSE, sizeof(plan_leaf)),
                .registers = g_new0(plan_register, n->registers->len + 1),
                .loops = g_array_new(FALSE, FALSE, sizeof(plan_loop)),
                .is_guarded = g_new0(bool, pins->channel_count + 1),
                .levels = g_array_new(FALSE, FALSE, sizeof(guint8)),
                .loop_of = g_array_new(FALSE, TRUE, sizeof(uint32_t)),
                .roots = print_roots_new(),
                .out_of_phase = NET_PORT(n, fold_out_of_phase_port(n))->node,
                .broken = NET_PORT(n, fold_broken_port(n))->node};
    g_array_set_size(p->loop_of, n->nodes->len);
    for (net_id id = 0; id < n->nodes->len; id++)
        g_array_append_vals(p->levels, &(guint8){sorted->varying[id] ? LEVEL_LANE : LEVEL_HOISTED},
                            1);
    for (unsigned r = 0; r < n->registers->len; r++)
        p->registers[r] = (plan_register){.kind = sorted->kinds[r], .a = NET_REG(n, r)->next};

    plan_feedback(p, sorted);
    plan_guards(p, sorted);
    find_needs(p, pins);
    estimate(p, sorted, step_cost);
    return p;
}

// The plan's own leaves have no samples, so they read as 0.
static float *find_truth(const plan *p, const samples *taken, const net_state *state)
{
    g_autoptr(samples) few = samples_new(p->n);
    unsigned count = MIN(taken->rows->len, TRUTH_SAMPLES);
    g_array_set_size(few->rows, count);
    for (unsigned row = 0; row < count; row++) {
        unsigned from = (unsigned)((uint64_t)row * taken->rows->len / count);
        memcpy(samples_registers(few, row), samples_registers(taken, from),
               (taken->register_count + taken->port_count) * sizeof(uint64_t));
    }
    g_autoptr(profile) seen = profile_new(p->n, few, state, count);
    return profile_truth_rates(seen, p->n);
}

plan *plan_new(const netlist *design, const pin_block *pins, samples *taken, const net_state *state)
{
    static const double rare_rates[] = {1.0 / 200, 1.0 / 40, 1.0 / 1500, 1.0 / 8};
    folding folded = fold(design, pins, taken, state);
    g_autoptr(profile) seen = profile_new(folded.n, taken, state,
                                          MAX(LEAST_SAMPLES, PROFILE_WORK / folded.n->nodes->len));
    double step_cost = plan_step_cost(design);

    plan *best = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(rare_rates); i++) {
        g_autoptr(plan) tried = plan_for(folded, seen, pins, rare_rates[i], step_cost);
        if (!best || tried->cost < 0.9 * best->cost) {
            g_clear_pointer(&best, plan_free);
            best = g_steal_pointer(&tried);
        }
    }
    net_free(folded.n);
    best->is_live = reach_from_roots(best, false, (double[LEVEL_LANE + 1]){0});
    best->truth = find_truth(best, taken, state);
    return best;
}

void plan_free(plan *p)
{
    for (unsigned i = 0; i < p->loops->len; i++) {
        g_array_unref(PLAN_LOOP(p, i)->registers);
        g_array_unref(PLAN_LOOP(p, i)->memories);
        g_array_unref(PLAN_LOOP(p, i)->reads);
        g_array_unref(PLAN_LOOP(p, i)->inputs);
    }
    for (net_id id = 0; id < p->n->nodes->len; id++)
        g_clear_pointer(&p->needs[id], g_array_unref);
    net_free(p->n);
    g_array_unref(p->leaves);
    g_free(p->registers);
    g_array_unref(p->loops);
    g_free(p->is_guarded);
    g_array_unref(p->levels);
    g_array_unref(p->loop_of);
    g_free(p->needs);
    g_free(p->is_live);
    g_free(p->truth);
    g_array_unref(p->roots);
    g_free(p);
}
