#include "base/tool.h"
#include "import/c_design.h"
#include "import/import.h"
#include "netlist/build.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <string.h>

static const char SOURCE[] =
    "#include \"k.h\"\n#include <porch/rom.h>\nPORCH_ROM(int, t, 1, \"t.hex\");\n"
    "#ifndef EXTRA\n#define EXTRA 0\n#endif\n"
    "typedef struct { bool x; } d, d_in; typedef struct { int o; } d_out;\n"
    "d_out d_tick(d *r, d_in in) { return (d_out){K + t[0] + EXTRA}; }\n";

static void write_beside(const c_design *design, const char *name, const char *text)
{
    g_free(support_write(design->folder->folder, name, text));
}

// Puts in front of clang a script that logs each run.
static void spy_on_clang(const c_design *design)
{
    const char *folder = design->folder->folder;
    g_autofree char *clang = tool_find("clang", NULL);
    g_autofree char *script =
        g_strdup_printf("#!/bin/sh\necho >>'%s/runs'\nexec '%s' \"$@\"\n", folder, clang);
    g_autofree char *spy = support_write(folder, "clang", script);
    assert_int_equal(g_chmod(spy, 0700), 0);
    g_autofree char *path = g_strconcat(folder, ":", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, TRUE);
    g_setenv("XDG_CACHE_HOME", folder, TRUE);
}

static void assert_imports(const c_design *design, uint64_t output, size_t clang_runs)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(netlist) n = import_design(design->project, &error);
    assert_no_error(error);
    uint64_t value = 0;
    assert_true(net_is_const(n, NET_PORT(n, 1)->node, &value));
    assert_int_equal(value, output);
    g_autofree char *log = scratch_path(design->folder, "runs"), *runs = NULL;
    assert_true(g_file_get_contents(log, &runs, NULL, NULL));
    assert_int_equal(strlen(runs), clang_runs);
}

static void clang_runs_only_when_something_has_changed(void **state G_GNUC_UNUSED)
{
    g_autoptr(c_design) design = c_design_new(SOURCE);
    write_beside(design, "k.h", "enum { K = 1 };");
    write_beside(design, "t.hex", "10");
    spy_on_clang(design);
    assert_imports(design, 0x11, 1);
    assert_imports(design, 0x11, 1);
    write_beside(design, "k.h", "enum { K = 2 };");
    assert_imports(design, 0x12, 2);
    write_beside(design, "t.hex", "20");
    assert_imports(design, 0x22, 3);
    write_beside(design, "t.hex", "10");
    assert_imports(design, 0x12, 3);
    g_ptr_array_add(design->project->defines, g_strdup("EXTRA=0x100"));
    assert_imports(design, 0x112, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clang_runs_only_when_something_has_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
