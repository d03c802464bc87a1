// What the commands share. Each command is one file that defines a cli_command with CLI_COMMAND;
// main.c finds them all, so adding a command touches no other file.
#pragma once

#include "project/project.h"

typedef struct {
    const char *name;
    const char *arguments; // for the usage line, such as "DESIGN [SCRIPT...]"
    const char *summary;
    unsigned rank; // its place in `porch --help`
} cli_about;

typedef struct cli_call {
    const cli_about *about;
    GStrv words; // the command's name and what follows; after cli_parse, only its arguments
    project_options project_options;
} cli_call;

typedef struct {
    cli_about about;
    // False means exit status 1 or 2. If `error` is not set then, the command has said why itself,
    // and the status is 1.
    bool (*run)(cli_call *call, GError **error);
} cli_command;

// CLI_COMMAND(run_sim, "sim", "DESIGN", "Run a design with no window", 30);
#define CLI_COMMAND(function, ...)                                                                 \
    static const cli_command command = {{__VA_ARGS__}, function};                                  \
    static const cli_command *const entry __attribute__((used, section("porch_commands"))) =       \
        &command

// Parses the options and checks that `least` to `most` arguments remain. `options` may be NULL.
// Use G_OPTION_ARG_FILENAME for any text, so that it passes through whatever the locale.
bool cli_parse(cli_call *call, const GOptionEntry *options, unsigned least, unsigned most,
               GError **error);

// As cli_parse, for a command whose first argument is a design: adds --top, --clock, --board, -D,
// -I and -G, which go to `call->project_options`.
bool cli_parse_design(cli_call *call, const GOptionEntry *options, unsigned most, GError **error);

// cli_parse_design for exactly one argument, then project_open on it.
project *cli_open_project(cli_call *call, const GOptionEntry *options, GError **error);
