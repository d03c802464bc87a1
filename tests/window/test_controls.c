// From the host's keys, pads and mouse to a lab's inputs, with no window.
#include "base/scratch.h"
#include "support/support.h"
#include "window/pads.h"

typedef struct {
    scratch *folder;
    project *project;
    lab *lab;
    controls *controls;
    GError *error;
} rig;

static void rig_clear(rig *r)
{
    g_clear_pointer(&r->controls, controls_free);
    lab_free(r->lab);
    project_free(r->project);
    g_clear_pointer(&r->folder, scratch_free);
    g_clear_error(&r->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rig, rig_clear)

static rig rig_open(const char *design)
{
    rig r = {0};
    r.project = project_open(design, NULL, &r.error);
    assert_no_error(r.error);
    r.lab = lab_open(r.project, &(lab_options){.simulator = LAB_INTERPRETER}, &r.error);
    assert_no_error(r.error);
    r.controls = controls_new(r.lab, &r.error);
    return r;
}

// A design with these inputs, and a clock of 1 kHz.
static rig rig_with(const char *inputs, const char *settings)
{
    scratch *folder = scratch_new(NULL);
    g_autofree char *source = g_strdup_printf(
        "#include <stdbool.h>\ntypedef struct { %s } t_in;\ntypedef struct { bool led; } t_out;\n"
        "typedef struct { bool lit; } t;\n"
        "t_out t_tick(t *r, t_in in) { return (t_out){r->lit}; }\n",
        inputs);
    g_autofree char *ini = g_strconcat("[design]\nclock=1000\n", settings, NULL);
    g_free(support_write(folder->folder, "t.c", source));
    g_free(support_write(folder->folder, "porch.ini", ini));
    rig r = rig_open(folder->folder);
    r.folder = folder;
    return r;
}

static unsigned control_named(const rig *r, const char *name)
{
    unsigned index = 0;
    assert_true(keymap_find_control(r->lab, name, &index));
    return index;
}

static void assert_key(const rig *r, const char *name, unsigned bit, const char *expected)
{
    g_autofree char *key =
        keymap_describe(controls_keymap(r->controls), control_named(r, name), bit);
    assert_string_equal(key ? key : "", expected);
}

static void run_ms(rig *r, unsigned ms)
{
    for (unsigned i = 0; i < ms; i++) {
        controls_apply(r->controls);
        assert_true(lab_run_clocks(r->lab, (uint64_t)lab_clock_hz(r->lab) / 1000, NULL));
    }
}

static uint64_t value_after(rig *r, unsigned ms, const char *name)
{
    run_ms(r, ms);
    return lab_control_at(r->lab, control_named(r, name))->value;
}

static void tap(rig *r, SDL_Keycode key)
{
    controls_key(r->controls, (SDL_Keysym){.sym = key}, true);
    controls_key(r->controls, (SDL_Keysym){.sym = key}, false);
}

static void keys_follow_from_names_where_porch_ini_is_silent(void **state G_GNUC_UNUSED)
{
    g_auto(rig) r =
        rig_with("bool reset, p1_up, p2_up, btnL, jump, coin, candy; unsigned mode : 2;",
                 "[keys]\ncandy = c ; Left Shift\n");
    assert_no_error(r.error);
    static const char *const KEYS[][2] = {{"p1_up", "W"},    {"p2_up", "↑"}, {"btnL", "←"},
                                          {"jump", "Space"}, {"candy", "C"}, {"coin", "O"},
                                          {"reset", "Bksp"}};
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
        assert_key(&r, KEYS[i][0], 0, KEYS[i][1]);
    assert_key(&r, "mode", 1, "1");
    tap(&r, SDLK_1);
    assert_int_equal(value_after(&r, 1, "mode"), 2);
}

static void beside_a_ps2_keyboard_guessed_keys_need_alt(void **state G_GNUC_UNUSED)
{
    g_auto(rig) r = rig_with("bool ps2_clk, ps2_data, up;", "");
    assert_key(&r, "up", 0, "Alt+↑");
    controls_key(r.controls, (SDL_Keysym){.sym = SDLK_UP, .scancode = SDL_SCANCODE_UP}, true);
    assert_int_equal(value_after(&r, 1, "up"), 0);
    assert_int_equal(value_after(&r, 1, "key.up"), 1);
}

static void a_wrong_setting_is_refused_with_its_line(void **state G_GNUC_UNUSED)
{
    static const char *const CASES[][2] = {
        {"[keys]\nup=Upp", "porch.ini:4: no key is called `Upp`"},
        {"[keys]\nup=F5", "porch.ini:4: F5 belongs to the window"},
        {"[keys]\nupp=W", "porch.ini:4: [keys] names `upp`"},
        {"[pads]\nup=1:north", "porch.ini:4: `1:north` is no pad button"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_auto(rig) r = rig_with("bool up;", CASES[i][0]);
        assert_contains(r.error ? r.error->message : "", CASES[i][1]);
    }
}

static void the_shortest_taps_each_last_two_frames(void **state G_GNUC_UNUSED)
{
    g_auto(rig) r = rig_with("bool up;", "");
    tap(&r, SDLK_UP);
    tap(&r, SDLK_UP);
    for (unsigned change = 1; change <= 4; change++)
        assert_int_equal(value_after(&r, 34, "up"), change % 2);
    assert_int_equal(value_after(&r, 100, "up"), 0);
}

static void the_mouse_and_the_arrow_keys_move_a_ps2_mouse(void **state G_GNUC_UNUSED)
{
    g_auto(rig) r = rig_open("tests/lab/wires");
    run_ms(&r, 10);
    controls_mouse_move(r.controls, 5, 3, 0);
    controls_mouse_button(r.controls, SDL_BUTTON_RIGHT, true);
    run_ms(&r, 30);
    assert_true(lab_do(r.lab, "expect signal mouse.bytes == 0x002A05FD", NULL));
    tap(&r, SDLK_LEFT);
    run_ms(&r, 30);
    assert_true(lab_do(r.lab, "expect signal mouse.bytes == 0xFD1AFF00", NULL));
}

static void pump(rig *r, pads *p)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        pads_event(p, &event, r->controls);
}

static void a_pad_works_from_plugging_in_to_pulling_out(void **state G_GNUC_UNUSED)
{
    g_auto(rig) r = rig_with("bool up, fire;", "");
    pads p = {0};
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    pump(&r, &p);
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    assert_non_null(pad);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    pump(&r, &p);
    assert_int_equal(value_after(&r, 50, "fire"), 1);
    assert_int_equal(value_after(&r, 50, "up"), 1);
    SDL_JoystickDetachVirtual(device);
    pump(&r, &p);
    assert_int_equal(value_after(&r, 50, "fire") + value_after(&r, 50, "up"), 0);
    pads_clear(&p);
    SDL_Quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_follow_from_names_where_porch_ini_is_silent),
        cmocka_unit_test(beside_a_ps2_keyboard_guessed_keys_need_alt),
        cmocka_unit_test(a_wrong_setting_is_refused_with_its_line),
        cmocka_unit_test(the_shortest_taps_each_last_two_frames),
        cmocka_unit_test(the_mouse_and_the_arrow_keys_move_a_ps2_mouse),
        cmocka_unit_test(a_pad_works_from_plugging_in_to_pulling_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
