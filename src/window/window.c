#include "window/window.h"

#include "lab/record.h"
#include "window/app.h"

#include <glib-unix.h>

static const int QUIT_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

// Events

// Esc undoes one thing at a time. With nothing to undo, it is a key like any other.
static bool escape(app *a)
{
    if (a->showing_help)
        a->showing_help = false;
    else if (a->typing)
        a->typing = false;
    else if (SDL_GetRelativeMouseMode())
        SDL_SetRelativeMouseMode(SDL_FALSE);
    else
        return false;
    return true;
}

static void key_event(app *a, const SDL_KeyboardEvent *event)
{
    SDL_Keysym key = event->keysym;
    bool down = event->state == SDL_PRESSED;
    a->shift = key.mod & KMOD_SHIFT;
    if (actions_key(a, key, down, event->repeat) || (down && key.sym == SDLK_ESCAPE && escape(a)))
        return;
    if (down && a->typing) {
        if (key.sym == SDLK_BACKSPACE || key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER)
            panel_type(a, key.sym == SDLK_BACKSPACE ? "\b" : "\r");
    } else if (!event->repeat) {
        controls_key(a->session->controls, key, down);
    }
}

static void mouse_event(app *a, const SDL_Event *event)
{
    pointer *p = canvas_pointer(a->canvas);
    controls *hands = a->session->controls;
    bool captured = SDL_GetRelativeMouseMode();
    if (event->type == SDL_MOUSEMOTION && captured) {
        controls_mouse_move(hands, event->motion.xrel, event->motion.yrel, 0);
    } else if (event->type == SDL_MOUSEMOTION) {
        p->at = (SDL_Point){event->motion.x, event->motion.y};
    } else if (event->type == SDL_MOUSEWHEEL && captured) {
        controls_mouse_move(hands, 0, 0, -event->wheel.y);
    } else if (event->type == SDL_MOUSEWHEEL) {
        p->wheel -= event->wheel.y;
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        controls_mouse_button(hands, event->button.button, false);
        p->down &= event->button.button != SDL_BUTTON_LEFT;
    } else if (captured) {
        controls_mouse_button(hands, event->button.button, true);
    } else if (event->button.button == SDL_BUTTON_LEFT) {
        p->down = p->clicked = true;
        p->clicked_at = (SDL_Point){event->button.x, event->button.y};
    }
}

// Stops after a click, which only a drawing can answer, so that events keep their order.
static void take_events(app *a)
{
    pointer *p = canvas_pointer(a->canvas);
    for (SDL_Event event; !p->clicked && SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            a->quit = true;
        else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
            key_event(a, &event.key);
        else if (event.type == SDL_TEXTINPUT && a->typing)
            panel_type(a, event.text.text);
        else if (event.type >= SDL_MOUSEMOTION && event.type <= SDL_MOUSEWHEEL)
            mouse_event(a, &event);
        else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE)
            p->at = (SDL_Point){-1, -1};
        else
            pads_event(&a->pads, &event, a->session->controls);
        if (a->transport.paused)
            app_redraw(a);
    }
    if (p->clicked)
        app_redraw(a);
}

static gboolean quit_on_signal(void *data)
{
    app *a = data;
    a->quit = true;
    return G_SOURCE_CONTINUE;
}

static void reloaded(session *fresh, const GError *error, void *data)
{
    app *a = data;
    if (!fresh) {
        app_report(a, "Not reloaded: the last good version is running", error);
        return;
    }
    g_clear_pointer(&a->problem, g_free);
    app_note(a, "Reloaded");
    app_set_session(a, fresh);
}

// The loop

static void run(app *a)
{
    unsigned handlers[G_N_ELEMENTS(QUIT_SIGNALS)];
    for (size_t i = 0; i < G_N_ELEMENTS(handlers); i++)
        handlers[i] = g_unix_signal_add(QUIT_SIGNALS[i], quit_on_signal, a);
    layout_fit_window(a);
    SDL_SetWindowPosition(a->window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    status_update_title(a);
    SDL_ShowWindow(a->window);

    while (!a->quit) {
        take_events(a);
        if (g_main_context_iteration(NULL, FALSE))
            app_redraw(a);
        transport_advance(a);
        if (a->note && g_get_monotonic_time() > a->note_until_us) {
            g_clear_pointer(&a->note, g_free);
            app_redraw(a);
        }
        if (a->drawings_wanted && !(SDL_GetWindowFlags(a->window) & SDL_WINDOW_MINIMIZED)) {
            a->drawings_wanted--;
            layout_draw(a);
        }
        status_update_title(a);
    }

    SDL_HideWindow(a->window);
    app_set_session(a, NULL); // while a second signal still cannot cut the saving short
    for (size_t i = 0; i < G_N_ELEMENTS(handlers); i++)
        g_source_remove(handlers[i]);
}

static bool open_display(const char *design, GError **error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    // Left to itself, SDL would settle for a window that nobody can see.
    const char *wanted = g_getenv("SDL_VIDEODRIVER");
    if (!wanted || !*wanted)
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER,
                                g_getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11",
                                SDL_HINT_OVERRIDE);
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        return true;
    g_autofree char *quoted = g_shell_quote(design);
    return error_set(error, PORCH_ERROR_TOOL,
                     "there is no display to open a window on. To see the design without one:\n"
                     "    porch sim %s --frames 300 --video play.gif",
                     strpbrk(design, " '\"$\\") ? quoted : design);
}

// A C design's ports bind by their documented names; in an HDL project, porch had to work it out.
static void print_binding(const lab *l)
{
    if (lab_project(l)->language == PROJECT_C)
        return;
    g_autofree char *table = binding_describe(lab_binding(l), lab_design(l));
    g_print("%s", table);
}

static bool open_app(app *a, GError **error)
{
    if (!open_display(a->options->design, error))
        return false;
    session *first = session_open(a->options, error);
    if (!first)
        return false;
    app_set_session(a, first);
    print_binding(a->lab);
    if (lab_has_step(a->lab, "uart"))
        a->panel = PANEL_CONSOLE;

    a->window = SDL_CreateWindow("porch", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1, 1,
                                 SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE);
    if (!a->window)
        return error_set(error, PORCH_ERROR_TOOL, "cannot open a window: %s", SDL_GetError());
    a->canvas = canvas_new(a->window, error);
    if (!a->canvas)
        return false;
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // play goes on without pads
    a->recording = a->options->record_path && record_start(a->lab, a->options->record_path, error);
    return a->recording || !a->options->record_path;
}

static void close_app(app *a)
{
    app_set_session(a, NULL);
    reloader_free(a->reloader);
    capture_wait(a);
    inspector_free(a->inspector);
    screen_clear(&a->screen);
    pads_clear(&a->pads);
    g_clear_pointer(&a->sound, sound_free);
    g_clear_pointer(&a->canvas, canvas_free);
    g_clear_pointer(&a->window, SDL_DestroyWindow);
    g_clear_pointer(&a->findings, g_array_unref);
    g_free(a->problem);
    g_free(a->note);
    SDL_Quit();
}

bool window_play(const window_options *options, GError **error)
{
    app a = {.options = options, .inspector = inspector_new()};
    a.reloader = reloader_new(options, reloaded, &a);
    bool opened = open_app(&a, error);
    if (opened)
        run(&a);
    close_app(&a);
    return opened && !a.failed;
}
