// The engine against the interpreter, on random netlists.
#include "sim/pair.h"
#include "support/random_netlist.h"

static void assert_agree(uint32_t first, uint32_t last)
{
    uint64_t vector_clocks = 0;
    for (uint32_t seed = first; seed <= last; seed++) {
        g_autoptr(netlist) n = random_netlist(seed, 10 + seed % 70);
        g_auto(pair) p = pair_new(n, NULL, false, seed);
        if (!engine_plan_from(p.sims[1], pair_take_samples(&p, seed % 4 % 3)))
            fail_msg("seed %u does not compile", seed);
        for (int block = 0; block < 120; block++) {
            uint32_t clocks = 1 + g_rand_int(p.rand) % (block % 3 ? 700 : 70);
            pair_drive(&p, clocks, true);
            const char *difference = pair_run(&p, clocks);
            if (difference)
                fail_msg("seed %u, block %d: %s differs", seed, block, difference);
        }
        vector_clocks += sim_count(p.sims[1]).vector_clocks;
    }
    assert_true(vector_clocks >= (uint64_t)(last - first) * 2000);
}

static void they_agree_under_wrong_profiles_and_odd_block_sizes(void **state)
{
    (void)state;
    support_seed_range seeds = support_seeds(36);
    assert_agree(seeds.first, seeds.last);
    assert_agree(1081, 1081); // assumes the value of a streamed input
}

static void assert_agree_on(const char *cpu, uint32_t first)
{
    g_setenv("PORCH_CPU", cpu, TRUE);
    assert_agree(first, first + 7);
    g_unsetenv("PORCH_CPU");
}

static void they_agree_with_only_avx2_and_with_only_sse2(void **state)
{
    (void)state;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2"))
        assert_agree_on("haswell", 100000);
    assert_agree_on("x86-64", 200000);
#else
    assert_agree_on("generic", 200000);
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_agree_under_wrong_profiles_and_odd_block_sizes),
        cmocka_unit_test(they_agree_with_only_avx2_and_with_only_sse2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
