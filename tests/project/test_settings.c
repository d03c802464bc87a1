#include "folder.h"

#define BLINK "blink.c", "void blink_tick(void);\n"

static void built_in_names_work_anywhere_and_unknown_ones_list_them(void **state)
{
    (void)state;
    g_autoptr(GError) error = NULL;
    g_autoptr(project) p = project_open("pong", NULL, &error);
    assert_no_error(error);
    assert_true(p->is_built_in);
    assert_string_equal(folder_names(p, p->sources), "pong.c");
    g_autofree char *data = project_data_folder(p);
    assert_true(g_str_has_suffix(data, "/porch/pong"));

    assert_null(project_open("pung", NULL, &error));
    assert_contains(error->message, "pong");
    assert_int_equal(error_exit_status(error), 2);
}

static void two_designs_of_one_name_keep_their_data_apart(void **state)
{
    (void)state;
    g_autoptr(scratch) folder = FOLDER("a/blink.c", "", "b/blink.c", "");
    g_autoptr(project) a = folder_open(folder, "a", NULL);
    g_autoptr(project) b = folder_open(folder, "b/blink.c", NULL);
    g_autofree char *first = project_data_folder(a);
    g_autofree char *second = project_data_folder(b);
    assert_string_not_equal(first, second);
}

static void a_file_as_windows_saves_it_reads_the_same(void **state)
{
    (void)state;
    const char *text =
        "\xEF\xBB\xBF; caf\xE9\r\n[Design]\r\n  Clock = \"12.5 MHz\" # slow \r\nTITLE=A\\B\r\n\r\n"
        "[KEYS]\r\nKEY[0]=W;Up\r\n[software]\r\nsources=my game.c";
    g_autoptr(scratch) folder = FOLDER(BLINK, "my game.c", "", "Porch.INI", text);
    g_autoptr(project) p = folder_open(folder, NULL, NULL);
    assert_int_equal(p->clock_hz, 12500000);
    g_autofree char *title = g_key_file_get_string(p->settings, "design", "title", NULL);
    assert_string_equal(title, "A\\B");
    g_auto(GStrv) keys = g_key_file_get_string_list(p->settings, "keys", "KEY[0]", NULL, NULL);
    assert_string_equal(keys[1], "Up");
    assert_string_equal(folder_names(p, p->software), "my game.c");
    assert_int_equal(project_setting_pos(p, "keys", "key[0]").line, 7);
}

static void faults_are_named_with_their_line(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"[design]\nclok=5\n", "porch.ini:2: [design] has no key 'clok'"},
        {"[design]\n\nclock=fast\n", "porch.ini:3: 'fast' is not a clock"},
        {"[design]\nclock=25,175 MHz\n", "porch.ini:2: '25,175 MHz' is not a clock"},
        {"[design]\nclock=1\nCLOCK=2\n", "porch.ini:3: 'CLOCK' is given twice"},
        {"title=x\n", "porch.ini:1: 'title' needs a [section]"},
        {"[design]\ntitle\n", "porch.ini:2: expected [section] or key=value"},
        {"[desing]\ntitle=x\n", "porch.ini:2: there is no section [desing]"},
        {"[design]\nps2=joystick\n", "porch.ini:2: ps2 is keyboard or mouse"},
        {"[pads]\nfire=a\n", "porch.ini:2: 'a' is not a pad"},
        {"[software]\nsources=a.c b.c\n", "porch.ini:2: 'a.c b.c' does not exist (a ';'"},
        {"[software]\nallow-software=true\n", "porch.ini:2: [software] has no key"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(scratch) folder = FOLDER(BLINK, "porch.ini", CASES[i][0]);
        g_autofree char *message = folder_refusal(folder);
        assert_contains(message, CASES[i][1]);
    }
}

static void the_command_line_wins(void **state)
{
    (void)state;
    g_autoptr(scratch) folder = FOLDER(BLINK, "porch.ini", "[design]\nclock=1kHz\ndefines=A=1;B\n");
    project_options options = {.clock = "25.175MHz", .defines = (char *[]){"A=2", NULL}};
    g_autoptr(project) p = folder_open(folder, NULL, &options);
    assert_int_equal(p->clock_hz, 25175000);
    assert_int_equal(p->defines->len, 2);
    assert_string_equal(p->defines->pdata[1], "A=2");
}

static void list_shows_designs_and_boards(void **state)
{
    (void)state;
    g_auto(support_result) r = RUN_PORCH("list");
    assert_int_equal(r.status, 0);
    assert_contains(r.out, "  pong ");
    assert_contains(r.out, "Terasic DE2-115");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_names_work_anywhere_and_unknown_ones_list_them),
        cmocka_unit_test(two_designs_of_one_name_keep_their_data_apart),
        cmocka_unit_test(a_file_as_windows_saves_it_reads_the_same),
        cmocka_unit_test(faults_are_named_with_their_line),
        cmocka_unit_test(the_command_line_wins),
        cmocka_unit_test(list_shows_designs_and_boards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
