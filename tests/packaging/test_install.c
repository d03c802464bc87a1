// An installed porch works by itself, and its man page, completion and manual are true to --help.
#include "base/files.h"
#include "base/scratch.h"
#include "support/support.h"

#include <string.h>

static int install(void **state)
{
    scratch *prefix = *state = scratch_new(NULL);
    g_autofree char *porch = support_porch_path(), *build = g_path_get_dirname(porch);
    g_auto(support_result) r = RUN("cmake", "--install", build, "--prefix", prefix->folder);
    print_error("%s", r.err);
    return r.status;
}

static int uninstall(void **state)
{
    scratch_free(*state);
    return 0;
}

// What the one group of a pattern matches, on each line of a text.
static GStrv find_all(const char *pattern, const char *text)
{
    g_auto(GStrv) parts = g_regex_split_simple(pattern, text, G_REGEX_MULTILINE, 0);
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    for (unsigned i = 1; i < g_strv_length(parts); i += 2)
        g_strv_builder_add(found, parts[i]);
    return g_strv_builder_end(found);
}

// The part of a text from a heading to the next that starts in the same way.
static char *section(const char *text, const char *start, const char *title)
{
    g_autofree char *heading = g_strconcat(start, title, NULL);
    assert_contains(text, heading);
    const char *from = strstr(text, heading), *to = strstr(from + 1, start);
    return to ? g_strndup(from, (size_t)(to - from)) : g_strdup(from);
}

// What bash offers for the last word of a line, with a space around each.
static char *complete(const scratch *prefix, const char *line)
{
    g_autofree char *porch = scratch_path(prefix, "bin/porch");
    g_autofree char *file = scratch_path(prefix, "share/bash-completion/completions/porch");
    g_auto(support_result) r = RUN("bash", "tests/packaging/complete.bash", file, porch, line);
    assert_string_equal(r.err, "");
    return g_steal_pointer(&r.out);
}

static void assert_documented(const scratch *prefix, const char *command, const char *man,
                              const char *manual)
{
    g_autofree char *title = g_strconcat("porch ", command, NULL);
    g_autofree char *in_man = section(man, "\n.SS \"", title);
    g_autofree char *own = section(manual, "\n## ", title);
    g_autofree char *shared = section(manual, "\n## ", "Options of every");
    g_autofree char *in_manual = g_strconcat(own, shared, NULL);
    g_autofree char *line = g_strconcat(command, " --", NULL), *completed = complete(prefix, line);

    g_auto(support_result) help = RUN_PORCH(command, "--help");
    g_auto(GStrv) options = find_all("^  (?:-., )?(--[\\w-]+)", help.out);
    assert_string_equal(options[0], "--help");
    for (char **option = options + 1; *option; option++) {
        assert_contains(in_man, *option);
        assert_contains(in_manual, *option);
        assert_contains(completed, *option);
    }
    g_auto(GStrv) described = find_all("^\\| (?:`-.`, )?`(--[\\w-]+)", own);
    for (char **option = described; *option; option++)
        assert_contains(help.out, *option);
}

static void every_command_and_option_is_documented_and_completed(void **state)
{
    g_autofree char *page = scratch_path(*state, "share/man/man1/porch.1.gz");
    g_auto(support_result) roff = RUN("gzip", "-dc", page), help = RUN_PORCH("--help");
    g_auto(GStrv) pieces = g_strsplit(roff.out, "\\", -1);
    g_autofree char *man = g_strjoinv("", pieces), *offered = complete(*state, "");
    g_autofree char *manual = files_read_text("docs/commands.md", NULL);

    g_auto(GStrv) commands = find_all("^  ([a-z]+) ", help.out);
    assert_non_null(*commands);
    for (char **command = commands; *command; command++) {
        assert_contains(offered, *command);
        assert_documented(*state, *command, man, manual);
    }
}

static void designs_boards_and_languages_are_completed(void **state)
{
    static const char *const cases[][2] = {
        {"run po", " pong "},
        {"sim --json tr", " trex "},
        {"build pong --board ice", " icebreaker "},
        {"export --board = gob", " goboard "},
        {"new --lang v", " verilog vhdl "},
        {"sim --png po", "  "},
        {"build -o po", "  "},
        {"new po", "  "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *completed = complete(*state, cases[i][0]);
        assert_string_equal(completed, cases[i][1]);
    }
}

static void the_installed_porch_has_all_of_its_files(void **state)
{
    g_autofree char *built = files_shared("."), *installed = scratch_path(*state, "share/porch");
    g_auto(support_result) difference = RUN("diff", "-rq", built, installed);
    assert_string_equal(difference.out, "");
    assert_int_equal(difference.status, 0);

    g_autofree char *porch = scratch_path(*state, "bin/porch");
    g_auto(support_result) r = RUN("env", "-C", "/", porch, "test", "ball");
    assert_int_equal(r.status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_and_option_is_documented_and_completed),
        cmocka_unit_test(designs_boards_and_languages_are_completed),
        cmocka_unit_test(the_installed_porch_has_all_of_its_files),
    };
    return cmocka_run_group_tests(tests, install, uninstall);
}
