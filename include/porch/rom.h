// ROMs whose contents come from a file.
//
//   PORCH_ROM(uint8_t, ball_shape, 100, "ball.png");     ball_shape[y * 10 + x]
//
// declares `const uint8_t ball_shape[100]`. The file is a .mif, .coe, .hex, .png (a word a pixel,
// row by row) or .wav, and its path is relative to the source file that names it. The type is an
// integer type. Words that the file does not reach are zero.
//
// The file stays the only source of the data. For a native build, `porch convert DESIGN -o roms.c`
// writes the definitions of all of a design's ROMs.
#pragma once

#ifdef __PORCH__
#define PORCH_ROM(type, name, depth, file)                                                         \
    extern const type name[depth];                                                                 \
    static const char porch_rom_of_##name[] = file
#else
#define PORCH_ROM(type, name, depth, file) extern const type name[depth]
#endif
