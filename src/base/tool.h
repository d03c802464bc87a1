// Running other programs: never through a shell, optionally confined and under limits. A tool and
// all that it starts end when porch does.
#pragma once

#include "base/error.h"

typedef struct {
    const char *const *argv;        // argv[0] is looked up in PATH
    const char *folder;             // the working directory; NULL for porch's own
    const char *const *environment; // NAME=VALUE entries on top of porch's own, or NULL
    bool confined;                  // it can write only below `folder`, which is also its TMPDIR
    unsigned timeout_s;             // 0 for none
    unsigned memory_mib;            // a limit on its address space; 0 for none
    unsigned output_mib;            // a limit on the size of any file that it writes; 0 for none
    const char *output_path;        // standard output goes to this file instead of the result
    // Called with each line of standard output and error as it arrives, for progress.
    void (*on_line)(const char *line, void *data);
    void *data;
} tool_call;

typedef struct {
    int status; // the exit status, or 128 plus the signal that ended it
    char *out;  // never NULL after a run
    char *err;
} tool_result;

void tool_result_clear(tool_result *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tool_result, tool_result_clear)

// Runs a tool to its end. Fails if it is missing (naming its Debian package), cannot be confined
// or passes its time limit; any exit status is a result. Safe to call from any thread.
bool tool_run(const tool_call *call, tool_result *result, GError **error);

// As tool_run, and a status other than 0 is a PORCH_ERROR_TOOL that quotes the tool's messages.
bool tool_run_checked(const tool_call *call, GError **error);

// The path of a tool, or an error that names its package.
char *tool_find(const char *name, GError **error);

// Text that changes whenever the installed tool does, for cache keys. Does not run it.
char *tool_identity(const char *name, GError **error);

// A tool that runs beside porch, with pipes to its standard input and from its standard output.
// Of `tool_call`, the time limit and `on_line` do not apply.
typedef struct tool_process tool_process;

tool_process *tool_start(const tool_call *call, GError **error);

// These block until all is moved, and return false when the tool has closed its end.
bool tool_write(tool_process *process, const void *data, size_t size);
bool tool_read(tool_process *process, void *data, size_t size);

// Closes the tool's input and waits for its end; `result` gets its status and messages.
void tool_finish(tool_process *process, tool_result *result);

// Kills the tool if it still runs.
void tool_process_free(tool_process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(tool_process, tool_process_free)
