// Random netlists mean the same in both languages, whatever their parts are called.
// PORCH_SEEDS=FIRST-LAST tries others.
#include "export/agree.h"
#include "support/random_netlist.h"
#include "support/support.h"

static const char *awkward_name(GRand *rand)
{
    static const char *const names[] = {
        "signal", "Signal", "wire",    "begin",  "END",    "clk",   "CLK",
        "x",      "X",      "x_2",     "a.b[3]", "a_b_3",  "_x",    "x_",
        "a__b",   "9lives", "größe",   "$tmp",   "unused", "i",     "rtl",
        "out",    "resize", "to_word", "part0",  "switch", "logic", "random_design",
    };
    return g_intern_string(names[g_rand_int_range(rand, 0, G_N_ELEMENTS(names))]);
}

static netlist *awkward_netlist(uint32_t seed)
{
    netlist *n = random_netlist(seed, 40 + seed % 5 * 60);
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    for (unsigned i = 1; i < n->scopes->len; i++) {
        NET_SCOPE(n, i)->name = awkward_name(rand);
        NET_SCOPE(n, i)->module = awkward_name(rand);
    }
    for (unsigned i = 0; i < n->registers->len; i++)
        NET_REG(n, i)->name = awkward_name(rand);
    for (unsigned i = 0; i < n->memories->len; i++)
        NET_MEMORY(n, i)->name = awkward_name(rand);
    for (unsigned i = 0; i < n->signals->len; i++)
        NET_SIGNAL(n, i)->name = awkward_name(rand);

    // More outputs, so that little of the logic goes unseen.
    g_autoptr(GHashTable) port_names = g_hash_table_new(NULL, NULL);
    g_hash_table_add(port_names, (char *)net_name(n)); // Verilator refuses a port of the top's name
    for (unsigned i = 0; i < n->registers->len; i++)
        net_add_output(n, "", NET_REG(n, i)->node);
    for (unsigned i = 0; i < n->signals->len; i += 2)
        net_add_output(n, "", NET_SIGNAL(n, i)->node);
    for (unsigned i = 0; i < n->ports->len; i++) {
        g_autofree char *numbered = g_strdup_printf("pin%u", i);
        const char *name = awkward_name(rand);
        NET_PORT(n, i)->name =
            g_hash_table_add(port_names, (char *)name) ? name : g_intern_string(numbered);
    }
    return n;
}

enum { SEEDS = 10 };

static void verilog_under_icarus_equals_the_interpreter(void **state G_GNUC_UNUSED)
{
    support_seed_range seeds = support_seeds(SEEDS);
    for (uint32_t seed = seeds.first; seed <= seeds.last; seed++) {
        g_autoptr(netlist) n = awkward_netlist(seed);
        assert_export_agrees(n, EXPORT_VERILOG, seed);
    }
}

static void vhdl_under_ghdl_equals_the_interpreter(void **state G_GNUC_UNUSED)
{
    support_seed_range seeds = support_seeds(SEEDS);
    for (uint32_t seed = seeds.first; seed <= seeds.last; seed++) {
        g_autoptr(netlist) n = awkward_netlist(seed);
        assert_export_agrees(n, EXPORT_VHDL, seed);
    }
}

static void verilog_lints_clean(void **state G_GNUC_UNUSED)
{
    support_seed_range seeds = support_seeds(SEEDS);
    for (uint32_t seed = seeds.first; seed <= seeds.last; seed++) {
        g_autoptr(netlist) n = awkward_netlist(seed);
        assert_export_lints(n);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verilog_under_icarus_equals_the_interpreter),
        cmocka_unit_test(vhdl_under_ghdl_equals_the_interpreter),
        cmocka_unit_test(verilog_lints_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
