// Legal, distinct identifiers for one HDL name space. All names returned are interned.
#pragma once

#include "export/export.h"

typedef struct rtl_names rtl_names;

rtl_names *rtl_names_new(export_language language);
void rtl_names_free(rtl_names *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rtl_names, rtl_names_free)

// A plain identifier as close to the wish as can be: "ball.x[2]" is ball_x_2, and a keyword or a
// name already taken gets a number.
const char *rtl_names_take(rtl_names *names, const char *format, ...) G_GNUC_PRINTF(2, 3);

// For names that others rely on: the name itself, escaped where it cannot be plain.
const char *rtl_names_take_exact(rtl_names *names, const char *name);

// As rtl_names_take, for an instance. Linters want its name to differ from all within it.
const char *rtl_names_take_instance(rtl_names *names, const char *wish, const rtl_names *within);

bool rtl_names_is_taken(const rtl_names *names, const char *wish);

// Keeps a name from being handed out.
void rtl_names_avoid(rtl_names *names, const char *name);

// Whether Verilator warns of a top-level port with this name, because of its meaning in C++.
bool rtl_names_is_cpp_word(const char *name);
