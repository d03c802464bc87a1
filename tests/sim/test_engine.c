// The engine against the interpreter, on random netlists. PORCH_TEST_SEEDS=FIRST,COUNT runs others.
#include "sim/pair.h"
#include "support/random_netlist.h"

#include <stdlib.h>

static void assert_agree(uint32_t first, uint32_t count)
{
    const char *range = g_getenv("PORCH_TEST_SEEDS");
    char *rest = NULL;
    if (range) {
        first += (uint32_t)strtoul(range, &rest, 10);
        count = (uint32_t)strtoul(rest + 1, NULL, 10);
    }
    uint64_t vector_clocks = 0;
    for (uint32_t seed = first; seed < first + count; seed++) {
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
    assert_true(vector_clocks >= (uint64_t)(count - 1) * 2000);
}

static void they_agree_under_wrong_profiles_and_odd_block_sizes(void **state)
{
    (void)state;
    assert_agree(0, 36);
    assert_agree(1081, 1); // assumes the value of a streamed input
}

static void assert_agree_on(const char *cpu, uint32_t first)
{
    g_setenv("PORCH_CPU", cpu, TRUE);
    assert_agree(first, 8);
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
