// Running test scripts on designs, and the report of how they went.
#pragma once

#include "project/project.h"

typedef struct {
    char *design;  // as the user named it
    char *name;    // the script's, or "(design)" for a fault that came before any script
    char *failure; // NULL if it passed
    bool is_error; // it could not be run at all
    double seconds;
} suite_result;

// An empty array of suite_result, which owns the strings.
GArray *suite_results_new(void);

// Copies the strings.
void suite_add(GArray *results, suite_result result);

typedef struct {
    const char *const *scripts; // NULL for the design's tests/*.porch
    const project_options *project;
    const char *failures_folder; // for the pictures of failed frames
    bool update, allow_software;
} suite_options;

// Runs each script from power-on, printing a line for each. Fails only for a wrong call or a
// missing tool; any other fault is a result.
bool suite_run(const char *design, const suite_options *options, GArray *results, GError **error);

typedef struct {
    unsigned jobs, timeout_s, memory_mib; // a limit of 0 is none
} suite_limits;

// As suite_run for each design, in a porch of its own under the limits.
bool suite_run_apart(const char *const *designs, const suite_options *options, suite_limits limits,
                     GArray *results, GError **error);

// A line on standard output, and any message on standard error.
void suite_print(const suite_result *result);

// JUnit XML, with a test suite for each design. Reading takes only what writing gives.
bool suite_write_junit(const GArray *results, const char *path, GError **error);
bool suite_read_junit(const char *path, GArray *results, GError **error);
