// The serial parts of a span: scalar loops over the lanes.
#include "sim/engine/generate_span.h"

static const plan *plan_of(const printer *p)
{
    return ((const span_context *)p->data)->plan;
}

static unsigned bits_of(const printer *p, net_id id)
{
    return print_word_bits(net_width(p->n, id));
}

static net_id register_node(const printer *p, const plan_loop *loop, unsigned i)
{
    return NET_REG(p->n, g_array_index(loop->registers, unsigned, i))->node;
}

static void declare_registers(printer *p)
{
    const plan_register *planned = plan_of(p)->registers;
    for (unsigned r = 0; r < p->n->registers->len; r++) {
        net_id id = NET_REG(p->n, r)->node;
        if (planned[r].followers)
            print_line(p, "LINE(%u, a%u, %u);", bits_of(p, id), id, planned[r].followers);
        else if (planned[r].kind == KIND_SERIAL && !planned[r].delay)
            print_line(p, "LANE_ARRAY(%u, a%u);", bits_of(p, id), id);
    }
    for (unsigned r = 0; r < p->n->registers->len; r++) {
        net_id id = NET_REG(p->n, r)->node;
        if (planned[r].delay)
            print_line(p, "u%1$u *const a%2$u = a%3$u - %4$u;\n*a%2$u = registers[%5$u];",
                       bits_of(p, id), id, planned[r].a, planned[r].delay, r);
    }
}

void span_print_slides(printer *p)
{
    for (unsigned r = 0; r < p->n->registers->len; r++) {
        if (plan_of(p)->registers[r].followers)
            print_line(p, "SLIDE(a%u, %u);", NET_REG(p->n, r)->node,
                       plan_of(p)->registers[r].followers);
    }
}

void span_declare_loops(printer *p)
{
    declare_registers(p);
    for (unsigned l = 0; l < plan_of(p)->loops->len; l++) {
        const plan_loop *loop = PLAN_LOOP(plan_of(p), l);
        for (unsigned i = 0; i < loop->reads->len; i++) {
            net_id id = g_array_index(loop->reads, net_id, i);
            print_line(p, "LANE_ARRAY(%u, a%u);", bits_of(p, id), id);
        }
        for (unsigned i = 0; i < loop->memories->len; i++) {
            unsigned memory = g_array_index(loop->memories, unsigned, i);
            print_line(p, "static overwritten undo%u[%u];\nu32 undo_count%u;", memory,
                       LANES * NET_MEMORY(p->n, memory)->writes->len, memory);
        }
    }
}

void span_print_stored(printer *p, net_id id)
{
    span_print_load(p, id, print_text(p, "a%u", id));
}

void span_print_undo(printer *p)
{
    for (unsigned l = 0; l < plan_of(p)->loops->len; l++) {
        const GArray *memories = PLAN_LOOP(plan_of(p), l)->memories;
        for (unsigned i = 0; i < memories->len; i++) {
            unsigned memory = g_array_index(memories, unsigned, i);
            print_line(p, "UNDO(%s, undo%u, undo_count%u, count);", print_memory(p, memory), memory,
                       memory);
        }
    }
}

static bool print_carry(printer *p, net_id id)
{
    const net_node *node = net_at(p->n, id);
    if (node->op == NET_REGISTER && plan_of(p)->registers[node->value].delay)
        print_line(p, "s%1$u = a%1$u[lane];", id);
    else if (node->op == NET_REGISTER)
        print_line(p, "s%u = c%u;", id, (unsigned)node->value);
    return node->op == NET_REGISTER;
}

static void print_writes(printer *p, unsigned memory)
{
    for (unsigned w = 0; w < NET_MEMORY(p->n, memory)->writes->len; w++) {
        const net_write *write = NET_WRITE(NET_MEMORY(p->n, memory), w);
        print_line(p, "if (%s && %s) WRITE(%s, %s, %s, undo%u[undo_count%u++], lane);",
                   print_scalar(p, write->enable), print_in_range(p, memory, write->address),
                   print_memory(p, memory), print_scalar(p, write->address),
                   print_scalar(p, write->data), memory, memory);
    }
}

// One lane, in scalars.
static void print_body(const printer *outer, unsigned index)
{
    const plan *planned = plan_of(outer);
    const plan_loop *loop = PLAN_LOOP(planned, index);
    printer inner = *outer;
    printer *p = &inner;
    inner.in_lanes = NULL;
    inner.special = print_carry;

    g_autofree bool *outside = g_new(bool, p->n->nodes->len);
    for (net_id id = 0; id < p->n->nodes->len; id++)
        outside[id] = plan_loop_of(planned, id) != index + 1;
    g_autoptr(GArray) roots = print_roots_new();
    for (unsigned i = 0; i < loop->registers->len; i++) {
        unsigned reg = g_array_index(loop->registers, unsigned, i);
        if (!loop->enable)
            print_line(p, "a%u[lane] = c%u;", NET_REG(p->n, reg)->node, reg);
        print_add_root(roots, NET_REG(p->n, reg)->next);
    }
    for (unsigned i = 0; i < loop->reads->len; i++)
        print_add_root(roots, g_array_index(loop->reads, net_id, i));
    for (unsigned i = 0; i < loop->memories->len; i++)
        print_add_write_roots(p->n, g_array_index(loop->memories, unsigned, i), roots);
    print_logic(p, (schedule_job){.roots = roots, .given = outside, .truth = planned->truth});

    for (unsigned i = 0; i < loop->reads->len; i++)
        print_line(p, "a%1$u[lane] = s%1$u;", g_array_index(loop->reads, net_id, i));
    for (unsigned i = 0; i < loop->memories->len; i++)
        print_writes(p, g_array_index(loop->memories, unsigned, i));
    for (unsigned i = 0; i < loop->registers->len; i++) {
        unsigned reg = g_array_index(loop->registers, unsigned, i);
        print_line(p, "c%u = %s;", reg, print_scalar(p, NET_REG(p->n, reg)->next));
    }
}

static void print_inputs(printer *p, const plan_loop *loop, bool in_the_loop)
{
    for (unsigned i = 0; i < loop->inputs->len; i++) {
        net_id id = g_array_index(loop->inputs, net_id, i);
        unsigned bits = bits_of(p, id);
        if (p->in_lanes[id] && in_the_loop)
            print_line(p, "u%u s%u = in%u[lane];", MAX(32, bits), id, id);
        else if (p->in_lanes[id])
            print_line(p, "LANE_ARRAY(%u, in%u);\nSTORE(%u, in%u, %s);", bits, id, bits, id,
                       print_lanes(p, id, bits));
    }
}

// Gives each register's value now to all lanes from `first` on.
static void print_fill(printer *p, const plan_loop *loop, const char *first)
{
    for (unsigned i = 0; i < loop->registers->len; i++) {
        net_id id = register_node(p, loop, i);
        print_line(p, "STORE(%1$u, a%2$u + %4$s, SPLAT(%1$u, c%3$u));", bits_of(p, id), id,
                   g_array_index(loop->registers, unsigned, i), first);
    }
}

// It stops at the first early guard, and leaves that lane's registers for the exit to take. With an
// enable it visits only those lanes.
void span_print_loop(printer *p, unsigned index)
{
    const plan_loop *loop = PLAN_LOOP(plan_of(p), index);
    print_line(p, "{\nu32 lane = %s, limit = first_lane(beyond | %s);",
               loop->busy ? print_text(p, "first_lane(%s)", print_mask(p, loop->busy)) : "0",
               print_mask(p, plan_of(p)->early_guard));
    for (unsigned i = 0; i < loop->memories->len; i++)
        print_line(p, "undo_count%u = 0;", g_array_index(loop->memories, unsigned, i));
    if (loop->busy || loop->enable)
        print_fill(p, loop, "0");
    if (loop->enable)
        print_line(p, "u64 enabled = (%s) & lanes_from(lane);\nlane = first_lane(enabled);",
                   print_mask(p, loop->enable));
    print_line(p, "if (lane < limit) {");
    print_inputs(p, loop, false);
    print_line(p, "do {");
    print_inputs(p, loop, true);
    print_body(p, index);
    if (loop->enable) {
        print_fill(p, loop, "lane + 1");
        print_line(p, "} while ((lane = first_lane(enabled &= enabled - 1)) < limit);\n}\n}");
        return;
    }
    print_line(p, "} while (++lane < limit);\n}");
    for (unsigned i = 0; i < loop->registers->len; i++)
        print_line(p, "a%u[limit] = c%u;", register_node(p, loop, i),
                   g_array_index(loop->registers, unsigned, i));
    print_line(p, "}");
}
