#include "base/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// Runs after a fork in a program with threads, so it may only make system calls.
static _Noreturn void keep(int pipe, const char *folder)
{
    setpgid(0, 0);
    prctl(PR_SET_NAME, "keeper"); // so that killing every porch by name spares it
    dup2(pipe, STDIN_FILENO);
    closefrom(STDOUT_FILENO);
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    char byte;
    while (read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR)
        continue;
    if (folder)
        execl("/bin/rm", "rm", "-rf", "--", folder, NULL);
    else
        kill(0, SIGKILL);
    _exit(1);
}

bool keeper_start(keeper *k, const char *folder, GError **error)
{
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
        return false;
    pid_t pid = _Fork();
    if (pid == 0)
        keep(ends[0], folder);
    int cause = errno;
    close(ends[0]);
    if (pid < 0) {
        close(ends[1]);
        return error_set(error, PORCH_ERROR_TOOL, "cannot start a process: %s", g_strerror(cause));
    }
    setpgid(pid, pid); // here too, so that the group exists whichever of us runs first
    *k = (keeper){.pid = pid, .pipe = ends[1]};
    return true;
}

void keeper_finish(keeper *k)
{
    if (!k->pid)
        return;
    close(k->pipe);
    TEMP_FAILURE_RETRY(waitpid(k->pid, NULL, 0));
    k->pid = 0;
}
