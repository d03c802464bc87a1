#include "window/keymap.h"

#include <string.h>

typedef struct {
    const char *words; // that a control's name may end with, between spaces
    SDL_GameControllerButton button;
    SDL_Keycode key, first_players_key; // the second is used where two controls share a meaning
} meaning;

static const meaning MEANINGS[] = {
    {" up u btnu ", SDL_CONTROLLER_BUTTON_DPAD_UP, SDLK_UP, SDLK_w},
    {" down dn d btnd duck ", SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDLK_DOWN, SDLK_s},
    {" left l btnl ", SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDLK_LEFT, SDLK_a},
    {" right r btnr ", SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDLK_RIGHT, SDLK_d},
    {" fire shoot jump flap serve action centre center c btnc btns button ",
     SDL_CONTROLLER_BUTTON_A, SDLK_SPACE, SDLK_f},
    {" start restart enter play ok ", SDL_CONTROLLER_BUTTON_START, SDLK_RETURN, SDLK_e},
    {" pause ", SDL_CONTROLLER_BUTTON_BACK, SDLK_p, SDLK_o},
};

// The Gamepad Pmod's buttons, by their place on a pad rather than by their letter.
static const meaning PMOD_BUTTONS[] = {
    {"up", SDL_CONTROLLER_BUTTON_DPAD_UP, SDLK_UP, 0},
    {"down", SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDLK_DOWN, 0},
    {"left", SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDLK_LEFT, 0},
    {"right", SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDLK_RIGHT, 0},
    {"a", SDL_CONTROLLER_BUTTON_B, SDLK_a, 0},
    {"b", SDL_CONTROLLER_BUTTON_A, SDLK_b, 0},
    {"x", SDL_CONTROLLER_BUTTON_Y, SDLK_x, 0},
    {"y", SDL_CONTROLLER_BUTTON_X, SDLK_y, 0},
    {"l", SDL_CONTROLLER_BUTTON_LEFTSHOULDER, SDLK_l, 0},
    {"r", SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, SDLK_r, 0},
    {"start", SDL_CONTROLLER_BUTTON_START, SDLK_RETURN, 0},
    {"select", SDL_CONTROLLER_BUTTON_BACK, SDLK_SPACE, 0},
};

typedef struct {
    const lab *lab;
    GArray *entries;
    bool needs_alt;
} mapper;

bool keymap_is_on_board(const lab_control *control)
{
    return !g_str_has_prefix(control->name, "key.") && !g_str_has_prefix(control->name, "mouse.") &&
           !g_str_has_prefix(control->name, "pad2.");
}

bool keymap_find_control(const lab *l, const char *name, unsigned *index)
{
    bool found = false;
    for (unsigned i = 0; i < lab_control_count(l); i++) {
        const char *own = lab_control_at(l, i)->name;
        if (g_str_equal(own, name) || (!found && g_ascii_strcasecmp(own, name) == 0)) {
            *index = i;
            found = true;
        }
    }
    return found;
}

// Settings

static bool parse_key(const char *text, keymap_entry *entry, source_pos pos, GError **error)
{
    entry->code = SDL_GetKeyFromName(g_ascii_strcasecmp(text, "Enter") ? text : "Return");
    if (entry->code >= SDLK_F1 && entry->code <= SDLK_F12)
        return error_at(error, pos, "%s belongs to the window; choose another key", text);
    return entry->code != SDLK_UNKNOWN ||
           error_at(error, pos, "no key is called `%s`; names are like W, Space, Up and Left Shift",
                    text);
}

static bool parse_pad(const char *text, keymap_entry *entry, source_pos pos, GError **error)
{
    bool numbered = text[0] >= '1' && text[0] <= '0' + KEYMAP_PADS && text[1] == ':';
    entry->source = numbered ? (unsigned)(text[0] - '0') : 1;
    entry->code = SDL_GameControllerGetButtonFromString(numbered ? text + 2 : text);
    return entry->code != SDL_CONTROLLER_BUTTON_INVALID ||
           error_at(error, pos,
                    "`%s` is no pad button; write a pad from 1 to %d and a button, such as 1:a, "
                    "1:start or 2:dpup",
                    text, KEYMAP_PADS);
}

static bool read_setting(mapper *m, const char *group, const char *name, GError **error)
{
    const project *p = lab_project(m->lab);
    source_pos pos = project_setting_pos(p, group, name);
    unsigned control = 0;
    if (!keymap_find_control(m->lab, name, &control))
        return error_at(error, pos, "[%s] names `%s`, which is no button or switch of the design",
                        group, name);
    unsigned width = lab_control_at(m->lab, control)->width;
    g_autofree char *value = g_key_file_get_value(p->settings, group, name, NULL);
    g_auto(GStrv) items = g_strsplit(value, ";", -1);
    for (unsigned i = 0; items[i]; i++) {
        keymap_entry entry = {.control = control, .bit = i % width};
        if (!*g_strstrip(items[i]))
            continue;
        if (!(g_str_equal(group, "keys") ? parse_key : parse_pad)(items[i], &entry, pos, error))
            return false;
        g_array_append_val(m->entries, entry);
    }
    return true;
}

static bool read_group(mapper *m, const char *group, GError **error)
{
    g_auto(GStrv) names = g_key_file_get_keys(lab_project(m->lab)->settings, group, NULL, NULL);
    for (unsigned i = 0; names && names[i]; i++)
        if (!read_setting(m, group, names[i], error))
            return false;
    return true;
}

// Guesses

// Adds the entry unless its key is taken or its control has one of the kind. True if it now has.
static bool offer(mapper *m, unsigned control, unsigned bit, unsigned source, int code)
{
    bool taken = false;
    for (unsigned i = 0; i < m->entries->len; i++) {
        const keymap_entry *e = &g_array_index(m->entries, keymap_entry, i);
        if (e->control == control && e->bit == bit && !e->source == !source)
            return true;
        taken |= e->source == source && e->code == code;
    }
    keymap_entry entry = {source, code, m->needs_alt && !source, control, bit, false};
    if (!taken)
        g_array_append_val(m->entries, entry);
    return !taken;
}

// By the last word that has one: "left_up", "btnU" and "p1Up" all mean up.
static const meaning *meaning_of_name(const char *name)
{
    g_auto(GStrv) words = g_regex_split_simple("([A-Z]+(?![a-z])|[A-Z]?[a-z]+)", name, 0, 0);
    for (unsigned i = g_strv_length(words); i-- > 0;) {
        g_autofree char *lower = g_ascii_strdown(words[i], -1);
        g_autofree char *spaced = g_strconcat(" ", lower, " ", NULL);
        for (size_t k = 0; k < G_N_ELEMENTS(MEANINGS); k++)
            if (strstr(MEANINGS[k].words, spaced))
                return &MEANINGS[k];
    }
    return NULL;
}

static void guess_by_meaning(mapper *m)
{
    unsigned count = lab_control_count(m->lab);
    g_autofree const meaning **meanings = g_new0(const meaning *, count + 1);
    unsigned sharing[G_N_ELEMENTS(MEANINGS)] = {0}, seen[G_N_ELEMENTS(MEANINGS)] = {0};
    for (unsigned i = 0; i < count; i++) {
        const lab_control *c = lab_control_at(m->lab, i);
        if (c->kind != LAB_BUTTON || strchr(c->name, '.'))
            continue;
        meanings[i] = meaning_of_name(c->name);
        if (!meanings[i])
            meanings[i] = meaning_of_name(c->label);
        if (meanings[i])
            sharing[meanings[i] - MEANINGS]++;
    }
    for (unsigned i = 0; i < count; i++) {
        const meaning *means = meanings[i];
        if (!means)
            continue;
        unsigned player = ++seen[means - MEANINGS];
        bool first_of_two = player == 1 && sharing[means - MEANINGS] > 1;
        offer(m, i, 0, KEYMAP_KEYBOARD, first_of_two ? means->first_players_key : means->key);
        if (player <= KEYMAP_PADS)
            offer(m, i, 0, player, means->button);
    }
}

static void guess_pmod(mapper *m)
{
    for (unsigned pad = 1; pad <= 2; pad++) {
        for (size_t i = 0; i < G_N_ELEMENTS(PMOD_BUTTONS); i++) {
            g_autofree char *name = g_strdup_printf("pad%u.%s", pad, PMOD_BUTTONS[i].words);
            unsigned control = 0;
            if (!keymap_find_control(m->lab, name, &control))
                return;
            offer(m, control, 0, pad, PMOD_BUTTONS[i].button);
            if (pad == 1)
                offer(m, control, 0, KEYMAP_KEYBOARD, PMOD_BUTTONS[i].key);
        }
    }
}

static void guess_button(mapper *m, unsigned index, const lab_control *c)
{
    // Numbered buttons lie side by side, and so do their keys.
    const char *word = strchr(c->name, '[') ? c->label : c->name;
    g_autofree char *name = g_ascii_strdown(strpbrk(word, "0123456789") ? "" : word, -1);
    g_autofree char *letters = g_strconcat(name, "zxcvbnmghjklqtyuiop", NULL);
    for (const char *letter = letters; *letter; letter++)
        if (g_ascii_isalpha(*letter) && offer(m, index, 0, KEYMAP_KEYBOARD, *letter))
            break;
    for (int button = SDL_CONTROLLER_BUTTON_A; button <= SDL_CONTROLLER_BUTTON_Y; button++)
        offer(m, index, 0, 1, button);
}

static void guess_rest(mapper *m)
{
    for (unsigned i = 0; i < lab_control_count(m->lab); i++) {
        const lab_control *c = lab_control_at(m->lab, i);
        if (c->kind == LAB_RESET)
            offer(m, i, 0, KEYMAP_KEYBOARD, SDLK_BACKSPACE);
        else if (c->kind == LAB_BUTTON && keymap_is_on_board(c))
            guess_button(m, i, c);
        for (unsigned bit = 0; c->kind == LAB_SWITCHES && bit < c->width; bit++)
            for (int digit = '0'; digit <= '9'; digit++)
                offer(m, i, bit, KEYMAP_KEYBOARD, digit);
    }
}

GArray *keymap_new(const lab *l, GError **error)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(keymap_entry));
    mapper m = {.lab = l, .entries = entries, .needs_alt = lab_has_step(l, "key")};
    if (!read_group(&m, "keys", error) || !read_group(&m, "pads", error))
        return NULL;
    guess_pmod(&m);
    guess_by_meaning(&m);
    guess_rest(&m);
    return g_steal_pointer(&entries);
}

static const char *key_name(SDL_Keycode key)
{
    static const struct {
        SDL_Keycode key;
        const char *name;
    } SHORT[] = {{SDLK_UP, "↑"},    {SDLK_DOWN, "↓"},       {SDLK_LEFT, "←"},
                 {SDLK_RIGHT, "→"}, {SDLK_RETURN, "Enter"}, {SDLK_BACKSPACE, "Bksp"}};
    for (size_t i = 0; i < G_N_ELEMENTS(SHORT); i++)
        if (SHORT[i].key == key)
            return SHORT[i].name;
    return SDL_GetKeyName(key);
}

char *keymap_describe(const GArray *keymap, unsigned control, unsigned bit)
{
    for (unsigned i = 0; i < keymap->len; i++) {
        const keymap_entry *e = &g_array_index(keymap, keymap_entry, i);
        if (e->source == KEYMAP_KEYBOARD && e->control == control && e->bit == bit)
            return g_strconcat(e->needs_alt ? "Alt+" : "", key_name(e->code), NULL);
    }
    return NULL;
}
