// Tunes: plays a list of notes, one after another, on the beeper of tone.h.
//
//   cue --> [ place ] --> the design's list of notes --> [ tone ] --> speaker
//
// The design numbers its notes from 1 and ends each tune with TONE_NONE. On every clock it passes
// the note at `place`, and a cue: the number of a tune's first note, or 0 to carry on.
//
// Not modelled: rests, repeats, and more than 31 notes.
#pragma once

#include <porch/tone.h>
#include <stdint.h>

typedef struct {
    unsigned place : 5; // the next note to play; 0 when there is none
    bool cued;          // that note cuts in without waiting
    tone tone;
} tune;

static inline bool tune_tick(tune *r, vga_beam beam, unsigned cue, tone_note note_at_place)
{
    bool due = r->place != 0 && (r->cued || r->tone.playing.frames == 0);
    bool speaker = tone_tick(&r->tone, beam, due ? note_at_place : TONE_NONE);

    r->cued = cue != 0;
    if (cue != 0)
        r->place = cue;
    else if (due)
        r->place = note_at_place.frames == 0 ? 0 : r->place + 1;
    return speaker;
}
