// PORCH_SEEDS=FIRST-LAST runs other seeds, and PORCH_KEEP=FILE keeps the last batch's source.
#include "import/c_design.h"
#include "import/c_generator.h"
#include "support/support.h"

enum { SEEDS = 12, BATCH = 4 };

static void check_batch(unsigned first, unsigned last, unsigned through_engine)
{
    g_autoptr(GString) source = g_string_new(NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(BATCH, g_free, TRUE);
    for (unsigned seed = first; seed <= last; seed++) {
        g_ptr_array_add(names, g_strdup_printf("seed%u", seed));
        c_generate(source, names->pdata[seed - first], seed);
    }
    if (g_getenv("PORCH_KEEP"))
        assert_true(g_file_set_contents(g_getenv("PORCH_KEEP"), source->str, -1, NULL));
    g_autoptr(c_design) design = c_design_new(source->str);
    c_design_assert_agrees(design, (const char *const *)names->pdata, through_engine);
}

static void random_programs_agree_with_their_native_builds(void **state G_GNUC_UNUSED)
{
    support_seed_range seeds = support_seeds(SEEDS);
    for (unsigned seed = seeds.first; seed <= seeds.last; seed += BATCH)
        check_batch(seed, MIN(seed + BATCH - 1, seeds.last), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_programs_agree_with_their_native_builds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
