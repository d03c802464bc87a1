#include "lab/software.h"

#include "base/scratch.h"

#include <errno.h>
#include <gio/gio.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct {
    uint32_t checksum; // of the batch
    uint32_t answer;
} turn;

struct software {
    const project *project;
    scratch *place;
    char *program;
    char *data_folder; // NULL if it may not use its saved data

    GSubprocess *process; // NULL unless it runs
    int socket;
    uint32_t received; // batches, of which the last is `batch`
    software_batch batch;
    GArray *turns;
};

#define TURN(s, i) (&g_array_index((s)->turns, turn, i))

software *software_new(const project *p, bool saved_data, GError **error)
{
    g_autoptr(GBytes) image = software_build(p, error);
    g_autoptr(scratch) place = image ? scratch_new(error) : NULL;
    g_autofree char *program = place ? scratch_path(place, "software") : NULL;
    if (!program || !g_file_set_contents_full(program, g_bytes_get_data(image, NULL),
                                              (gssize)g_bytes_get_size(image),
                                              G_FILE_SET_CONTENTS_NONE, 0700, error))
        return NULL;
    software *s = g_new(software, 1);
    *s = (software){.project = p,
                    .place = g_steal_pointer(&place),
                    .program = g_steal_pointer(&program),
                    .data_folder = saved_data ? project_data_folder(p) : NULL,
                    .turns = g_array_new(FALSE, FALSE, sizeof(turn))};
    return s;
}

static bool start(software *s, GError **error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return error_set(error, PORCH_ERROR_TOOL, "socketpair: %s", g_strerror(errno));
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_take_fd(launcher, ends[1], SOFTWARE_SOCKET);
    // Standard output is for porch's own results.
    g_subprocess_launcher_take_stdout_fd(launcher, dup(STDERR_FILENO));
    g_subprocess_launcher_set_cwd(launcher, s->place->folder);
    if (s->data_folder)
        g_subprocess_launcher_setenv(launcher, "PORCH_DATA", s->data_folder, TRUE);
    else
        g_subprocess_launcher_unsetenv(launcher, "PORCH_DATA");
    s->process = g_subprocess_launcher_spawn(launcher, error, s->program, NULL);
    s->socket = ends[0];
    if (!s->process)
        close(s->socket);
    return s->process != NULL;
}

// Returns the exit status, or minus the signal. The program's own alarm bounds the wait.
static int stop(software *s)
{
    if (!s->process)
        return 0;
    g_autoptr(GSubprocess) process = g_steal_pointer(&s->process);
    shutdown(s->socket, SHUT_RDWR); // a process that another thread forks may hold a copy
    close(s->socket);
    g_subprocess_wait(process, NULL, NULL);
    return g_subprocess_get_if_exited(process) ? g_subprocess_get_exit_status(process)
                                               : -g_subprocess_get_term_sig(process);
}

void software_free(software *s)
{
    stop(s);
    scratch_free(s->place);
    g_array_unref(s->turns);
    g_free(s->program);
    g_free(s->data_folder);
    g_free(s);
}

static source_pos where(const software *s)
{
    return project_setting_pos(s->project, "software", "sources");
}

static bool check_end(software *s, GError **error)
{
    int status = stop(s);
    if (status == -SIGALRM)
        return error_at(error, where(s),
                        "the software ran for %d s without a read or wait_for_frame(): is it in an "
                        "endless loop?",
                        SOFTWARE_TURN_S);
    if (status < 0)
        return error_at(error, where(s), "the software crashed: %s", g_strsignal(-status));
    return status == 0 || error_at(error, where(s), "the software ended with status %d", status);
}

static uint32_t checksum_of(const software_batch *batch)
{
    g_autoptr(GBytes) bytes =
        g_bytes_new_static(batch->requests, batch->count * sizeof(software_request));
    return g_bytes_hash(bytes);
}

static bool receive(software *s, GError **error)
{
    // A program that has gone shows in the recv.
    if (s->received > 0)
        send(s->socket, &TURN(s, s->received - 1)->answer, sizeof(uint32_t), MSG_NOSIGNAL);
    ssize_t size =
        TEMP_FAILURE_RETRY(recv(s->socket, s->batch.requests, sizeof s->batch.requests, 0));
    s->batch.count = (unsigned)((size_t)MAX(size, 0) / sizeof(software_request));
    uint32_t index = s->received++;
    if (s->batch.count == 0 && !check_end(s, error))
        return false;
    // The greeting holds the high score on disk, which may have risen since.
    turn this = {.checksum = index == 0 && s->batch.count ? 1 : checksum_of(&s->batch)};
    if (index == s->turns->len)
        g_array_append_val(s->turns, this);
    return TURN(s, index)->checksum == this.checksum ||
           error_at(error, where(s),
                    "the software did not do the same again, so it cannot be rewound; it may "
                    "depend only on the driver, not on the time or on unset variables");
}

const software_batch *software_batch_at(software *s, uint32_t index, GError **error)
{
    if (index + 1 < s->received) {
        stop(s);
        s->received = 0;
    }
    if (s->received == 0 && !start(s, error))
        return NULL;
    while (s->received <= index) {
        if (!receive(s, error))
            return NULL;
    }
    return &s->batch;
}

void software_answer(software *s, uint32_t answer)
{
    turn *last = TURN(s, s->received - 1);
    bool starts_another_future = last->answer != answer;
    last->answer = answer;
    if (starts_another_future)
        g_array_set_size(s->turns, s->received);
}
