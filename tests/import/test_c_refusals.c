#include "import/c/c.h"
#include "import/c_design.h"
#include "support/support.h"

#include <string.h>

// In each case a $ marks where the caret must point, and is not part of the source.
typedef struct {
    const char *globals, *body, *message;
} refusal;

static const char PORTS[] = "typedef struct { int a; } d_in; typedef struct { int o; } d_out;\n";
static const char STATE[] = "typedef struct { int x, y[4]; } d;\n";

static void assert_refused(const char *marked, const char *message)
{
    const char *mark = strchr(marked, '$'), *line_start = marked;
    assert_non_null(mark);
    unsigned line = 2;
    for (const char *c = marked; c < mark; c++) {
        line += *c == '\n';
        line_start = *c == '\n' ? c + 1 : line_start;
    }
    g_autoptr(GString) source = g_string_erase(g_string_new(marked), mark - marked, 1);
    g_autoptr(c_design) design = c_design_new(source->str);
    g_autoptr(GError) error = NULL;
    assert_null(c_import(design->project, &error));
    assert_contains(error->message, message);
    assert_int_equal(error_exit_status(error), 1);
    g_autofree char *place = g_strdup_printf("%s:%u: ", design->path, line);
    g_autofree char *caret = g_strdup_printf("\n    %*s^", (int)(mark - line_start), "");
    assert_contains(error->message, place);
    assert_contains(error->message, caret);
}

static void assert_all_refused(const refusal *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *source =
            g_strconcat(PORTS, STATE, cases[i].globals, "\nd_out d_tick(d *r, d_in in) {\n",
                        cases[i].body, "\nreturn (d_out){r->x};\n}\n", NULL);
        assert_refused(source, cases[i].message);
    }
}

static void what_hardware_lacks_is_refused_with_advice(void **state G_GNUC_UNUSED)
{
    static const refusal cases[] = {
        {"", "float $f = in.a;", "use a scaled integer"},
        {"", "r->x = $in.a * 0.5;", "no floating point"},
        {"int f(int n) { return n ? $f(n - 1) : 0; }", "f(in.a);", "use a loop"},
        {"#include <stdlib.h>", "int *p = $malloc(4);", "no heap"},
        {"#include <string.h>", "$memset(r, 0, sizeof *r);", "assign the struct"},
        {"#include <stdio.h>", "$puts(\"x\");", "#ifndef __PORCH__"},
        {"int $total;", "total++;", "move it there, or make it const"},
        {"", "static int $calls;", "only the state struct has flip-flops"},
        {"extern const int t[2];", "r->x = $t[0];", "use PORCH_ROM"},
        {"int f(void) { return 1; }", "int (*$p)(void) = f;", "no function pointers"},
        {"", "if (in.a) $goto end; end:;", "no goto"},
        {"", "union { int i; char c; } $u;", "shifts and masks"},
        {"", "int $v[in.a];", "not a constant expression"},
        {"", "r->x = *$(char *)&in;", "as another type"},
        {"", "r->x = $(long)r;", "not a number"},
        {"", "*$(int *)0x1000 = 1;", "a number cannot be a pointer"},
        {"", "switch (in.a) { case 0: if (r->x) { $case 1: r->x++; } }", "middle of a block"},
        {"#include <porch/rom.h>\n$PORCH_ROM(int, t, 2, \"no.mif\");", "r->x = t[0];", "no.mif"},
    };
    assert_all_refused(cases, G_N_ELEMENTS(cases));
}

static void what_has_no_one_meaning_is_refused(void **state G_GNUC_UNUSED)
{
    static const char step[] =
        "int step(d *r) { return r->x++; } int two(int a, int b) {return a;}";
    static const refusal cases[] = {
        {step, "r->y[0] = $step(r) - r->x;", "changes x and another uses it"},
        {step, "$two(step(r), step(r));", "a statement of its own"},
        {step, "$r->x += step(r);", "changes x"},
        {step, "$r->y[r->x & 3] = step(r);", "changes x"},
        {step, "int $pair[] = {r->x, step(r)};", "changes x"},
        {"", "int i = 0; $i = i++;", "changes i"},
        {"", "struct { uint64_t $big : 40; } s;", "over 32 bits"},
        {"", "int v; if (in.a) v = 1; r->x = $v;", "before it has a value"},
        {"", "int v[2]; v[0] = 1; r->x = $v[in.a & 1];", "before it has a value"},
        {"", "d s; s.x = 1; $*r = s;", "{0}"},
        {"int f(int a) { if (a) return 1; $}", "f(in.a);", "without returning a value"},
        {"int *f(void) { int v = 1; return &v; }", "r->x = $*f();", "whose block has ended"},
        {"const int k = 1;", "$*(int *)&k = 2;", "changes a constant"},
        {"", "int *p = 0; r->x = $*p;", "always null"},
        {"", "$(&r->x)[1] = 2;", "make it an array"},
    };
    assert_all_refused(cases, G_N_ELEMENTS(cases));
}

static void a_design_past_a_limit_is_refused(void **state G_GNUC_UNUSED)
{
    static const refusal cases[] = {
        {"", "$while (r->x != in.a) r->x++;", "keep a counter in the state"},
        {"", "$for (;;) {}", "after 65536 rounds"},
        {"", "char $big[70000];", "65,536 values"},
        {"", "static const char $huge[5000000] = {1};", "4,194,304 values"},
    };
    assert_all_refused(cases, G_N_ELEMENTS(cases));
}

static void a_wrong_top_is_refused(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][4] = {
        {"int *$p;", "bool a;", "bool o;", "keep an index"},
        {"bool x;", "bool $clk;", "bool o;", "clk is the clock"},
        {"bool x;", "struct { bool b; } a; bool $a_b;", "bool o;", "two fields make the port a_b"},
        {"bool x;", "bool sda;", "int $sda;", "open-drain"},
        {"bool x;", "bool a;", "bool o, $forgotten;", "forgotten may be returned without a value"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *source = g_strdup_printf(
            "typedef struct { %s } d;\ntypedef struct { %s } d_in;\ntypedef struct { %s } d_out;\n"
            "d_out d_tick(d *r, d_in in) { d_out out; %s return out; }",
            cases[i][0], cases[i][1], cases[i][2], strstr(cases[i][2], " o") ? "out.o = 1;" : "");
        assert_refused(source, cases[i][3]);
    }
    assert_refused("int $d_tick(int a) { return a; }", "write d_out d_tick(d *r, d_in in)");
}

static char *message_for(const char *source)
{
    g_autoptr(c_design) design = c_design_new(source);
    g_autoptr(GError) error = NULL;
    assert_null(c_import(design->project, &error));
    assert_int_equal(error_exit_status(error), 1);
    assert_true(g_str_has_prefix(error->message, design->path));
    return g_strdup(error->message + strlen(design->path));
}

static void clangs_errors_start_with_file_and_line(void **state G_GNUC_UNUSED)
{
    g_autofree char *syntax = message_for("\nint f(void) { return missing; }");
    assert_true(g_str_has_prefix(syntax, ":3: use of undeclared identifier 'missing'"));
    assert_contains(syntax, "^");
    g_autofree char *empty = message_for("");
    assert_contains(empty, ":1: there is no function d_tick");
}

static void too_much_logic_and_too_deep_a_tree_are_refused(void **state G_GNUC_UNUSED)
{
    g_autofree char *wide = g_strconcat(
        PORTS, STATE, "d_out d_tick(d *r, d_in in) { for (int i = 0; i < 60000; i++)",
        " for (int j = 0; j < 60000; j++) r->x = (r->x * in.a ^ in.a) * r->x + in.a - r->y[0];",
        "return (d_out){0}; }", NULL);
    g_autofree char *too_wide = message_for(wide);
    assert_contains(too_wide, "spread the work over several clocks");

    g_autoptr(GString) deep = g_string_new("int f(int a) { return a");
    for (int i = 0; i < 505; i++)
        g_string_append(deep, "+1");
    g_autofree char *too_deep = message_for(g_string_append(deep, "; }")->str);
    assert_contains(too_deep, "nest more than about 500 deep");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_hardware_lacks_is_refused_with_advice),
        cmocka_unit_test(what_has_no_one_meaning_is_refused),
        cmocka_unit_test(a_design_past_a_limit_is_refused),
        cmocka_unit_test(a_wrong_top_is_refused),
        cmocka_unit_test(clangs_errors_start_with_file_and_line),
        cmocka_unit_test(too_much_logic_and_too_deep_a_tree_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
