// Users' own software on the virtual board, well-behaved or not.
#include "base/files.h"
#include "base/scratch.h"
#include "lab/history.h"
#include "lab/record.h"
#include "support/support.h"

#include <string.h>

// Register 0 keeps what is written, and 1 counts clocks. Register 3 never answers.
static const char HARDWARE[] =
    "#include <stdbool.h>\n#include <stdint.h>\n"
    "typedef struct { bool read, write; unsigned address : 2; uint16_t writedata; } box_in;\n"
    "typedef struct { uint16_t readdata; bool waitrequest, irq; } box_out;\n"
    "typedef struct { uint16_t kept, clocks; unsigned waited : 2; } box;\n"
    "box_out box_tick(box *r, box_in in) {\n"
    "    bool waits = (in.read || in.write) && (r->waited < 3 || in.address == 3);\n"
    "    box_out out = {waits ? 0 : in.address ? r->clocks : r->kept, waits, false};\n"
    "    if (in.write && !waits) r->kept = in.writedata;\n"
    "    r->waited = waits ? r->waited + 1 : 0;\n"
    "    r->clocks++;\n"
    "    return out;\n"
    "}\n";

static scratch *project_with(const char *main_body)
{
    scratch *s = scratch_new(NULL);
    g_autofree char *program = g_strdup_printf(
        "#include <driver.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
        "int main(void) {\n%s\n}\n",
        main_body);
    g_free(support_write(s->folder, "box.c", HARDWARE));
    g_free(support_write(s->folder, "my main.c", program));
    g_free(support_write(s->folder, "porch.ini",
                         "[design]\nclock=1000000\n[software]\nsources=my main.c\n"));
    return s;
}

static support_result run_with(const char *main_body, const char *steps)
{
    g_autoptr(scratch) s = project_with(main_body);
    g_autofree char *path = support_write(s->folder, "steps.porch", steps);
    return RUN_PORCH("sim", s->folder, "--allow-software", "--json", "--script", path);
}

static void assert_fails_with(const char *main_body, const char *message)
{
    g_auto(support_result) r = run_with(main_body, "wait 5000 ms");
    assert_contains(r.err, message);
    assert_int_equal(r.status, 1);
}

static void the_verilog_example_passes_its_script(void **state G_GNUC_UNUSED)
{
    g_auto(support_result) r = RUN_PORCH("test", "examples/bouncer", "--allow-software");
    assert_string_equal(r.err, "");
    assert_int_equal(r.status, 0);
}

static void software_that_is_not_built_in_needs_leave(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) s = project_with("puts(\"it ran\");");
    g_auto(support_result) r = RUN_PORCH("sim", s->folder);
    assert_int_equal(r.status, 2);
    assert_contains(r.err, "--allow-software");
    assert_null(strstr(r.err, "it ran"));
}

static void transfers_and_delays_take_exact_time(void **state G_GNUC_UNUSED)
{
    g_auto(support_result) r =
        run_with("int before = ioread16(2); driver_delay_us(100); iowrite16(77, 0);\n"
                 "printf(\"%d clocks\\n\", ioread16(2) - before);\n"
                 "printf(\"%d %u %u\\n\", ioread16(0), driver_seed(), driver_highscore());\n"
                 "iowrite16(5, 0);",
                 "seed 12\nhighscore 3400\nwait 1 ms\nexpect signal kept == 5");
    assert_string_equal(r.err, "108 clocks\n77 12 3400\n");
    assert_true(g_str_has_prefix(r.out, "{"));
    assert_int_equal(r.status, 0);
}

static void faults_of_the_software_are_named(void **state G_GNUC_UNUSED)
{
    assert_fails_with("nonsense;", "my main.c:6:");
    assert_fails_with("abort();", "porch.ini:4: the software crashed: Abort");
    assert_fails_with("return 3;", "ended with status 3");
    assert_fails_with("for (;;) pause();", "endless loop");
    assert_fails_with("iowrite8(1, 0);", "needs iowrite16");
    assert_fails_with("ioread16(8);", "offset 0x8, but registers are at multiples of 2 up to 0x6");
    assert_fails_with("ioread16(6);", "the bus is stuck");
}

static void an_interrupt_that_never_comes_is_a_finding(void **state G_GNUC_UNUSED)
{
    g_auto(support_result) r = run_with("for (;;) wait_for_frame();", "wait 600 ms");
    assert_contains(r.out, "no-interrupt");
    assert_int_equal(r.status, 0);
}

static void a_live_run_records_its_seed_and_high_score(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) s = project_with(
        "printf(\"%u\\n\", driver_seed()); driver_save_highscore(driver_highscore() + 1);");
    g_setenv("XDG_DATA_HOME", s->folder, TRUE);
    g_autoptr(project) p = project_open(s->folder, &(project_options){0}, NULL);
    g_autofree char *folder = project_data_folder(p);
    g_autofree char *highscore = support_write(folder, "highscore.txt", "41");
    g_autofree char *path = scratch_path(s, "run.porch");
    lab *l = lab_open(p, &(lab_options){.allow_software = true, .saved_data = true}, NULL);
    assert_true(record_start(l, path, NULL) && lab_run_clocks(l, 100, NULL));
    lab_free(l);

    g_auto(support_result) r =
        RUN_PORCH("sim", s->folder, "--allow-software", "--json", "--script", path);
    g_autofree char *expected = g_strdup_printf("seed %shighscore 41\n", r.err);
    g_autofree char *recording = files_read_text(path, NULL);
    assert_contains(recording, expected);
    g_autofree char *saved = files_read_text(highscore, NULL);
    assert_string_equal(saved, "42\n");
}

static void a_rewind_of_software_that_never_repeats_is_refused(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) s =
        project_with("for (;;) { iowrite16(getpid(), 0); driver_delay_us(1000); ioread16(0); }");
    g_autoptr(project) p = project_open(s->folder, &(project_options){0}, NULL);
    g_autoptr(lab) l = lab_open(p, &(lab_options){.allow_software = true, .history = true}, NULL);
    assert_true(lab_run_clocks(l, 50000, NULL));
    history_seek(l, 5000);
    g_autoptr(GError) error = NULL;
    assert_false(lab_run_clocks(l, 1, &error));
    assert_contains(error->message, "cannot be rewound");
}

static void a_codec_that_nothing_sets_up_is_a_finding(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) s = scratch_new(NULL);
    g_autofree char *design =
        support_write(s->folder, "mute.c",
                      "#include <porch/codec.h>\n"
                      "typedef struct { codec_clocks aud; } mute_in;\n"
                      "typedef struct { bool aud_dacdat; } mute_out;\n"
                      "typedef struct { codec_serialiser s; } mute;\n"
                      "mute_out mute_tick(mute *r, mute_in in)\n"
                      "{ return (mute_out){codec_serialiser_tick(&r->s, in.aud, 9999)}; }\n");
    g_autofree char *steps = support_write(s->folder, "s.porch", "wait 120 ms\nexpect silence");
    g_auto(support_result) r = RUN_PORCH("sim", design, "--script", steps, "--json");
    assert_contains(r.out, "the WM8731 is silent: nothing has set it up over I2C");
    assert_int_equal(r.status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_verilog_example_passes_its_script),
        cmocka_unit_test(software_that_is_not_built_in_needs_leave),
        cmocka_unit_test(transfers_and_delays_take_exact_time),
        cmocka_unit_test(faults_of_the_software_are_named),
        cmocka_unit_test(an_interrupt_that_never_comes_is_a_finding),
        cmocka_unit_test(a_live_run_records_its_seed_and_high_score),
        cmocka_unit_test(a_rewind_of_software_that_never_repeats_is_refused),
        cmocka_unit_test(a_codec_that_nothing_sets_up_is_a_finding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
