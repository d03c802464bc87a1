#include "window/desk.h"

#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>

enum { SCREEN_WIDTH = 1400, SCREEN_HEIGHT = 900, NAP_US = 40000, PATIENCE_US = 60000000 };

static void end_with_the_test(void *data G_GNUC_UNUSED)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static GSubprocess *start(desk *d, const char *const *argv, const char *messages)
{
    g_autofree char *path = scratch_path(d->folder, messages);
    (void)remove(path);
    g_subprocess_launcher_set_stderr_file_path(d->launcher, path);
    g_autoptr(GError) error = NULL;
    GSubprocess *process = g_subprocess_launcher_spawnv(d->launcher, argv, &error);
    assert_no_error(error);
    return process;
}

int desk_set_up(void **state)
{
    desk *d = *state = g_new0(desk, 1);
    d->folder = scratch_new(NULL);
    d->launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE);
    g_subprocess_launcher_set_cwd(d->launcher, d->folder->folder);
    g_subprocess_launcher_set_child_setup(d->launcher, end_with_the_test, NULL, NULL);
    d->server = start(d,
                      (const char *[]){"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                                       "-fbdir", ".", "-screen", "0", "1400x900x24", NULL},
                      "server");
    g_autoptr(GDataInputStream) lines =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(d->server));
    g_autofree char *number = g_data_input_stream_read_line(lines, NULL, NULL, NULL);
    assert_non_null(number);

    g_autofree char *display = g_strconcat(":", number, NULL);
    const char *const environment[][2] = {
        {"DISPLAY", display},
        {"SDL_VIDEODRIVER", "x11"},
        {"SDL_RENDER_DRIVER", "software"}, // OpenGL on the processor is slower still
        {"SDL_FRAMEBUFFER_ACCELERATION", "0"},
        {"SDL_AUDIODRIVER", "disk"},
        {"SDL_DISKAUDIOFILE", "sound.raw"},
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
        {"DBUS_SYSTEM_BUS_ADDRESS", "disabled:"},
        {"LSAN_OPTIONS", "suppressions=leaks"},
    };
    // SDL loads libdbus and never shuts it down.
    g_free(support_write(d->folder->folder, "leaks", "leak:libdbus-1.so\n"));
    for (size_t i = 0; i < G_N_ELEMENTS(environment); i++)
        g_subprocess_launcher_setenv(d->launcher, environment[i][0], environment[i][1], TRUE);
    return 0;
}

static int end(GSubprocess **process, int signal)
{
    if (signal)
        g_subprocess_send_signal(*process, signal);
    g_subprocess_wait(*process, NULL, NULL);
    int status = g_subprocess_get_if_exited(*process) ? g_subprocess_get_exit_status(*process) : -1;
    g_clear_object(process);
    return status;
}

int desk_tear_down(void **state)
{
    desk *d = *state;
    if (d->porch)
        end(&d->porch, SIGKILL);
    end(&d->server, SIGTERM);
    g_object_unref(d->launcher);
    scratch_free(d->folder);
    g_free(d->window);
    g_free(d);
    return 0;
}

static char *read_file(desk *d, const char *name, gsize *size)
{
    g_autofree char *path = scratch_path(d->folder, name);
    char *content = NULL;
    return g_file_get_contents(path, &content, size, NULL) ? content : g_strdup("");
}

bool desk_file_has(desk *d, const char *name, const char *part)
{
    g_autofree char *text = read_file(d, name, NULL);
    return strstr(text, part);
}

void desk_nap(desk *d, int64_t since_us, const char *awaited)
{
    g_usleep(NAP_US);
    if (g_get_monotonic_time() - since_us < PATIENCE_US && g_subprocess_get_identifier(d->porch))
        return;
    g_autofree char *messages = read_file(d, "err", NULL);
    fail_msg("waited in vain for %s; porch said:\n%s", awaited, messages);
}

static char *xdotool(desk *d, const char *command, const char *subject)
{
    g_autofree char *line = g_strjoin(" ", "xdotool", command, subject, NULL);
    g_auto(GStrv) argv = g_strsplit(line, " ", -1);
    g_autoptr(GSubprocess) process = start(d, (const char *const *)argv, "xdotool");
    char *out = NULL;
    assert_true(g_subprocess_communicate_utf8(process, NULL, NULL, &out, NULL, NULL));
    return g_strstrip(out);
}

void desk_do(desk *d, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(xdotool(d, command, NULL));
}

void desk_click(desk *d, int x, int y)
{
    desk_do(d, "mousemove %d %d click 1", x, y);
}

static bool find_window(desk *d)
{
    g_free(d->window);
    d->window = xdotool(d, "search --onlyvisible --name", ".porch$");
    return *d->window;
}

void desk_run(desk *d, const char *const *arguments)
{
    g_autofree char *porch = support_porch_path();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, porch, "run", NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    d->porch = start(d, (const char *const *)argv, "err");
    DESK_AWAIT(d, find_window(d));
    desk_do(d, "windowmove %s 0 0 windowfocus --sync %s", d->window, d->window);
}

int desk_end(desk *d, int signal)
{
    int status = end(&d->porch, signal);
    g_autofree char *messages = read_file(d, "err", NULL);
    if (status)
        print_message("porch said:\n%s", messages);
    return status;
}

desk_box desk_window(desk *d)
{
    g_autofree char *geometry = xdotool(d, "getwindowgeometry --shell", d->window);
    g_auto(GStrv) words = g_strsplit_set(geometry, "=\n", -1); // WINDOW, X, Y, WIDTH, HEIGHT
    assert_true(g_strv_length(words) >= 10);
    int numbers[4];
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        numbers[i] = (int)g_ascii_strtoll(words[3 + 2 * i], NULL, 10);
    return (desk_box){numbers[0], numbers[1], numbers[2], numbers[3]};
}

bool desk_title_has(desk *d, const char *part)
{
    g_autofree char *title = xdotool(d, "getwindowname", d->window);
    return strstr(title, part);
}

desk_box desk_find(desk *d, uint32_t colour, const desk_box *within)
{
    // The server keeps its screen as an XWD file, which ends with the pixels.
    g_autofree char *path = scratch_path(d->folder, "Xvfb_screen0");
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    const char *end_of_file = g_mapped_file_get_contents(file) + g_mapped_file_get_length(file);
    const uint32_t *pixels = (const uint32_t *)end_of_file - (size_t)SCREEN_WIDTH * SCREEN_HEIGHT;

    desk_box area = within ? *within : (desk_box){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT};
    int left = SCREEN_WIDTH, top = SCREEN_HEIGHT, right = -1, bottom = -1;
    for (int y = area.y; y < MIN(area.y + area.height, SCREEN_HEIGHT); y++) {
        for (int x = area.x; x < MIN(area.x + area.width, SCREEN_WIDTH); x++) {
            if ((pixels[y * SCREEN_WIDTH + x] & 0xFFFFFF) != colour)
                continue;
            left = MIN(left, x);
            right = MAX(right, x);
            top = MIN(top, y);
            bottom = y;
        }
    }
    return right < 0 ? (desk_box){0} : (desk_box){left, top, right - left + 1, bottom - top + 1};
}
