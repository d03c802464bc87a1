#include "base/tool.h"

#include "base/confine.h"
#include "base/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 20, CHUNK_BYTES = 1 << 16, MESSAGE_LIMIT_BYTES = 16 << 20 };

struct tool_process {
    keeper group;
    GPid pid;
    int in, out, err; // our ends, or -1
};

static const char *package_of(const char *name)
{
    static const char *const packages[][2] = {
        {"vvp", "iverilog"},
        {"icepack", "fpga-icestorm"},
        {"icetime", "fpga-icestorm"},
        {"icebox_vlog", "fpga-icestorm"},
        {"iceunpack", "fpga-icestorm"},
        {"openFPGALoader", "openfpgaloader"},
        {"bwrap", "bubblewrap"},
        {"cc", "gcc"},
        {"c++", "g++"},
        {"clang++", "clang"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(packages); i++) {
        if (g_str_equal(name, packages[i][0]))
            return packages[i][1];
    }
    return name;
}

char *tool_find(const char *name, GError **error)
{
    char *path = g_find_program_in_path(name);
    if (!path && strchr(name, '/'))
        error_set(error, PORCH_ERROR_TOOL, "%s: no such program", name);
    else if (!path)
        error_set(error, PORCH_ERROR_TOOL,
                  "this needs %s, which is not installed: sudo apt install %s", name,
                  package_of(name));
    return path;
}

char *tool_identity(const char *name, GError **error)
{
    g_autofree char *path = tool_find(name, error);
    if (!path)
        return NULL;
    GStatBuf file = {0};
    g_stat(path, &file);
    return g_strdup_printf("%s %jd %jd %jd", path, (intmax_t)file.st_size, (intmax_t)file.st_mtime,
                           (intmax_t)file.st_ctime);
}

void tool_result_clear(tool_result *result)
{
    g_clear_pointer(&result->out, g_free);
    g_clear_pointer(&result->err, g_free);
}

typedef struct {
    GPid group;
    int rules; // or -1
    rlim_t memory_bytes, file_bytes;
} child_limits;

static void limit_child(void *data)
{
    const child_limits *limits = data;
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    setpgid(0, limits->group);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (limits->memory_bytes)
        setrlimit(RLIMIT_AS, &(struct rlimit){limits->memory_bytes, limits->memory_bytes});
    if (limits->file_bytes)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limits->file_bytes, limits->file_bytes});
    if (limits->rules >= 0 && !confine_enter(limits->rules))
        _exit(126);
}

// Where the kernel has no Landlock, bubblewrap confines instead.
static GStrv command_line(const tool_call *call, bool wrap, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (wrap) {
        g_autofree char *bwrap = tool_find("bwrap", error);
        if (!bwrap)
            return NULL;
        g_strv_builder_add_many(builder, bwrap, "--ro-bind", "/", "/", "--dev", "/dev", "--bind",
                                call->folder, call->folder, "--", NULL);
    }
    g_autofree char *path = tool_find(call->argv[0], error);
    if (!path)
        return NULL;
    g_strv_builder_add(builder, path);
    g_strv_builder_addv(builder, (const char **)call->argv + 1);
    return g_strv_builder_end(builder);
}

static GStrv environment_of(const tool_call *call)
{
    GStrv environment = g_get_environ();
    if (call->confined)
        environment = g_environ_setenv(environment, "TMPDIR", call->folder, TRUE);
    for (const char *const *entry = call->environment; entry && *entry; entry++) {
        g_auto(GStrv) parts = g_strsplit(*entry, "=", 2);
        environment = g_environ_setenv(environment, parts[0], parts[1], TRUE);
    }
    return environment;
}

static void close_fd(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

// Standard output and error go to the descriptors given or, for -1, to pipes.
static tool_process *spawn_to(const tool_call *call, bool with_input, int out, int err,
                              GError **error)
{
    g_autoptr(tool_process) p = g_new(tool_process, 1);
    *p = (tool_process){.in = -1, .out = -1, .err = -1};
    if (!keeper_start(&p->group, NULL, error))
        return NULL;
    child_limits limits = {.group = p->group.pid,
                           .rules = call->confined ? confine_prepare(call->folder) : -1,
                           .memory_bytes = (rlim_t)call->memory_mib << 20,
                           .file_bytes = (rlim_t)call->output_mib << 20};
    g_auto(GStrv) argv = command_line(call, call->confined && limits.rules < 0, error);
    g_auto(GStrv) environment = environment_of(call);
    g_autoptr(GError) cause = NULL;
    bool started =
        argv && g_spawn_async_with_pipes_and_fds(
                    call->folder, (const char *const *)argv, (const char *const *)environment,
                    G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES, limit_child, &limits, -1,
                    out, err, NULL, NULL, 0, &p->pid, with_input ? &p->in : NULL,
                    out < 0 ? &p->out : NULL, err < 0 ? &p->err : NULL, &cause);
    close_fd(&limits.rules);
    if (cause)
        error_set(error, PORCH_ERROR_TOOL, "%s", cause->message);
    if (!started)
        return NULL;
    fcntl(p->in, F_SETPIPE_SZ, PIPE_BYTES);
    fcntl(p->out, F_SETPIPE_SZ, PIPE_BYTES);
    return g_steal_pointer(&p);
}

static tool_process *spawn(const tool_call *call, bool with_input, int err, GError **error)
{
    const char *path = call->output_path;
    int out = path ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666) : -1;
    if (path && out < 0) {
        error_set(error, PORCH_ERROR_DESIGN, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    tool_process *p = spawn_to(call, with_input, out, err, error);
    close_fd(&out);
    return p;
}

static int reap(tool_process *p)
{
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(p->pid, &status, 0));
    p->pid = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void tool_process_free(tool_process *process)
{
    keeper_finish(&process->group);
    if (process->pid) {
        kill(process->pid, SIGKILL);
        reap(process);
    }
    close_fd(&process->in);
    close_fd(&process->out);
    close_fd(&process->err);
    g_free(process);
}

typedef struct {
    int *fd;
    GString *text;
    size_t limit_bytes;
    size_t reported; // how much of the text has gone to on_line
} stream;

static void drain(stream *s, const tool_call *call)
{
    char chunk[CHUNK_BYTES];
    ssize_t size = TEMP_FAILURE_RETRY(read(*s->fd, chunk, sizeof chunk));
    if (size <= 0)
        close_fd(s->fd);
    else if (s->text->len < s->limit_bytes)
        g_string_append_len(s->text, chunk, size);

    for (char *end; call && call->on_line && (end = strchr(s->text->str + s->reported, '\n'));) {
        const char *start = s->text->str + s->reported;
        g_autofree char *line = g_strndup(start, (size_t)(end - start));
        call->on_line(line, call->data);
        s->reported += (size_t)(end - start) + 1;
    }
}

// Reads both streams to their ends. False if the time ran out first.
static bool collect(tool_process *p, const tool_call *call, tool_result *result)
{
    stream streams[2] = {{&p->out, g_string_new(NULL), SIZE_MAX, 0},
                         {&p->err, g_string_new(NULL), MESSAGE_LIMIT_BYTES, 0}};
    int64_t deadline_us = g_get_monotonic_time() + (int64_t)call->timeout_s * G_USEC_PER_SEC;
    bool in_time = true;
    while (in_time && (p->out >= 0 || p->err >= 0)) {
        int64_t left_ms = MAX(0, deadline_us - g_get_monotonic_time()) / 1000;
        struct pollfd polls[2] = {{.fd = p->out, .events = POLLIN},
                                  {.fd = p->err, .events = POLLIN}};
        poll(polls, 2, call->timeout_s ? (int)left_ms : -1);
        in_time = !call->timeout_s || left_ms > 0;
        for (int i = 0; i < 2; i++) {
            if (polls[i].revents)
                drain(&streams[i], call);
        }
    }
    result->out = g_string_free(streams[0].text, FALSE);
    result->err = g_string_free(streams[1].text, FALSE);
    return in_time;
}

bool tool_run(const tool_call *call, tool_result *result, GError **error)
{
    *result = (tool_result){0};
    g_autoptr(tool_process) p = spawn(call, false, -1, error);
    if (!p)
        return false;
    if (!collect(p, call, result))
        return error_set(error, PORCH_ERROR_DESIGN, "%s was stopped after %u seconds",
                         call->argv[0], call->timeout_s);
    result->status = reap(p);
    return true;
}

bool tool_run_checked(const tool_call *call, GError **error)
{
    g_auto(tool_result) result = {0};
    if (!tool_run(call, &result, error))
        return false;
    if (result.status == 0)
        return true;
    return error_set(error, PORCH_ERROR_TOOL, "%s failed with status %d:\n%s", call->argv[0],
                     result.status, g_strchomp(*result.err ? result.err : result.out));
}

tool_process *tool_start(const tool_call *call, GError **error)
{
    // Messages go to a file in memory: a pipe that nobody reads would fill and stop the tool.
    int messages = memfd_create("messages", MFD_CLOEXEC);
    if (messages < 0) {
        error_set(error, PORCH_ERROR_TOOL, "%s: %s", call->argv[0], g_strerror(errno));
        return NULL;
    }
    tool_process *p = spawn(call, true, messages, error);
    if (p)
        p->err = messages;
    else
        close(messages);
    return p;
}

static bool transfer(int fd, char *data, size_t size, bool writing)
{
    while (size) {
        ssize_t moved = TEMP_FAILURE_RETRY(writing ? write(fd, data, size) : read(fd, data, size));
        if (moved <= 0)
            return false;
        data += moved;
        size -= (size_t)moved;
    }
    return true;
}

bool tool_write(tool_process *process, const void *data, size_t size)
{
    return transfer(process->in, (char *)data, size, true);
}

bool tool_read(tool_process *process, void *data, size_t size)
{
    return transfer(process->out, data, size, false);
}

static char *read_all(int *fd)
{
    stream s = {fd, g_string_new(NULL), MESSAGE_LIMIT_BYTES, 0};
    while (*fd >= 0)
        drain(&s, NULL);
    return g_string_free(s.text, FALSE);
}

void tool_finish(tool_process *process, tool_result *result)
{
    close_fd(&process->in);
    result->out = read_all(&process->out);
    result->status = reap(process);
    lseek(process->err, 0, SEEK_SET);
    result->err = read_all(&process->err);
}
