#include "child.h"

#include "base/files.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_US = 20000, PATIENCE_S = 240 };

child *child_new(void)
{
    child *c = g_new0(child, 1);
    c->home = scratch_new(NULL);
    c->tmp = scratch_path(c->home, "tmp");
    assert_int_equal(g_mkdir(c->tmp, 0700), 0);
    return c;
}

void child_free(child *c)
{
    scratch_free(c->home);
    g_free(c->tmp);
    g_free(c);
}

static void enter(void *data)
{
    const child *c = data;
    setpgid(0, 0);
    signal(SIGINT, SIG_DFL); // a test that runs in the background inherits it ignored
    if (c->file_limit_bytes)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){c->file_limit_bytes, c->file_limit_bytes});
}

void child_start(child *c, const char *line)
{
    g_auto(GStrv) argv = g_strsplit(line, " ", -1);
    if (g_str_equal(argv[0], "porch")) {
        g_free(argv[0]);
        argv[0] = support_porch_path();
    }
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TMPDIR", c->tmp, TRUE);
    assert_true(g_spawn_async_with_pipes(c->home->folder, argv, environment,
                                         G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                             G_SPAWN_STDOUT_TO_DEV_NULL,
                                         enter, c, &c->pid, NULL, NULL, &c->messages, NULL));
}

int child_wait(child *c, char **messages)
{
    g_autoptr(GString) text = g_string_new(NULL);
    char chunk[256];
    for (ssize_t size; (size = read(c->messages, chunk, sizeof chunk)) > 0;)
        g_string_append_len(text, chunk, size);
    close(c->messages);
    if (messages)
        *messages = g_strdup(text->str);
    int status = 0;
    assert_int_equal(waitpid(c->pid, &status, 0), c->pid);
    return support_exit_status(status);
}

static void add_files(GString *names, const char *folder)
{
    g_auto(GStrv) entries = files_list(folder);
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *path = g_build_filename(folder, *entry, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            add_files(names, path);
        else
            g_string_append_printf(names, "%s ", *entry);
    }
}

char *child_files(const child *c, const char *folder)
{
    g_autofree char *path = scratch_path(c->home, folder);
    GString *names = g_string_new(NULL);
    add_files(names, path);
    return g_string_free(names, FALSE);
}

// Whether it has a process of this name or, for NULL, any.
static bool has_process(const child *c, const char *name)
{
    g_auto(GStrv) pids = files_list("/proc");
    for (char **pid = pids; *pid; pid++) {
        g_autofree char *environ_path = g_build_filename("/proc", *pid, "environ", NULL);
        g_autofree char *name_path = g_build_filename("/proc", *pid, "comm", NULL);
        g_autofree char *environment = NULL, *its_name = NULL;
        gsize size = 0;
        if (g_ascii_isdigit(**pid) &&
            g_file_get_contents(environ_path, &environment, &size, NULL) &&
            memmem(environment, size, c->tmp, strlen(c->tmp)) &&
            g_file_get_contents(name_path, &its_name, NULL, NULL) &&
            (!name || g_str_has_prefix(its_name, name)))
            return true;
    }
    return false;
}

static bool has_file(const child *c, const char *name)
{
    g_auto(GStrv) folders = files_list(c->tmp);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(c->tmp, *folder, name, NULL);
        GStatBuf file;
        if (g_stat(path, &file) == 0 && file.st_size > 0)
            return true;
    }
    return false;
}

static bool is_tidy(const child *c, const char *name G_GNUC_UNUSED)
{
    g_auto(GStrv) left = files_list(c->tmp);
    return !*left && !has_process(c, NULL);
}

static void await(const child *c, bool (*holds)(const child *, const char *), const char *name)
{
    int64_t deadline_us = g_get_monotonic_time() + (int64_t)PATIENCE_S * G_USEC_PER_SEC;
    while (!holds(c, name)) {
        if (g_get_monotonic_time() > deadline_us)
            fail_msg("waited in vain for %s", name);
        g_usleep(POLL_US);
    }
}

void child_await_tool(const child *c, const char *name)
{
    await(c, has_process, name);
}

void child_await_file(const child *c, const char *name)
{
    await(c, has_file, name);
}

void child_await_tidy(const child *c)
{
    await(c, is_tidy, "its processes and scratch folders to go");
}
