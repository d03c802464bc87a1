// A small valid file of each memory format.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define SAMPLE_MIF                                                                                 \
    "% a block\ncomment % DEPTH = 8; -- words\nWIDTH = 8;\nADDRESS_RADIX = HEX;\n"                 \
    "DATA_RADIX = HEX;\nCONTENT\nBEGIN\n[0..4] : 1 2;\n3 : ff;\n5 : A % gap % B;\nEND;\n"
#define SAMPLE_COE                                                                                 \
    "; a comment\nMEMORY_INITIALIZATION_RADIX = 16; another\n"                                     \
    "memory_initialization_vector =\n00, 3c,\n7e ff;\n"
#define SAMPLE_HEX "// words\n001 a_b /* two\nlines */ @4 fx 0x0C\n"
#define SAMPLE_RECORDS ":020000001234B8\r\n:02000100ABCD85\r\n:00000001FF\r\n"

// A picture of 2 by 2 pixels. `kind` is one of libpng's colour types, and `rows` are packed.
void sample_write_png(const char *path, int kind, int bits, bool interlaced, const uint8_t *rows);

void sample_write_wav(const char *path, int rate_hz, int channels, const short *samples,
                      int frames);
