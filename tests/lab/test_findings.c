// porch check, on a design with each of the faults that it names.
#include "base/files.h"
#include "base/scratch.h"
#include "gadget.h"

#include <cjson/cJSON.h>

#define CHIP "tests/lab/designs/tt_um_stripes.v"
#define FAULTY "tests/lab/designs/faulty/faulty.c"

typedef struct {
    unsigned fault;       // the design's own numbering
    const char *option;   // or NULL
    const char *findings; // "id:level" for each
    const char *message;  // a part of the first one's
    const char *source;   // text on the line that it points at, or NULL
} fault_case;

static void check(fault_case c)
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autofree char *steps = g_strdup_printf("set fault %u\n", c.fault);
    g_autofree char *path = support_write(folder->folder, "fault.porch", steps);
    g_auto(support_result) r =
        RUN_PORCH("check", FAULTY, "--json", "--frames", "8", "--script", path, c.option);
    assert_string_equal(r.err, "");

    cJSON *report = cJSON_Parse(r.out), *list = cJSON_GetObjectItem(report, "findings"), *f = NULL;
    g_autoptr(GString) found = g_string_new(NULL);
    cJSON_ArrayForEach(f, list)
    {
        g_string_append_printf(found, "%s%s:%s", found->len ? " " : "",
                               cJSON_GetObjectItem(f, "id")->valuestring,
                               cJSON_GetObjectItem(f, "level")->valuestring);
    }
    assert_string_equal(found->str, c.findings);
    assert_int_equal(r.status, g_strrstr(c.findings, "error") != NULL);
    if (c.message)
        assert_contains(cJSON_GetObjectItem(list->child, "message")->valuestring, c.message);
    if (c.source)
        assert_int_equal(cJSON_GetObjectItem(list->child, "line")->valueint,
                         gadget_line_of(FAULTY, c.source));
    cJSON_Delete(report);
}

static void state_that_follows_the_beam_raises_nothing(void **state)
{
    (void)state;
    check((fault_case){0, NULL, "", NULL, NULL});
}

static void faults_of_the_syncs_are_named(void **state)
{
    (void)state;
    check((fault_case){1, NULL, "no-sync:error", "vsync has stayed high", ".vga_vs ="});
    check((fault_case){2, NULL, "no-sync:error", "hsync stops for 45", ".vga_hs ="});
    check((fault_case){4, NULL, "line-length:warning", "801 clocks", NULL});
    check((fault_case){5, NULL, "frame-length:error", "1024 lines", NULL});
    check((fault_case){6, NULL, "sync-width:warning", "97 clocks", NULL});
    check((fault_case){7, NULL, "sync-polarity:warning", "pulses high", NULL});
    check((fault_case){0, "--clock=50MHz", "pixel-clock:error", "62.50 kHz", NULL});
    check((fault_case){0, "--clock=25MHz", "", NULL, NULL});
}

static void faults_of_the_picture_are_named(void **state)
{
    (void)state;
    check((fault_case){3, NULL, "colour-in-blanking:error", "800 clocks", NULL});
    check((fault_case){8, NULL, "picture-offset:warning", "23 lines", NULL});
    check((fault_case){9, NULL, "black-picture:warning", "8 frames", NULL});
    check((fault_case){10, NULL, "tearing:warning", "reads square, which changed between lines 239",
                       NULL});
}

static void only_a_chip_needs_everything_reset(void **state)
{
    (void)state;
    check((fault_case){11, NULL, "", NULL, NULL});
    g_auto(support_result) good = RUN_PORCH("check", CHIP, "--json", "--frames=2");
    assert_contains(good.out, "\"findings\":[]");
    g_auto(support_result) bad = RUN_PORCH("check", CHIP, "--json", "--frames=2", "-DFORGETFUL");
    assert_contains(bad.out, "[{\"id\":\"power-up\",\"level\":\"warning\"");
    assert_contains(bad.out, "what offset holds");
    assert_int_equal(bad.status, 0);
}

static void the_built_in_designs_raise_nothing(void **state)
{
    (void)state;
    g_auto(GStrv) names = files_list("designs");
    assert_non_null(names[0]);
    for (char **name = names; *name; name++) {
        g_auto(support_result) r = RUN_PORCH("check", *name, "--json", "--frames=30");
        assert_contains(r.out, "\"findings\":[]");
    }
}

static void pressing_reset_is_no_fault(void **state)
{
    (void)state;
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autofree char *path = support_write(folder->folder, "reset.porch",
                                          "wait 3 frames\nwait 123456 clocks\npress reset\n"
                                          "wait 300 ms\nrelease reset\nwait 4 frames\n"
                                          "press reset\nwait 9 clocks\nrelease reset\n"
                                          "wait 4 frames\nexpect pixel 0 0 0000AA\n");
    g_auto(support_result) r = RUN_PORCH("check", FAULTY, "--json", "--script", path);
    assert_contains(r.out, "\"mode\":\"640x480@60\",\"findings\":[]");
    assert_int_equal(r.status, 0);
}

static void a_clock_that_nobody_gave_is_taken_from_the_video(void **state)
{
    (void)state;
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autofree char *path =
        support_write(folder->folder, "halves.v",
                      "module halves(input clk, output vga_hs, vga_vs, vga_r, vga_g, vga_b);\n"
                      "  reg [10:0] x = 0, y = 0;\n"
                      "  always @(posedge clk) x <= x == 1599 ? 0 : x + 1;\n"
                      "  always @(posedge clk) if (x == 1599) y <= y == 524 ? 0 : y + 1;\n"
                      "  assign vga_hs = x < 1312 || x >= 1504, vga_vs = y < 490 || y >= 492;\n"
                      "  assign {vga_r, vga_g, vga_b} = x < 1280 && y < 480 ? x[3:1] : 0;\n"
                      "endmodule\n");
    g_auto(support_result) r = RUN_PORCH("check", path, "--frames=2");
    assert_contains(r.out, "640x480@60, 2 frames, 1624001 cycles of 50.35 MHz\nNo findings.");
}

static void the_report_has_a_diagram(void **state)
{
    (void)state;
    g_auto(support_result) r = RUN_PORCH("check", FAULTY, "--frames", "2");
    assert_int_equal(r.status, 0);
    assert_contains(r.out, "  hsync     ▔▔");
    assert_contains(r.out,
                    "faulty: 640x480@60, 2 frames, 812001 cycles of 25.175 MHz\nNo findings.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(state_that_follows_the_beam_raises_nothing),
        cmocka_unit_test(faults_of_the_syncs_are_named),
        cmocka_unit_test(faults_of_the_picture_are_named),
        cmocka_unit_test(only_a_chip_needs_everything_reset),
        cmocka_unit_test(the_built_in_designs_raise_nothing),
        cmocka_unit_test(pressing_reset_is_no_fault),
        cmocka_unit_test(a_clock_that_nobody_gave_is_taken_from_the_video),
        cmocka_unit_test(the_report_has_a_diagram),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
