#include "support/random_netlist.h"

typedef struct {
    netlist *n;
    GRand *rand;
    GArray *pool; // of net_id: what later operators may read
} maker;

static unsigned below(GRand *rand, unsigned count)
{
    return g_rand_int(rand) % count;
}

uint64_t random_value(GRand *rand, unsigned width)
{
    uint64_t any = (uint64_t)g_rand_int(rand) << 32;
    any |= g_rand_int(rand);
    const uint64_t choices[] = {0,       UINT64_MAX, UINT64_C(1) << (width - 1),
                                any % 8, -(any % 8), any >> below(rand, 64),
                                any,     any};
    return choices[below(rand, G_N_ELEMENTS(choices))] & net_mask(width);
}

static unsigned any_width(maker *m)
{
    static const unsigned widths[] = {1,  1,  1,  2,  3,  4,  5,  8,  9,
                                      10, 12, 15, 16, 17, 31, 32, 33, 64};
    return below(m->rand, 8) ? widths[below(m->rand, G_N_ELEMENTS(widths))]
                             : 1 + below(m->rand, 64);
}

static net_id make(maker *m, net_op op, unsigned width, net_id a, net_id b, net_id c)
{
    return net_intern(m->n, (net_node){.op = op, .width = width, .in = {a, b, c}});
}

static net_id constant(maker *m, unsigned width, uint64_t value)
{
    return net_intern(
        m->n, (net_node){.op = NET_CONST, .width = width, .value = value & net_mask(width)});
}

static net_id pick(maker *m)
{
    unsigned count = m->pool->len;
    unsigned back = below(m->rand, below(m->rand, 2) ? count : MIN(count, 6));
    return g_array_index(m->pool, net_id, count - 1 - back);
}

static net_id pick_sized(maker *m, unsigned width)
{
    if (below(m->rand, 6) == 0)
        return constant(m, width, random_value(m->rand, width));
    net_id id = pick(m);
    unsigned have = net_width(m->n, id);
    if (have < width)
        return make(m, below(m->rand, 3) ? NET_ZEXT : NET_SEXT, width, id, 0, 0);
    if (have == width)
        return id;
    unsigned low = below(m->rand, 2) ? 0 : below(m->rand, have - width + 1);
    return net_intern(m->n, (net_node){.op = NET_SLICE, .width = width, .value = low, .in = {id}});
}

static net_id make_operator(maker *m)
{
    net_op op = below(m->rand, 6) ? NET_READ + below(m->rand, NET_CONCAT - NET_READ + 1) : NET_MUX;
    unsigned width = below(m->rand, 2) ? net_width(m->n, pick(m)) : any_width(m);
    net_id a = pick_sized(m, width);
    if (op == NET_READ) {
        uint32_t memory = below(m->rand, m->n->memories->len);
        net_id address = pick_sized(m, below(m->rand, 8) ? 1 + below(m->rand, 8) : any_width(m));
        return net_intern(m->n, (net_node){.op = op,
                                           .width = NET_MEMORY(m->n, memory)->width,
                                           .value = memory,
                                           .in = {address}});
    }
    if (op == NET_NOT || op == NET_PARITY)
        return make(m, op, op == NET_NOT ? width : 1, a, 0, 0);
    if (op >= NET_SHL && op <= NET_ASHR)
        return make(m, op, width, a, pick_sized(m, below(m->rand, 4) ? 4 : any_width(m)), 0);
    if (op == NET_CONCAT && width < NET_MAX_WIDTH) {
        unsigned low = 1 + below(m->rand, MIN(NET_MAX_WIDTH - width, 12));
        return make(m, op, width + low, a, pick_sized(m, low), 0);
    }
    if (op > NET_MUX)
        return a;
    net_id b = pick_sized(m, width);
    if (op == NET_MUX)
        return make(m, op, width, pick_sized(m, 1), a, b);
    return make(m, op, op >= NET_EQ ? 1 : width, a, b, 0);
}

// True now and then: a few bits of something have a given value.
static net_id rarely(maker *m)
{
    unsigned width = 4 + below(m->rand, 6);
    net_id a = pick_sized(m, width);
    return make(m, NET_EQ, 1, a, constant(m, width, g_rand_int(m->rand)), 0);
}

static net_id make_next(maker *m, net_id self, net_id divider)
{
    unsigned width = net_width(m->n, self);
    net_id other = pick_sized(m, width);
    unsigned kind = below(m->rand, 8);
    net_id stride = constant(m, width, below(m->rand, 2) ? 1 : random_value(m->rand, width));
    net_id stepped = make(m, below(m->rand, 4) ? NET_ADD : NET_SUB, width, self, stride, 0);
    net_id next = other;
    if (kind < 3)
        next = make(m, NET_MUX, width, rarely(m), other, self);
    else if (kind < 5)
        next = make(m, NET_MUX, width, rarely(m), other, stepped);
    else if (kind == 5)
        next = make(m, NET_MUX, width, pick_sized(m, 1), stepped, self);
    return divider && below(m->rand, 4) ? make(m, NET_MUX, width, divider, next, self) : next;
}

// A counter of a few clocks that an input resets. Returns the enable that it makes.
static net_id make_divider(maker *m)
{
    net_id count = net_add_register(m->n, "divider", 3, 0)->node;
    net_id last = make(m, NET_EQ, 1, count, constant(m, 3, 1 + below(m->rand, 4)), 0);
    net_id reset = make(m, NET_EQ, 1, NET_PORT(m->n, 0)->node, constant(m, 3, 7), 0);
    net_id stepped = make(m, NET_ADD, 3, count, constant(m, 3, 1), 0);
    net_set_next(
        m->n, count,
        make(m, NET_MUX, 3, make(m, NET_OR, 1, last, reset, 0), constant(m, 3, 0), stepped));
    g_array_append_val(m->pool, count);
    return last;
}

static net_id add_register(maker *m, unsigned width)
{
    g_autofree char *name = g_strdup_printf("r%u", m->n->registers->len);
    net_id node = net_add_register(m->n, name, width, random_value(m->rand, width))->node;
    g_array_append_val(m->pool, node);
    return node;
}

static net_id slice(maker *m, net_id id, unsigned low, unsigned width)
{
    return net_intern(m->n, (net_node){.op = NET_SLICE, .width = width, .value = low, .in = {id}});
}

// An LFSR, now and then with an enable.
static void add_lfsr(maker *m)
{
    unsigned width = 3 + below(m->rand, 62);
    net_id enable =
        below(m->rand, 2) ? NET_NONE : make(m, NET_EQ, 1, pick_sized(m, 2), constant(m, 2, 1), 0);
    net_id self = add_register(m, width);
    net_id taps = make(m, NET_AND, width, self, constant(m, width, g_rand_int(m->rand)), 0);
    net_id feedback = make(m, NET_NOT, 1, make(m, NET_PARITY, 1, taps, 0, 0), 0, 0);
    net_id next = make(m, NET_CONCAT, width, slice(m, self, 0, width - 1), feedback, 0);
    net_set_next(m->n, self, enable ? make(m, NET_MUX, width, enable, next, self) : next);
}

// A ring of plain delays; mostly something is added into it.
static void add_ring(maker *m)
{
    unsigned width = 1 + below(m->rand, 20);
    net_id amount = pick_sized(m, width);
    net_id head = add_register(m, width);
    net_id last = head;
    for (unsigned count = 1 + below(m->rand, below(m->rand, 4) ? 9 : 80); count > 0; count--) {
        net_id follower = add_register(m, width);
        net_set_next(m->n, follower, last);
        last = follower;
    }
    net_set_next(m->n, head, below(m->rand, 3) ? make(m, NET_ADD, width, last, amount, 0) : last);
}

// A picture of many rectangles, each in a row that an input selects, and a bit of a sprite's row.
static void add_picture(maker *m)
{
    net_id x = pick_sized(m, 6);
    unsigned width = 2 + below(m->rand, below(m->rand, 2) ? 7 : 63);
    net_id row = pick_sized(m, width);
    net_id lit = slice(m, make(m, NET_LSHR, width, row, pick_sized(m, 7), 0), 0, 1);
    for (unsigned i = 0; i < 20; i++) {
        net_id in_row = make(m, NET_EQ, 1, NET_PORT(m->n, 0)->node, constant(m, 3, i / 3), 0);
        net_id in_column = make(m, NET_EQ, 1, x, constant(m, 6, g_rand_int(m->rand)), 0);
        lit = make(m, NET_OR, 1, lit, make(m, NET_AND, 1, in_column, in_row, 0), 0);
    }
    net_set_next(m->n, add_register(m, 1), lit);
}

static void add_state(maker *m, unsigned registers)
{
    for (unsigned i = 0; i < registers; i++) {
        m->n->scope = below(m->rand, m->n->scopes->len);
        add_register(m, any_width(m));
    }
    for (unsigned i = 0; i < 3; i++) {
        g_autofree char *name = g_strdup_printf("m%u", i);
        unsigned width = any_width(m);
        uint64_t words[300];
        uint32_t depth = 1 + below(m->rand, below(m->rand, 2) ? 40 : G_N_ELEMENTS(words));
        for (uint32_t w = 0; w < depth; w++)
            words[w] = random_value(m->rand, width);
        m->n->scope = below(m->rand, m->n->scopes->len);
        net_add_memory(m->n, name, width, depth, below(m->rand, 5) ? words : NULL);
    }
}

static void add_writes(maker *m)
{
    for (unsigned count = below(m->rand, 4); count > 0; count--) {
        uint32_t memory = below(m->rand, 2);
        m->n->scope = NET_MEMORY(m->n, memory)->scope;
        net_id enable = below(m->rand, 2) ? rarely(m) : pick_sized(m, 1);
        net_id address = pick_sized(m, 1 + below(m->rand, 8));
        net_add_write(m->n, memory, enable, address,
                      pick_sized(m, NET_MEMORY(m->n, memory)->width));
    }
}

netlist *random_netlist(uint32_t seed, unsigned nodes)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(GArray) pool = g_array_new(FALSE, FALSE, sizeof(net_id));
    netlist *n = net_new("random_design");
    maker m = {n, rand, pool};
    for (unsigned i = 0; i < 4; i++) {
        g_autofree char *name = g_strdup_printf("in%u", i);
        g_array_append_val(pool, net_add_input(n, name, i ? any_width(&m) : 3)->node);
    }
    net_id divider = below(rand, 3) ? NET_NONE : make_divider(&m);
    unsigned first_register = n->registers->len;
    for (unsigned i = 0; i < 3; i++) {
        g_autofree char *name = g_strdup_printf("part%u", i);
        n->scope = below(rand, n->scopes->len);
        net_add_scope(n, name, name);
    }
    add_state(&m, 2 + nodes / 8);

    for (unsigned i = 0; i < nodes; i++) {
        if (below(rand, 8) == 0)
            n->scope = below(rand, n->scopes->len);
        net_id id = make_operator(&m);
        g_array_append_val(pool, id);
        g_autofree char *name = g_strdup_printf("s%u", i);
        if (below(rand, 4) == 0)
            net_add_signal(n, name, id);
    }
    for (unsigned i = first_register; i < n->registers->len; i++) {
        net_id self = NET_REG(n, i)->node;
        n->scope = net_at(n, self)->scope;
        net_set_next(n, self, make_next(&m, self, divider));
    }
    void (*const idioms[])(maker *) = {add_lfsr, add_ring, add_picture};
    for (size_t i = 0; i < G_N_ELEMENTS(idioms); i++) {
        if (below(rand, 3) == 0)
            idioms[i](&m);
    }
    add_writes(&m);
    n->scope = NET_TOP;
    for (unsigned i = 0; i < 6; i++) {
        g_autofree char *name = g_strdup_printf("out%u", i);
        net_add_output(n, name, pick(&m));
    }
    return n;
}
