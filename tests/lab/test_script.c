// The script language, from its words to what each step does on a board.
#include "gadget.h"
#include "support/mutate.h"

#include <string.h>

static void assert_refused(void **state, const char *text, const char *message)
{
    g_autoptr(lab) l = gadget_open(state, (lab_options){0});
    g_autofree char *failure = gadget_play(l, text);
    assert_contains(failure, message);
}

static void words_survive_quoting(void **state)
{
    (void)state;
    const char *words[] = {"plain", "", "a b", "say \"hi\"\r\n", "#1", "back\\slash", "é\t\xFF"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        g_autofree char *quoted = script_quote(words[i]);
        g_autoptr(script) s = script_parse(quoted, NULL, NULL);
        assert_int_equal(s->steps->len, 1);
        assert_string_equal(g_array_index(s->steps, script_step, 0).words[0], words[i]);
    }
}

static void layout_and_letter_case_do_not_matter(void **state)
{
    g_autoptr(lab) l = gadget_open(state, (lab_options){0});
    assert_plays(l, "# caf\xE9\r\n\r\n\tPRESS\xC2\xA0Go# held\rWait 1_0 Clock  \n"
                    "Expect Signal GO_CLOCKS == 0xA");
    assert_refused(state, "\r\n\r\n\rjump", "t.porch:4: there is no step \"jump\"");
}

static void waits_end_on_exact_clocks(void **state)
{
    g_autoptr(lab) l = gadget_open(state, (lab_options){0});
    assert_plays(l, "expect signal clocks == 0\nwait 0 frames\nwait 7 clocks\npress go\n"
                    "wait 1.5 ms\nrelease go\nexpect signal go_clocks == 504\nwait 2 frames");
    assert_int_equal(lab_clock(l), GADGET_FIRST_FRAME + GADGET_FRAME);
    assert_int_equal(lab_frames(l), 2);
}

static void press_knows_polarity_and_set_gives_levels(void **state)
{
    g_autoptr(lab) l = gadget_open(state, (lab_options){0});
    assert_plays(l, "expect signal beep_n == 1\npress beep_n\nexpect signal beep_n == 0\n"
                    "set beep_n 1\nexpect signal beep_n == 1\n"
                    "set level 0b0101\npress level[1]\nset level[0] 0\nexpect signal level == 6\n"
                    "wait 9 clocks\npress reset\nwait 1 clocks\nexpect signal clocks == 0");
}

static void signals_compare_as_numbers(void **state)
{
    g_autoptr(lab) l = gadget_open(state, (lab_options){0});
    assert_plays(l, "set level 9\npress go\nwait 3 frames\n"
                    "expect signal falling == -3\nexpect signal falling == 0xFD\n"
                    "expect signal falling < 0\nexpect signal falling < 200\n"
                    "expect signal beam.y >= 63\nexpect signal beam.y != 1000\n"
                    "expect signal bar > -1\nexpect signal bar[1] == 1\n"
                    "expect signal log[3] == 9\nexpect signal log[4] <= 0");
    assert_refused(state, "wait 1 frames\nexpect signal falling > 0",
                   "t.porch:2: falling is -1, expected > 0");
    assert_refused(state, "expect signal bar == 64", "bar is 0, expected == 64");
}

static void devices_can_be_expected(void **state)
{
    g_autoptr(lab) l = gadget_open(state, (lab_options){0});
    assert_plays(l, "set level 4\npress go\nwait 3 frames\nrelease go\nwait 3 frames\n"
                    "expect pixel 3 0 FF0000\nexpect pixel 63 59 0000aa\n"
                    "expect seg7 \"03 04\"\nexpect seg7 03.04\n"
                    "expect led lamps[1] 25%\nexpect led lamps[0] 0\nexpect silence\n"
                    "press beep_n\nwait 30 ms\nexpect tone 656\n"
                    "release beep_n\nwait 1 ms\nwait 10 ms\nexpect silence");
    assert_refused(state, "wait 1 frames\nexpect pixel 1 1 FF0000", "is 0000AA, expected FF0000");
    assert_refused(state, "wait 1 frames\nexpect seg7 0.000",
                   "shows \"00.00\", expected \"0.000\"");
    assert_refused(state, "wait 1 frames\nexpect seg7 0", "shows \"00.00\"");
    assert_refused(state, "wait 1 frames\nexpect led lamps[0] 100", "lit 0 % of the time");
    assert_refused(state, "press beep_n\nwait 20 ms\nexpect tone 690", "heard a tone of 65");
    assert_refused(state, "press beep_n\nwait 20 ms\nexpect silence", "expected silence");
}

static void mistakes_are_found_before_anything_runs(void **state)
{
    const char *const cases[][2] = {
        {"pres go", "did you mean \"press\""},
        {"press gi", "did you mean \"go\""},
        {"press lamps", "there are: reset, go, beep_n, level"},
        {"set level 16", "16 does not fit in 4 bits"},
        {"set level 1,5", "not a whole number"},
        {"wait 3", "is written: wait N frames"},
        {"wait -1 frames", "is not from 0"},
        {"wait 1.5 frames", "not a whole number"},
        {"wait 3 lines", "is not one of frames"},
        {"expect signal x == 1", "did you mean \"beam.x\""},
        {"expect signal bar = 1", "is not one of =="},
        {"expect signal log[64] == 1", "no signal"},
        {"expect pixel 1 1 F00", "is not a colour"},
        {"expect seg7 \"12", "not closed"},
        {"expect seg7 12345", "longer than the display"},
        {"expect", "there is no step"},
        {"mouse 1 1", "this design has no"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(lab) l = gadget_open(state, (lab_options){0});
        g_autofree char *text = g_strconcat("wait 1 frames\n", cases[i][0], NULL);
        g_autofree char *failure = gadget_play(l, text);
        assert_contains(failure, "t.porch:2: ");
        assert_contains(failure, cases[i][1]);
        assert_int_equal(lab_clock(l), 0);
    }
}

static const char BUSY_SCRIPT[] =
    "set level 11\nwait 333 clocks\npress go # on\npress beep_n\nwait 2 frames\nwait 0.7 ms\n"
    "release go\nexpect signal bar == 2\nexpect seg7 \"02 0b\"\nwait 1 frames\nexpect tone 656\n"
    "expect pixel 2 0 FF0000\nexpect led lamps[1] 69\nexpect signal log[1] != -1\nwait 5 clocks\n";

static void block_size_changes_nothing(void **state)
{
    g_autofree char *expected = NULL;
    int16_t expected_sound[4000][2], sound[4000][2];
    const uint32_t sizes[] = {0, 1, 61};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(lab) l =
            gadget_open(state, (lab_options){.sound = true, .block_clocks = sizes[i]});
        assert_plays(l, BUSY_SCRIPT);
        size_t count = lab_take_sound(l, i ? sound : expected_sound, G_N_ELEMENTS(sound));
        assert_int_equal(count, lab_clock(l) / 7);
        g_autofree char *digest = gadget_digest(l);
        if (i == 0) {
            expected = g_steal_pointer(&digest);
            continue;
        }
        assert_string_equal(digest, expected);
        assert_memory_equal(sound, expected_sound, count * sizeof *sound);
    }
}

static void a_damaged_script_runs_or_names_a_line(void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    g_autoptr(lab) l = gadget_open(state, (lab_options){0});
    unsigned accepted = 0;
    for (unsigned round = 0; round < mutate_rounds(3000); round++) {
        g_autoptr(GString) text = mutate_copy(random, BUSY_SCRIPT, -1);
        g_autoptr(GError) error = NULL;
        g_autoptr(script) s = script_parse(text->str, "t.porch", &error);
        g_autoptr(player) p = s ? player_new(l, s, NULL, &error) : NULL;
        accepted += p != NULL;
        for (int i = 0; p && !error && i < 3; i++)
            player_run(p, 100, &error);
        if (error)
            assert_true(
                g_regex_match_simple("^t\\.porch:[0-9]+: ", error->message, G_REGEX_RAW, 0));
    }
    assert_in_range(accepted, 20, mutate_rounds(1500));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_survive_quoting),
        cmocka_unit_test(layout_and_letter_case_do_not_matter),
        cmocka_unit_test(waits_end_on_exact_clocks),
        cmocka_unit_test(press_knows_polarity_and_set_gives_levels),
        cmocka_unit_test(signals_compare_as_numbers),
        cmocka_unit_test(devices_can_be_expected),
        cmocka_unit_test(mistakes_are_found_before_anything_runs),
        cmocka_unit_test(block_size_changes_nothing),
        cmocka_unit_test(a_damaged_script_runs_or_names_a_line),
    };
    return cmocka_run_group_tests(tests, gadget_import, gadget_release);
}
