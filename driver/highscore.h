// The high score: a decimal number in highscore.txt. Trouble is reported on standard error, and a
// file that cannot be read is never replaced.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// 0 if the folder has none, or an unreadable one.
uint32_t highscore_load(const char *folder);

// Replaces the file atomically unless it holds as much already, making the folder if need be.
// Processes take turns. False if the file is left with less than `score`.
bool highscore_raise(const char *folder, uint32_t score);
