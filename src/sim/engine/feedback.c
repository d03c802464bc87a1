// The cycles that no assumption cuts. A register alone on one often has a closed form; the others
// become loops.
#include "netlist/build.h"
#include "netlist/interpret.h"
#include "netlist/rewrite.h"
#include "sim/engine/plan.h"

enum { SHORTEST_LINE = 4 }; // delays; fewer are cheaper in variables

typedef struct {
    plan *p;
    const sorting *sorted;
    uint32_t first_memory; // among the vertices
    uint32_t component;
    GArray *members; // of net_id, operands first
} cycle;

static bool is_member(const cycle *c, net_id id)
{
    return id && id < c->first_memory && c->sorted->needs->component[id] == c->component;
}

// A copy of the cycle's logic in which its registers are yet to be replaced.
static net_rewrite copy_of(const cycle *c)
{
    net_rewrite copy = net_rewrite_into(c->p->n, c->p->n);
    for (unsigned i = 0; i < c->members->len; i++) {
        const net_id *in = net_at(c->p->n, g_array_index(c->members, net_id, i))->in;
        for (int k = 0; k < 3; k++)
            copy.map[in[k]] = is_member(c, in[k]) ? NET_NONE : in[k];
    }
    return copy;
}

static void plan_latch(const cycle *c, unsigned reg)
{
    netlist *n = c->p->n;
    net_id from[2];
    for (unsigned value = 0; value < 2; value++) {
        g_auto(net_rewrite) copy = copy_of(c);
        copy.map[NET_REG(n, reg)->node] = net_const(n, 1, value);
        from[value] = net_rewrite_node(&copy, NET_REG(n, reg)->next);
    }
    c->p->registers[reg] =
        (plan_register){.kind = KIND_LATCH, .a = net_binary(n, NET_XOR, from[0], from[1]), from[0]};
}

// Each member as "loads ? amount : register + amount".
static bool plan_sum(const cycle *c, unsigned reg)
{
    netlist *n = c->p->n;
    g_autofree plan_register *forms = g_new0(plan_register, c->first_memory);
    for (unsigned i = 0; i < c->members->len; i++) {
        net_id id = g_array_index(c->members, net_id, i);
        net_node node = *net_at(n, id);
        plan_register in[3];
        for (int k = 0; k < 3; k++)
            in[k] = is_member(c, node.in[k])
                        ? forms[node.in[k]]
                        : (plan_register){.a = net_const(n, 1, 1), .b = node.in[k]};
        bool inside[] = {is_member(c, node.in[0]), is_member(c, node.in[1])};
        if (node.op == NET_REGISTER) {
            forms[id] = (plan_register){
                .kind = KIND_SUM, .a = net_const(n, 1, 0), net_const(n, node.width, 0)};
        } else if (node.op == NET_MUX && !inside[0]) {
            net_id loads = net_mux(n, node.in[0], in[1].a, in[2].a);
            forms[id] = (plan_register){
                .kind = KIND_SUM, .a = loads, net_mux(n, node.in[0], in[1].b, in[2].b)};
        } else if ((node.op == NET_ADD && inside[0] != inside[1]) ||
                   (node.op == NET_SUB && !inside[1])) {
            forms[id] = (plan_register){
                .kind = KIND_SUM, .a = in[inside[1]].a, net_binary(n, node.op, in[0].b, in[1].b)};
        } else {
            return false;
        }
    }
    c->p->registers[reg] = forms[NET_REG(n, reg)->next];
    return true;
}

static bool is_linear(const cycle *c, const net_node *node)
{
    for (int k = 0; k < 3; k++) {
        if (node->in[k] && !is_member(c, node->in[k]) && !net_is_const(c->p->n, node->in[k], NULL))
            return false;
    }
    if (node->op == NET_AND || node->op == NET_OR)
        return !is_member(c, node->in[1]);
    return node->op == NET_REGISTER || node->op == NET_NOT || node->op == NET_XOR ||
           node->op == NET_PARITY || node->op > NET_MUX;
}

// The register's value in each lane and after the last, from `start`.
static void follow(const cycle *c, net_id next, uint64_t *values, uint64_t start, uint64_t *lanes)
{
    const netlist *n = c->p->n;
    lanes[0] = start;
    for (unsigned lane = 0; lane < LANES; lane++) {
        for (unsigned i = 0; i < c->members->len; i++) {
            net_id id = g_array_index(c->members, net_id, i);
            const net_node *node = net_at(n, id);
            values[id] = node->op == NET_REGISTER
                             ? lanes[lane]
                             : net_operate(n, node, values[node->in[0]], values[node->in[1]], 0);
        }
        lanes[lane + 1] = values[next];
    }
}

// An LFSR: the lanes that follow from a state are the exclusive or of those from its parts.
static bool plan_linear(const cycle *c, unsigned reg)
{
    const netlist *n = c->p->n;
    for (unsigned i = 0; i < c->members->len; i++) {
        if (!is_linear(c, net_at(n, g_array_index(c->members, net_id, i))))
            return false;
    }
    g_autofree uint64_t *values = g_new0(uint64_t, n->nodes->len);
    for (net_id id = 1; id < n->nodes->len; id++)
        net_is_const(n, id, &values[id]);
    net_id next = NET_REG(n, reg)->next;
    size_t rows = (size_t)16 * ((net_width(n, next) + 3) / 4);
    uint64_t *table = g_new(uint64_t, rows * (LANES + 1));
    for (size_t row = 0; row < rows; row++) {
        uint64_t *lanes = table + row * (LANES + 1);
        follow(c, next, values, (row % 16 << row / 16 * 4) & net_mask(net_width(n, next)), lanes);
        for (unsigned lane = 0; row >= 16 && lane <= LANES; lane++)
            lanes[lane] ^= table[lane]; // what follows from zero counts once
    }
    c->p->registers[reg] = (plan_register){.kind = KIND_LINEAR, .table = table};
    return true;
}

// Takes the registers of long lines of plain delays, but for their heads, off the loop's list.
static bool find_lines(const cycle *c, plan_loop *loop)
{
    const netlist *n = c->p->n;
    plan_register *planned = c->p->registers;
    g_autofree unsigned *follower = g_new0(unsigned, n->registers->len); // plus 1
    for (unsigned i = 0; i < loop->registers->len; i++) {
        unsigned reg = g_array_index(loop->registers, unsigned, i);
        const net_node *next = net_at(n, NET_REG(n, reg)->next);
        if (next->op == NET_REGISTER)
            follower[next->value] = reg + 1;
    }
    g_autoptr(GArray) all = loop->registers;
    loop->registers = g_array_new(FALSE, FALSE, sizeof(unsigned));
    bool is_ring = all->len == c->members->len && !loop->memories->len; // then any may be the head
    for (unsigned i = 0; i < all->len; i++) {
        unsigned head = g_array_index(all, unsigned, i);
        const net_node *next = net_at(n, NET_REG(n, head)->next);
        if (is_ring && i == 0)
            follower[next->value] = 0;
        else if (next->op == NET_REGISTER)
            continue;
        unsigned length = 0;
        for (unsigned r = follower[head]; r; r = follower[r - 1])
            length++;
        for (unsigned r = follower[head]; r && length >= SHORTEST_LINE; r = follower[r - 1])
            planned[r - 1] = (plan_register){.kind = KIND_SERIAL,
                                             .a = NET_REG(n, head)->node,
                                             .delay = ++planned[head].followers};
    }
    for (unsigned i = 0; i < all->len; i++) {
        if (!planned[g_array_index(all, unsigned, i)].delay)
            g_array_append_val(loop->registers, g_array_index(all, unsigned, i));
    }
    return loop->registers->len < all->len;
}

// From the selects outside the loop alone: may `next` differ from `own`?
static net_id may_change(const cycle *c, net_id next, net_id own, int *budget)
{
    netlist *n = c->p->n;
    net_node node = *net_at(n, next);
    if (next == own || node.op != NET_MUX || !is_member(c, next) || --*budget < 0)
        return net_const(n, 1, next != own);
    net_id then = may_change(c, node.in[1], own, budget);
    net_id otherwise = may_change(c, node.in[2], own, budget);
    if (!is_member(c, node.in[0]))
        return net_mux(n, node.in[0], then, otherwise);
    net_node select = *net_at(n, node.in[0]);
    for (int k = 0; select.op == NET_AND && k < 2; k++)
        then = is_member(c, select.in[k]) ? then : net_and(n, select.in[k], then);
    return net_or(n, then, otherwise);
}

static net_id find_enable(const cycle *c, const plan_loop *loop)
{
    netlist *n = c->p->n;
    net_id enable = net_const(n, 1, 0);
    for (unsigned i = 0; i < loop->registers->len; i++) {
        const net_register *reg = NET_REG(n, g_array_index(loop->registers, unsigned, i));
        enable = net_or(n, enable, may_change(c, reg->next, reg->node, &(int){64}));
    }
    return plan_level_of(c->p, enable) == LEVEL_LANE ? enable : NET_NONE;
}

// The share of spans in which a loop has something to do.
static double busy_share(const cycle *c, const plan_loop *loop)
{
    const profile *seen = c->sorted->seen;
    g_autofree uint64_t *changes = g_new0(uint64_t, seen->words);
    g_autofree uint64_t *ongoing = g_new0(uint64_t, seen->words);
    for (unsigned i = 0; i < loop->registers->len; i++) {
        unsigned reg = g_array_index(loop->registers, unsigned, i);
        profile_unite(seen, changes, profile_changes(seen, reg));
        profile_unite(seen, ongoing, profile_ongoing(seen, reg));
    }
    double share =
        profile_rate(seen, changes, NULL) + 0.4 * LANES * profile_rate(seen, changes, ongoing);
    return MIN(1, share);
}

// Until a loop's registers first change, they are the same in all lanes.
static net_id find_busy_lanes(const cycle *c, const plan_loop *loop)
{
    netlist *n = c->p->n;
    g_auto(net_rewrite) copy = copy_of(c);
    g_autoptr(GArray) checks = g_array_new(FALSE, FALSE, sizeof(branching_item));
    for (unsigned i = 0; i < loop->registers->len; i++) {
        unsigned reg = g_array_index(loop->registers, unsigned, i);
        net_id node = NET_REG(n, reg)->node;
        copy.map[node] =
            plan_add_leaf(c->p, (plan_leaf){LEAF_CARRY, reg}, net_width(n, node), LEVEL_SPAN);
    }
    for (unsigned i = 0; i < loop->registers->len; i++) {
        const net_register *reg = NET_REG(n, g_array_index(loop->registers, unsigned, i));
        branching_item check = {net_rewrite_node(&copy, reg->next), copy.map[reg->node]};
        g_array_append_val(checks, check);
    }
    return plan_any_differs(n, checks);
}

static void add_input(const cycle *c, plan_loop *loop, GHashTable *added, net_id id)
{
    if (id && !is_member(c, id) && !net_is_const(c->p->n, id, NULL) &&
        g_hash_table_add(added, GUINT_TO_POINTER(id)))
        g_array_append_val(loop->inputs, id);
}

static void plan_serial(const cycle *c, plan_loop *loop)
{
    plan *p = c->p;
    g_autoptr(GHashTable) added = g_hash_table_new(NULL, NULL);
    bool is_plain = !find_lines(c, loop) && !loop->memories->len;
    loop->cost = 4 + loop->registers->len;
    for (unsigned i = 0; i < c->members->len; i++) {
        net_id id = g_array_index(c->members, net_id, i);
        const net_node *node = net_at(p->n, id);
        g_array_index(p->loop_of, uint32_t, id) = p->loops->len + 1;
        loop->cost += node->op == NET_REGISTER ? 0 : schedule_cost(p->n, id, false);
        if (node->op == NET_READ && c->sorted->busy[node->value])
            g_array_append_val(loop->reads, id);
        if (node->op == NET_REGISTER)
            p->registers[node->value].kind = KIND_SERIAL;
        for (int k = 0; k < 3; k++)
            add_input(c, loop, added, node->in[k]);
    }
    for (unsigned i = 0; i < loop->memories->len; i++) {
        const net_memory *memory = NET_MEMORY(p->n, g_array_index(loop->memories, unsigned, i));
        for (unsigned w = 0; w < memory->writes->len; w++) {
            add_input(c, loop, added, NET_WRITE(memory, w)->enable);
            add_input(c, loop, added, NET_WRITE(memory, w)->address);
            add_input(c, loop, added, NET_WRITE(memory, w)->data);
            loop->cost += 4;
        }
    }
    double share = is_plain ? busy_share(c, loop) : 1;
    loop->enable = is_plain ? find_enable(c, loop) : NET_NONE;
    loop->cost = (loop->cost + loop->inputs->len) * LANES * share;
    loop->busy = share < 0.7 ? find_busy_lanes(c, loop) : NET_NONE;
    loop->run = plan_add_leaf(p, (plan_leaf){LEAF_LOOP, p->loops->len}, 1, LEVEL_LANE);
    g_array_append_val(p->loops, *loop);
}

static int compare_ids(const void *a, const void *b)
{
    return (*(const net_id *)a > *(const net_id *)b) - (*(const net_id *)a < *(const net_id *)b);
}

static void plan_cycle(cycle *c, uint32_t start, uint32_t end)
{
    const netlist *n = c->p->n;
    g_autoptr(GArray) registers = g_array_new(FALSE, FALSE, sizeof(unsigned));
    g_autoptr(GArray) memories = g_array_new(FALSE, FALSE, sizeof(unsigned));
    g_array_set_size(c->members, 0);
    for (uint32_t i = start; i < end; i++) {
        uint32_t vertex = GRAPH_ORDER(c->sorted->needs, i);
        if (vertex >= c->first_memory)
            g_array_append_vals(memories, &(unsigned){vertex - c->first_memory}, 1);
        else
            g_array_append_val(c->members, vertex);
        if (vertex < c->first_memory && net_at(n, vertex)->op == NET_REGISTER)
            g_array_append_vals(registers, &(unsigned){(unsigned)net_at(n, vertex)->value}, 1);
    }
    g_array_sort(c->members, compare_ids);

    if (registers->len == 1 && memories->len == 0) {
        unsigned reg = g_array_index(registers, unsigned, 0);
        if (net_width(n, NET_REG(n, reg)->node) == 1) {
            plan_latch(c, reg);
            return;
        }
        if (plan_sum(c, reg) || plan_linear(c, reg))
            return;
    }
    plan_serial(c, &(plan_loop){.registers = g_steal_pointer(&registers),
                                .memories = g_steal_pointer(&memories),
                                .reads = g_array_new(FALSE, FALSE, sizeof(net_id)),
                                .inputs = g_array_new(FALSE, FALSE, sizeof(net_id))});
}

void plan_feedback(plan *p, const sorting *sorted)
{
    const graph *g = sorted->needs;
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(net_id));
    cycle c = {p, sorted, .first_memory = g->count - p->n->memories->len, .members = members};
    for (uint32_t start = 0, end = 0; start < g->order->len; start = end) {
        end = graph_component_end(g, start);
        uint32_t vertex = GRAPH_ORDER(g, start);
        c.component = g->component[vertex];
        if (end - start > 1 || (vertex >= c.first_memory && sorted->busy[vertex - c.first_memory]))
            plan_cycle(&c, start, end);
    }
}
