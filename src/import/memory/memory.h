// The files that fill memories: Intel MIF, Xilinx COE, hex as $readmemh reads it, Intel HEX, PNG
// and WAV. The extension, in any letter case, gives the format.
#pragma once

#include "base/error.h"

enum { MEMORY_MAX_WIDTH = 4096, MEMORY_MAX_LIMBS = 1 << 22 };

// The memory to be filled. A zero takes that figure from the file.
typedef struct {
    unsigned width; // bits a word
    uint32_t depth; // words; those that the file does not reach are zero
    bool is_signed; // the words are two's complement, which decides how they widen and WAV's zero
    bool truncate;  // drop the bits and words that do not fit, as vendors' tools do; else an error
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

// The definition of `const type name[depth]`.
void memory_append_c(GString *out, const memory_image *image, const char *type, const char *name,
                     bool is_signed);
