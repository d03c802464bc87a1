// A square-wave beeper for a one-bit speaker.
//
//   beam, note --> tone --> speaker
//
// It borrows the video's timing: pitch is counted in lines and length in frames, which takes a
// third of the flip-flops that counting clocks would. Not modelled: volume, chords, and exact
// pitch. At 640x480 a note is within 3 % from 62 Hz to 940 Hz, and coarser above.
#pragma once

#include <porch/vga.h>
#include <stdbool.h>

enum { TONE_LINE_HZ = 31469 }; // lines a second at 640x480

typedef struct {
    unsigned half_period : 8; // lines
    unsigned frames : 6;      // how long it lasts; 0 is no note
} tone_note;

// For constants only: the division happens in the compiler.
#define TONE_NOTE(hz, length_frames)                                                               \
    ((tone_note){.half_period = (TONE_LINE_HZ + (hz)) / (2 * (hz)), .frames = (length_frames)})
#define TONE_NONE ((tone_note){.half_period = 0, .frames = 0})

typedef struct {
    tone_note playing;
    unsigned lines : 8; // left of this half period
    bool level;
} tone;

// Give a note for one clock to start it, cutting short any other, and TONE_NONE the rest of the
// time. The speaker rests low.
static inline bool tone_tick(tone *r, vga_beam beam, tone_note note)
{
    bool speaker = r->level;

    if (r->playing.frames == 0) {
        r->level = false;
        r->lines = 0;
    } else if (beam.line_tick) {
        bool flip = r->lines >> 1 == 0;
        r->level = r->level != flip;
        r->lines = flip ? r->playing.half_period : r->lines - 1;
    }

    if (note.frames != 0)
        r->playing = note;
    else if (beam.frame_tick && r->playing.frames != 0)
        r->playing.frames = r->playing.frames - 1;
    return speaker;
}
