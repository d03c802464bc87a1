#include "netlist/build.h"
#include "netlist/interpret.h"
#include "netlist/passes.h"
#include "netlist/range.h"
#include "netlist/store.h"
#include "support/random_netlist.h"
#include "support/support.h"

#include <string.h>

enum { SEEDS = 1500, CLOCKS = 40 };

static void assert_in_ranges(const netlist *n, const net_range *ranges, const uint64_t *values)
{
    for (net_id id = 1; id < n->nodes->len; id++) {
        int64_t with_sign = net_signed(values[id], net_width(n, id));
        if (values[id] < ranges[id].low || values[id] > ranges[id].high ||
            with_sign < ranges[id].signed_low || with_sign > ranges[id].signed_high)
            fail_msg("operator %d left its range", net_at(n, id)->op);
    }
}

static void assert_same_behaviour(const netlist *a, const netlist *b, uint32_t seed)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(net_state) state_a = net_state_new(a);
    g_autoptr(net_state) state_b = net_state_new(b);
    g_autofree net_range *ranges = net_ranges(a);
    g_autofree uint64_t *inputs = g_new0(uint64_t, a->ports->len);
    g_autofree uint64_t *values_a = g_new(uint64_t, a->nodes->len);
    g_autofree uint64_t *values_b = g_new(uint64_t, b->nodes->len);
    assert_int_equal(state_a->size, state_b->size);
    for (int clock = 0; clock < CLOCKS; clock++) {
        for (unsigned i = 0; i < a->ports->len; i++)
            inputs[i] = random_value(rand, net_width(a, NET_PORT(a, i)->node));
        net_evaluate(a, state_a, inputs, values_a);
        net_evaluate(b, state_b, inputs, values_b);
        assert_in_ranges(a, ranges, values_a);
        for (unsigned i = 0; i < a->ports->len; i++) {
            if (values_a[NET_PORT(a, i)->node] != values_b[NET_PORT(b, i)->node])
                fail_msg("seed %u, clock %d: %s differs", seed, clock, NET_PORT(a, i)->name);
        }
        net_advance(a, values_a, state_a);
        net_advance(b, values_b, state_b);
        if (memcmp(state_a->registers, state_b->registers, state_a->size) != 0)
            fail_msg("seed %u, clock %d: the state differs", seed, clock);
    }
}

static netlist *save_and_load(const netlist *n)
{
    g_autoptr(GBytes) bytes = net_save(n);
    return net_load(bytes);
}

static void passes_keep_the_behaviour_of_random_netlists(void **state)
{
    (void)state;
    netlist *(*const passes[])(const netlist *) = {net_sweep, net_narrow, net_flatten,
                                                   save_and_load};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        g_autoptr(netlist) n = random_netlist(seed, 10 + seed % 100);
        g_autoptr(netlist) passed = passes[seed % G_N_ELEMENTS(passes)](n);
        assert_same_behaviour(n, passed, seed);
    }
}

static void promoted_arithmetic_narrows_to_the_bits_that_matter(void **state)
{
    (void)state;
    g_autoptr(netlist) n = net_new("top");
    net_id x = net_resize(n, net_add_input(n, "x", 10)->node, 32, false);
    net_id y = net_resize(n, net_add_input(n, "y", 10)->node, 32, false);
    net_id distance = net_binary(n, NET_SUB, x, y);
    net_add_output(n, "near", net_binary(n, NET_SLT, distance, net_const(n, 32, 8)));
    net_add_output(n, "low", net_slice(n, net_binary(n, NET_MUL, x, y), 0, 4));

    g_autoptr(netlist) narrow = net_narrow(n);
    unsigned widths[NET_CONCAT + 1] = {0};
    for (net_id id = 1; id < narrow->nodes->len; id++)
        widths[net_at(narrow, id)->op] = net_width(narrow, id);
    assert_int_equal(widths[NET_SUB], 11);
    assert_int_equal(widths[NET_MUL], 4);
}

static void operators_are_total(void **state)
{
    (void)state;
    static const struct {
        net_op op;
        uint64_t a, b, result;
    } cases[] = {
        {NET_UDIV, 7, 0, 0},         {NET_UREM, 7, 0, 0},          {NET_SDIV, 7, 0, 0},
        {NET_SREM, 7, 0, 0},         {NET_SDIV, 0x80, 0xFF, 0x80}, {NET_SDIV, 0xF9, 2, 0xFD},
        {NET_SREM, 0xF9, 2, 0xFF},   {NET_SHL, 1, 200, 0},         {NET_LSHR, 0x80, 8, 0},
        {NET_ASHR, 0x80, 200, 0xFF}, {NET_SLT, 0x80, 1, 1},        {NET_ULT, 0x80, 1, 0}};
    g_autoptr(netlist) n = net_new("top");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        net_id a = net_const(n, 8, cases[i].a);
        uint64_t result = 0;
        assert_true(
            net_is_const(n, net_binary(n, cases[i].op, a, net_const(n, 8, cases[i].b)), &result));
        assert_int_equal(result, cases[i].result);
    }
}

static void names_survive_saving(void **state)
{
    (void)state;
    g_autoptr(netlist) n = net_new("top");
    n->scope = net_add_scope(n, "ball", "mover");
    n->pos = (source_pos){g_intern_string("a.c"), 3, 1};
    net_add_register(n, "x", 10, 5)->is_signed = true;
    net_add_source(n, "a.c");

    g_autoptr(netlist) loaded = save_and_load(n);
    bool is_signed = false;
    net_id x = net_find(loaded, "ball.x", &is_signed);
    assert_true(x != NET_NONE && is_signed);
    assert_ptr_equal(net_at(loaded, x)->pos.file, g_intern_string("a.c"));
    assert_string_equal(loaded->sources->pdata[0], "a.c");
    assert_int_equal(net_find(loaded, "x", NULL), NET_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passes_keep_the_behaviour_of_random_netlists),
        cmocka_unit_test(promoted_arithmetic_narrows_to_the_bits_that_matter),
        cmocka_unit_test(operators_are_total),
        cmocka_unit_test(names_survive_saving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
