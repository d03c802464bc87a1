// porch bench gives a ratio only if both sides computed the same outputs.
#include "base/scratch.h"
#include "support/support.h"

#include <cJSON.h>
#include <sys/stat.h>

// Busy and slow outputs of every sample size, in more than one word.
static const char mixer_v[] =
    "module mixer(input clk, input [3:0] step, output [4:0] a, a2, output [15:0] b, output [31:0] "
    "c,\n"
    "             output [63:0] d, output slow);\n"
    "    reg [63:0] sum = 64'hfedcba9876543210;\n"
    "    always @(posedge clk) sum <= sum + 64'h0123456789abcdef + step;\n"
    "    reg [11:0] count = 0;\n"
    "    always @(posedge clk) count <= count + 1;\n"
    "`ifdef LIAR\n"
    "    reg lie;\n"
    "    initial lie = $c1(\"getenv(\\\"LIE\\\")[0] == '1'\");\n"
    "`else\n"
    "    wire lie = 0;\n"
    "`endif\n"
    "    assign {a, b, c, d, slow} = {sum[9:5], ~sum[15:0], sum[63:32], sum, count[11] ^ lie};\n"
    "    assign a2 = sum[20:16];\n"
    "endmodule\n";

// A folder with the design, and a Verilator whose one build of it can be told to lie.
static int set_up(void **state)
{
    scratch *folder = *state = scratch_new(NULL);
    g_autofree char *real = g_find_program_in_path("verilator");
    g_autofree char *text = g_strdup_printf("#!/bin/sh\nexec '%s' -DLIAR \"$@\"\n", real);
    g_autofree char *wrapper = support_write(folder->folder, "bin/verilator", text);
    g_free(support_write(folder->folder, "mixer.v", mixer_v));
    g_autofree char *path = g_strconcat(folder->folder, "/bin:", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, true);
    return chmod(wrapper, 0700);
}

static int tear_down(void **state)
{
    scratch_free(*state);
    return 0;
}

static support_result bench(const scratch *folder, const char *lie)
{
    g_autofree char *design = scratch_path(folder, "mixer.v");
    g_setenv("LIE", lie, true);
    return RUN_PORCH("bench", design, "--clock", "600kHz", "--frames", "40", "--runs", "1",
                     "--json");
}

static double number(const cJSON *object, const char *name)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, name));
}

static void equal_checksums_give_a_ratio(void **state)
{
    g_auto(support_result) r = bench(*state, "0");
    assert_string_equal(r.err, "");
    cJSON *root = cJSON_Parse(r.out);
    const cJSON *design = cJSON_GetArrayItem(cJSON_GetObjectItem(root, "designs"), 0);
    const cJSON *rival = cJSON_GetArrayItem(cJSON_GetObjectItem(design, "references"), 0);
    assert_int_equal(number(design, "clocks"), 40 * 10000);
    double ratio = number(design, "engine_mhz") / number(rival, "mhz");
    assert_in_range(number(design, "ratio") / ratio * 1000, 999, 1000);
    assert_in_range(number(root, "ratio") / ratio * 1000, 999, 1000);
    cJSON_Delete(root);
}

static void different_checksums_are_an_error(void **state)
{
    g_auto(support_result) r = bench(*state, "1");
    assert_int_equal(r.status, 1);
    assert_contains(r.err, "is not the engine's");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_checksums_give_a_ratio),
        cmocka_unit_test(different_checksums_are_an_error),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
