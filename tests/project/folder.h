// A project folder made from a list of files, and what porch makes of it.
#pragma once

#include "base/scratch.h"
#include "project/binding.h"
#include "support/support.h"

// FOLDER("top.v", "module ...", "pins.xdc", "...")
#define FOLDER(...) folder_new((const char *[]){__VA_ARGS__, NULL})
scratch *folder_new(const char *const *names_and_texts);

// Opens the folder, or a file in it, and fails the test on an error.
project *folder_open(const scratch *folder, const char *file, const project_options *options);

// The message with which opening and binding the folder fails.
char *folder_refusal(const scratch *folder);

// The paths below the project's folder, with spaces between. Interned.
const char *folder_names(const project *p, const GPtrArray *paths);

// The binding's table on one line, as "top on ...; clock clk, 50 MHz; ...;". Interned.
const char *folder_describe(const scratch *folder, const project_options *options);
