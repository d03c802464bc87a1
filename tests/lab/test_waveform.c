// Waveforms: their windows, and their values beside Verilator's.
#include "base/files.h"
#include "base/scratch.h"
#include "gadget.h"
#include "lab/waveform.h"

#include <math.h>
#include <string.h>

static const double PERIOD_PS = 1e12 / 336000;
static const char SCRIPT[] = "wait 100 clocks\nset level 9\nwait 1 frames\npress go\n"
                             "wait 500 clocks\npress beep_n\nwait 3 frames\n";

// A VCD file, read back.
typedef struct {
    GPtrArray *names, *codes; // dotted from the top
    GArray *clocks;           // of uint64_t: those at which the clock rises
    GPtrArray *rows;          // for each of them, the wanted values with spaces between
} trace;

static void clear_trace(trace *t)
{
    g_ptr_array_unref(t->names);
    g_ptr_array_unref(t->codes);
    g_array_unref(t->clocks);
    g_ptr_array_unref(t->rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(trace, clear_trace)

static void read_declaration(trace *t, char **words, GString *scope)
{
    if (g_str_equal(words[0], "$scope")) {
        g_string_append_printf(scope, "%s.", words[2]);
    } else if (g_str_equal(words[0], "$upscope")) {
        const char *dot = g_strrstr_len(scope->str, (gssize)scope->len - 1, ".");
        g_string_truncate(scope, dot ? (size_t)(dot + 1 - scope->str) : 0);
    } else if (g_str_equal(words[0], "$var")) {
        g_ptr_array_add(t->names, g_strconcat(scope->str, words[4], NULL));
        g_ptr_array_add(t->codes, g_strdup(words[3]));
    }
}

static char *read_row(const trace *t, GHashTable *values, char *const *wanted)
{
    GString *row = g_string_new(NULL);
    for (; *wanted; wanted++) {
        g_autofree char *name = g_strconcat("gadget.", *wanted, NULL);
        unsigned index = 0;
        assert_true(g_ptr_array_find_with_equal_func(t->names, name, g_str_equal, &index));
        const char *bits = g_hash_table_lookup(values, t->codes->pdata[index]);
        g_string_append_printf(row, "%s%zu", row->len ? " " : "",
                               (size_t)g_ascii_strtoull(bits, NULL, 2));
    }
    return g_string_free(row, FALSE);
}

static trace read_trace(const char *path, const char *wanted_names)
{
    trace t = {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
               g_array_new(FALSE, FALSE, sizeof(uint64_t)), g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *text = files_read_text(path, NULL);
    assert_non_null(text);
    g_auto(GStrv) wanted = g_strsplit(wanted_names, " ", -1);
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) scope = g_string_new(NULL);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(1 << 16);
    uint64_t clock = 0;
    for (char *rest = NULL, *line = strtok_r(text, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        if (*line == '$') {
            g_auto(GStrv) words = g_strsplit(line, " ", -1);
            read_declaration(&t, words, scope);
        } else if (*line == '#') {
            clock = (uint64_t)llround(g_ascii_strtod(line + 1, NULL) / PERIOD_PS - 0.25);
        } else if (g_str_equal(line, "0!")) {
            g_array_append_val(t.clocks, clock);
            g_ptr_array_add(t.rows, read_row(&t, values, wanted));
        } else if (*line == 'b') {
            g_hash_table_insert(values, strchr(line, ' ') + 1, line + 1);
        } else {
            g_hash_table_insert(values, line + 1, g_string_chunk_insert_len(strings, line, 1));
        }
    }
    assert_int_equal(scope->len, 0);
    return t;
}

// `options` ends with NULL, and has at most four.
static trace simulate(const char *wanted, const char *const options[5])
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autofree char *script = support_write(folder->folder, "s.porch", SCRIPT);
    g_autofree char *path = scratch_path(folder, "a.vcd");
    g_auto(support_result) r = RUN_PORCH("sim", GADGET, "--script", script, "--vcd", path,
                                         options[0], options[1], options[2], options[3]);
    assert_int_equal(r.status, 0);
    return read_trace(path, wanted);
}

static void assert_span(const trace *t, uint64_t first_clock, unsigned clocks,
                        const char *first_row)
{
    assert_int_equal(t->clocks->len, clocks);
    assert_int_equal(g_array_index(t->clocks, uint64_t, 0), first_clock);
    assert_string_equal(t->rows->pdata[0], first_row);
}

static void values_equal_verilators(void **state)
{
    (void)state;
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autofree char *exported = scratch_path(folder, "gadget.v");
    g_autofree char *program = scratch_path(folder, "Vgadget_bench");
    g_auto(support_result) made =
        RUN_PORCH("export", GADGET, "--lang", "verilog", "-o", folder->folder);
    g_auto(support_result) built =
        RUN("verilator", "--binary", "-Wno-PINMISSING", "--Mdir", folder->folder, "-MAKEFLAGS",
            "OPT_FAST=-O0 OPT_GLOBAL=-O0", "tests/lab/designs/gadget_bench.v", exported);
    assert_int_equal(made.status + built.status, 0);
    g_auto(support_result) reference = RUN(program);
    g_auto(GStrv) rows = g_strsplit(reference.out, "\n", -1);

    g_auto(trace) t = simulate("go vga_hs vga_r lamps seg7_segments speaker bar falling go_clocks "
                               "beam.x beam.y beam.line_ends",
                               (const char *[5]){"--vcd-clocks=17000"});
    assert_int_equal(t.rows->len, 17000);
    assert_true(g_strv_length(rows) > t.rows->len);
    for (unsigned i = 0; i < t.rows->len; i++)
        assert_string_equal(t.rows->pdata[i], rows[i]);
}

static void frames_lines_and_patterns_limit_it(void **state)
{
    (void)state;
    g_auto(trace) frame =
        simulate("beam.y", (const char *[5]){"--vcd-frames=4", "--vcd-signals=beam.?"});
    assert_span(&frame, GADGET_FIRST_FRAME + 2 * GADGET_FRAME, GADGET_FRAME, "63");
    assert_int_equal(frame.names->len, 3);

    // The colour is a clock behind the counters.
    g_auto(trace) lines =
        simulate("beam.x beam.y",
                 (const char *[5]){"--vcd-frames=3-4", "--vcd-lines=5-6", "--vcd-signals=beam"});
    assert_span(&lines, 2 * GADGET_FRAME + 5 * GADGET_LINE + 1, 4 * GADGET_LINE, "1 5");
}

static void a_trigger_starts_it(void **state)
{
    (void)state;
    g_auto(trace) t = simulate("bar beam.x beam.y",
                               (const char *[5]){"--vcd-trigger=bar >= 2", "--vcd-clocks=50"});
    assert_span(&t, 2 * GADGET_FRAME + 60 * GADGET_LINE, 50, "2 0 60");
}

static void the_past_can_be_saved(void **state)
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autofree char *path = scratch_path(folder, "a.vcd");
    g_autoptr(lab) l = gadget_open(state, (lab_options){.history = true});
    assert_plays(l, SCRIPT);
    g_autofree char *before = gadget_digest(l);
    assert_true(waveform_save(l, path, NULL, 5000, 3 * (uint64_t)GADGET_FRAME, NULL));
    g_autofree char *after = gadget_digest(l);
    assert_string_equal(after, before);

    g_auto(trace) t = read_trace(path, "clocks go");
    assert_span(&t, 5000, 3 * GADGET_FRAME, "5000 0");
    assert_string_equal(t.rows->pdata[41], "5041 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_equal_verilators),
        cmocka_unit_test(frames_lines_and_patterns_limit_it),
        cmocka_unit_test(a_trigger_starts_it),
        cmocka_unit_test(the_past_can_be_saved),
    };
    return cmocka_run_group_tests(tests, gadget_import, gadget_release);
}
