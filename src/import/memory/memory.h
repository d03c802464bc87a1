// The files that fill memories: Intel MIF, Xilinx COE, hex as $readmemh reads it, Intel HEX, PNG
// and WAV. The extension, in any letter case, gives the format.
#pragma once

#include "base/error.h"

enum { MEMORY_MAX_WIDTH = 4096, MEMORY_MAX_LIMBS = 1 << 22 };

// The memory to be filled. A zero takes that figure from the file.
typedef struct {
    unsigned width; // bits a word
    uint32_t depth; // words; those that the file does not reach are zero
    bool is_signed; // the words are two's complement: WAV's silence is 0, not half way up
    bool truncate;  // drop the bits and words that do not fit, as vendors' tools do; else an error
    bool scale;     // PNG only: fit a colour or a grey to the width by keeping its top bits
    unsigned sample_rate_hz; // WAV only: resample to this rate
} memory_shape;

typedef struct {
    unsigned width;
    uint32_t depth;
    unsigned limbs;  // 64-bit pieces a word: 1 up to a width of 64
    uint64_t *words; // depth * limbs, the low limb of each word first
} memory_image;

// The caller owns the result. A fault in the file is reported with its line.
memory_image *memory_read(const char *path, memory_shape shape, GError **error);
void memory_image_free(memory_image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(memory_image, memory_image_free)

// Whether memory_read knows this extension.
bool memory_is_file(const char *path);

// These write an image of at most 64 bits a word as text.
void memory_append_mif(GString *out, const memory_image *image);
void memory_append_coe(GString *out, const memory_image *image);
void memory_append_hex(GString *out, const memory_image *image);

// The definition of a const array of the narrowest type that holds a word: bool, uint8_t, int16_t
// and so on. A C file starts with MEMORY_C_PROLOGUE.
void memory_append_c(GString *out, const memory_image *image, const char *name, bool is_signed);

#define MEMORY_MARK "Written by porch convert."
#define MEMORY_C_PROLOGUE "// " MEMORY_MARK "\n#include <stdbool.h>\n#include <stdint.h>\n"
