#include "sim/engine/schedule.h"

#include "base/graph.h"
#include "base/pins.h"

enum { MAX_DEPTH = 40, NO_REGION = INT32_MAX };
static const double WORTH_A_TEST = 3.5; // instructions saved on average

// The inside of one `if`. Region 0 is the outside of all.
typedef struct {
    uint32_t parent, depth;
    net_id select;
    bool when;
    double cost;      // with that of the regions inside
    uint32_t actual;  // itself or, if it is not worth its test, the region that it joins
    GSequence *ready; // the places in the order of nodes whose operands are all computed
    GArray *waiting;  // regions inside that have ready nodes
    GArray *complete; // those of them that need nothing more from outside
    uint32_t outer_needs;
    bool is_waiting;
} region;

typedef struct {
    const schedule_job *job;
    graph *needs;
    GArray *regions;
    GHashTable *by_test;
    uint32_t *region_of;
    double *cone_cost; // as a tree, so only good for comparing
    graph *users;      // over nodes and, after them, regions
    uint32_t *pending;
    uint32_t *place; // of each node in the order
    GArray *steps;
} scheduler;

#define REGION(s, i) (&g_array_index((s)->regions, region, i))

double schedule_cost(const netlist *n, net_id id, bool in_lanes)
{
    const net_node *node = net_at(n, id);
    bool divides = node->op >= NET_UDIV && node->op <= NET_SREM;
    bool by_constant = net_at(n, node->in[1])->op == NET_CONST;
    if (!in_lanes)
        return divides ? (by_constant ? 4 : 20) : node->op == NET_ZEXT ? 0 : 1;
    unsigned widest = MAX(node->width, net_width(n, node->in[0]));
    double vectors = widest == 1 ? 0.5 : word_bytes(widest);
    if (divides)
        return by_constant ? 5 * vectors : 300;
    if (node->op == NET_READ)
        return NET_MEMORY(n, node->value)->depth <= 256 ? 4 * word_bytes(node->width) : 40;
    if (node->op == NET_MUL || node->op == NET_PARITY || node->op == NET_CONCAT ||
        (node->op >= NET_SHL && node->op <= NET_ASHR))
        return 3 * vectors;
    return 1.5 * vectors;
}

static bool is_given(const schedule_job *job, net_id id)
{
    return net_at(job->n, id)->op == NET_CONST || (job->given && job->given[id]);
}

static bool in_lanes(const schedule_job *job, net_id id)
{
    return job->in_lanes && job->in_lanes[id];
}

static const net_id *needs_of(const schedule_job *job, net_id id, unsigned *count)
{
    GArray *needs = job->needs ? job->needs[id] : NULL;
    *count = needs ? needs->len : 3;
    return needs ? (const net_id *)(const void *)needs->data : net_at(job->n, id)->in;
}

// How often a test of `select` for `when` lets its region be skipped. What is rare in time comes in
// runs, but a run is shorter than the lanes are wide.
static double skip_chance(const schedule_job *job, net_id select, bool when)
{
    if (!job->truth)
        return 0.6;
    double taken = when ? job->truth[select] : 1 - job->truth[select];
    return MAX(0.05, in_lanes(job, select) ? 0.9 - 1.2 * taken : 1 - taken);
}

static guint hash_test(const void *test)
{
    return (guint)((uintptr_t)test * 0x9E3779B97F4A7C15 >> 32);
}

static uint32_t region_inside(scheduler *s, uint32_t parent, net_id select, bool when)
{
    if (REGION(s, parent)->depth >= MAX_DEPTH)
        return parent;
    void *test = (void *)((uintptr_t)parent << 33 | (uintptr_t)select << 1 | when);
    uint32_t index = GPOINTER_TO_UINT(g_hash_table_lookup(s->by_test, test));
    if (!index) {
        index = s->regions->len;
        region added = {.parent = parent,
                        .depth = REGION(s, parent)->depth + 1,
                        .select = select,
                        .when = when};
        g_array_append_val(s->regions, added);
        g_hash_table_insert(s->by_test, test, GUINT_TO_POINTER(index));
    }
    return index;
}

// A node goes in the innermost region that holds all of its users.
static void use_in(scheduler *s, net_id id, uint32_t a)
{
    uint32_t b = s->region_of[id];
    while (b != NO_REGION && a != b) {
        if (REGION(s, a)->depth > REGION(s, b)->depth)
            a = REGION(s, a)->parent;
        else
            b = REGION(s, b)->parent;
    }
    s->region_of[id] = a;
}

static uint32_t operand_region(scheduler *s, net_id id, unsigned operand)
{
    const net_node *node = net_at(s->job->n, id);
    uint32_t own = s->region_of[id];
    if (node->op == NET_MUX && operand > 0)
        return region_inside(s, own, node->in[0], operand == 1);
    if (node->width > 1 || (node->op != NET_AND && node->op != NET_OR))
        return own;
    bool when = node->op == NET_AND;
    double saved[2];
    for (int i = 0; i < 2; i++)
        saved[i] = s->cone_cost[node->in[i]] * skip_chance(s->job, node->in[!i], when);
    bool is_skipped = operand == (saved[1] >= saved[0]);
    return is_skipped ? region_inside(s, own, node->in[!operand], when) : own;
}

static void find_order(scheduler *s)
{
    const schedule_job *job = s->job;
    for (net_id id = 1; id < job->n->nodes->len; id++) {
        unsigned count = 0;
        const net_id *needs = needs_of(job, id, &count);
        while (!is_given(job, id) && count-- > 0) {
            if (!is_given(job, needs[count]))
                graph_add(s->needs, id, needs[count]);
        }
    }
    g_autofree uint32_t *regions = g_new0(uint32_t, job->roots->len + 1);
    for (unsigned i = 0; i < job->roots->len; i++) {
        schedule_root root = g_array_index(job->roots, schedule_root, i);
        if (root.only_if) {
            net_id select = g_array_index(job->roots, schedule_root, root.only_if - 1).node;
            regions[i] = region_inside(s, regions[root.only_if - 1], select, root.when);
        }
        if (!is_given(job, root.node)) {
            graph_visit(s->needs, root.node);
            use_in(s, root.node, regions[i]);
        }
    }
    for (unsigned i = 0; i < s->needs->order->len; i++) {
        net_id id = GRAPH_ORDER(s->needs, i);
        const net_id *in = net_at(job->n, id)->in;
        s->cone_cost[id] =
            MIN(1e9, schedule_cost(job->n, id, in_lanes(job, id)) + s->cone_cost[in[0]] +
                         s->cone_cost[in[1]] + s->cone_cost[in[2]]);
    }
}

static void find_regions(scheduler *s)
{
    const schedule_job *job = s->job;
    for (unsigned i = s->needs->order->len; i-- > 0;) {
        net_id id = GRAPH_ORDER(s->needs, i);
        REGION(s, s->region_of[id])->cost += schedule_cost(job->n, id, in_lanes(job, id));
        unsigned count = 0;
        const net_id *needs = needs_of(job, id, &count);
        for (unsigned operand = 0; operand < count; operand++) {
            if (!is_given(job, needs[operand]))
                use_in(s, needs[operand], operand_region(s, id, operand));
        }
    }
    for (uint32_t i = s->regions->len - 1; i > 0; i--)
        REGION(s, REGION(s, i)->parent)->cost += REGION(s, i)->cost;
    for (uint32_t i = 0; i < s->regions->len; i++) {
        region *r = REGION(s, i);
        r->parent = REGION(s, r->parent)->actual;
        bool worth_it = i == 0 || r->cost * skip_chance(job, r->select, r->when) >= WORTH_A_TEST;
        r->actual = worth_it ? i : r->parent;
        r->ready = worth_it ? g_sequence_new(NULL) : NULL;
        r->complete = worth_it ? g_array_new(FALSE, FALSE, sizeof(uint32_t)) : NULL;
        r->waiting = worth_it ? g_array_new(FALSE, FALSE, sizeof(uint32_t)) : NULL;
    }
}

static void wait_for(scheduler *s, uint32_t vertex, uint32_t needed)
{
    graph_add(s->users, needed, vertex);
    s->pending[vertex]++;
}

static void offer_if_complete(scheduler *s, uint32_t index)
{
    const region *r = REGION(s, index);
    if (r->is_waiting && r->outer_needs == 0)
        g_array_append_val(REGION(s, r->parent)->complete, index);
}

// Counts, or counts off, that `user` reads `operand`, in the regions that hold only the user.
static void count_outer_need(scheduler *s, net_id user, net_id operand, bool is_met)
{
    uint32_t depth = REGION(s, s->region_of[operand])->depth;
    for (uint32_t r = s->region_of[user]; REGION(s, r)->depth > depth; r = REGION(s, r)->parent) {
        REGION(s, r)->outer_needs += is_met ? UINT32_MAX : 1;
        offer_if_complete(s, r);
    }
}

// A node waits for its operands and its region; a region for its select and the region around it.
static void count_waits(scheduler *s)
{
    uint32_t first_region = s->job->n->nodes->len;
    s->users = graph_new(first_region + s->regions->len);
    s->place = g_new0(uint32_t, first_region);
    s->pending = g_new0(uint32_t, s->users->count);
    for (unsigned i = 0; i < s->needs->order->len; i++) {
        net_id id = GRAPH_ORDER(s->needs, i);
        s->region_of[id] = REGION(s, s->region_of[id])->actual;
        wait_for(s, id, first_region + s->region_of[id]);
        s->place[id] = i;
        for (uint32_t e = s->needs->first[id]; e; e = GRAPH_EDGE(s->needs, e)->next) {
            wait_for(s, id, GRAPH_EDGE(s->needs, e)->to);
            count_outer_need(s, id, GRAPH_EDGE(s->needs, e)->to, false);
        }
    }
    for (uint32_t i = 1; i < s->regions->len; i++) {
        const region *r = REGION(s, i);
        if (r->actual == i)
            wait_for(s, first_region + i, first_region + r->parent);
        if (r->actual == i && !is_given(s->job, r->select))
            wait_for(s, first_region + i, r->select);
    }
}

static int compare_places(const void *a, const void *b, void *unused)
{
    (void)unused;
    return GPOINTER_TO_INT(a) - GPOINTER_TO_INT(b);
}

static void release_users(scheduler *s, uint32_t vertex)
{
    for (uint32_t e = s->users->first[vertex]; e; e = GRAPH_EDGE(s->users, e)->next) {
        uint32_t user = GRAPH_EDGE(s->users, e)->to;
        if (MAX(user, vertex) < s->job->n->nodes->len)
            count_outer_need(s, user, vertex, true);
        if (--s->pending[user])
            continue;
        if (user >= s->job->n->nodes->len) {
            release_users(s, user);
            continue;
        }
        uint32_t r = s->region_of[user];
        g_sequence_insert_sorted(REGION(s, r)->ready, GUINT_TO_POINTER(s->place[user]),
                                 compare_places, NULL);
        for (; r && !REGION(s, r)->is_waiting; r = REGION(s, r)->parent) {
            REGION(s, r)->is_waiting = true;
            g_array_append_val(REGION(s, REGION(s, r)->parent)->waiting, r);
            offer_if_complete(s, r);
        }
    }
}

static uint32_t pop(GArray *stack)
{
    uint32_t top = g_array_index(stack, uint32_t, stack->len - 1);
    g_array_set_size(stack, stack->len - 1);
    return top;
}

static void add_step(scheduler *s, schedule_step step)
{
    g_array_append_val(s->steps, step);
}

// Nodes go depth first, which keeps few values alive. An `if` is opened once all of it can be
// computed or, failing that, when nothing else can.
static void drain(scheduler *s, uint32_t index)
{
    region *r = REGION(s, index);
    while (!g_sequence_is_empty(r->ready) || r->waiting->len) {
        if (!g_sequence_is_empty(r->ready) && !r->complete->len) {
            GSequenceIter *first = g_sequence_get_begin_iter(r->ready);
            net_id id = GRAPH_ORDER(s->needs, GPOINTER_TO_UINT(g_sequence_get(first)));
            g_sequence_remove(first);
            add_step(s, (schedule_step){STEP_COMPUTE, id, false});
            release_users(s, id);
            continue;
        }
        uint32_t inner = pop(r->complete->len ? r->complete : r->waiting);
        region *inside = REGION(s, inner);
        if (!inside->is_waiting)
            continue;
        add_step(s, (schedule_step){inside->when ? STEP_IF : STEP_IF_NOT, inside->select, false});
        drain(s, inner);
        add_step(s, (schedule_step){.what = STEP_END_IF});
    }
    r->is_waiting = false;
}

// Going backwards, a node escapes if its last reader comes after the end of its `if`.
static void mark_escapes(scheduler *s)
{
    const schedule_job *job = s->job;
    g_autofree uint32_t *last_read = g_new0(uint32_t, job->n->nodes->len);
    for (unsigned i = 0; i < job->roots->len; i++)
        last_read[g_array_index(job->roots, schedule_root, i).node] = s->steps->len;
    uint32_t ends[MAX_DEPTH + 1] = {UINT32_MAX};
    unsigned depth = 0;
    for (uint32_t i = s->steps->len; i-- > 0;) {
        schedule_step *step = &g_array_index(s->steps, schedule_step, i);
        if (step->what == STEP_END_IF) {
            ends[++depth] = i;
        } else if (step->what != STEP_COMPUTE) {
            depth--;
            last_read[step->node] = MAX(last_read[step->node], i);
        } else {
            step->escapes = last_read[step->node] > ends[depth];
            for (uint32_t e = s->needs->first[step->node]; e; e = GRAPH_EDGE(s->needs, e)->next) {
                uint32_t *read = &last_read[GRAPH_EDGE(s->needs, e)->to];
                *read = MAX(*read, i);
            }
        }
    }
}

static void clear_region(void *entry)
{
    region *r = entry;
    g_clear_pointer(&r->ready, g_sequence_free);
    g_clear_pointer(&r->complete, g_array_unref);
    g_clear_pointer(&r->waiting, g_array_unref);
}

GArray *schedule(const schedule_job *job)
{
    uint32_t count = job->n->nodes->len;
    g_autoptr(graph) needs = graph_new(count);
    g_autoptr(GArray) regions = g_array_new(FALSE, TRUE, sizeof(region));
    g_autoptr(GHashTable) by_test = g_hash_table_new(hash_test, NULL);
    g_autofree uint32_t *region_of = g_new0(uint32_t, count);
    g_autofree double *cone_cost = g_new0(double, count);
    g_array_set_clear_func(regions, clear_region);
    g_array_set_size(regions, 1);
    for (net_id id = 0; id < count; id++)
        region_of[id] = NO_REGION;

    scheduler s = {job,
                   needs,
                   regions,
                   by_test,
                   region_of,
                   cone_cost,
                   .steps = g_array_new(FALSE, FALSE, sizeof(schedule_step))};
    find_order(&s);
    find_regions(&s);
    count_waits(&s);
    release_users(&s, count);
    drain(&s, 0);
    mark_escapes(&s);
    graph_free(s.users);
    g_free(s.pending);
    g_free(s.place);
    return s.steps;
}

double schedule_estimate(schedule_job job)
{
    g_autoptr(GArray) steps = schedule(&job);
    double chances[MAX_DEPTH + 1] = {1};
    unsigned depth = 0;
    double cost = 0;
    for (unsigned i = 0; i < steps->len; i++) {
        schedule_step step = g_array_index(steps, schedule_step, i);
        if (step.what == STEP_END_IF) {
            depth--;
        } else if (step.what == STEP_COMPUTE) {
            cost += chances[depth] * schedule_cost(job.n, step.node, in_lanes(&job, step.node));
        } else {
            cost += 2 * chances[depth];
            chances[depth + 1] =
                chances[depth] * (1 - skip_chance(&job, step.node, step.what == STEP_IF));
            depth++;
        }
    }
    return cost;
}
