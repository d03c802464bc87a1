// Errors and the places in users' files that they point at. Every error that reaches the command
// line is a GError; its code decides the exit status.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define PORCH_ERROR porch_error_quark()
GQuark porch_error_quark(void);

typedef enum {
    PORCH_ERROR_DESIGN, // the design, a file of it or an expectation is at fault: exit 1
    PORCH_ERROR_USAGE,  // a wrong call: exit 2
    PORCH_ERROR_TOOL,   // a tool is missing or unusable: exit 2
} porch_error_code;

typedef struct {
    const char *file; // from g_intern_string, or NULL when unknown
    uint32_t line;    // from 1, or 0 when unknown
    uint32_t column;  // in bytes from 1, or 0 when unknown
} source_pos;

// Each of these returns false, so that a failure is one statement.
bool error_set(GError **error, porch_error_code code, const char *format, ...) G_GNUC_PRINTF(3, 4);

// A PORCH_ERROR_DESIGN that reads "file:line: text". With a column, the line and a caret follow.
bool error_at(GError **error, source_pos pos, const char *format, ...) G_GNUC_PRINTF(3, 4);

// 1 or 2. Errors of other domains are about files, and give 1; GOption's give 2.
int error_exit_status(const GError *error);
