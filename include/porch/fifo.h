// A first-in, first-out queue of 16-bit words.
//
//   push, word --> [ 32 words ] --> pop, word
//
// Both ends are on the design's one clock. Not modelled: other sizes, and two clocks.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { FIFO_WORDS = 32 };

typedef struct {
    uint16_t words[FIFO_WORDS];
    unsigned pushed : 6, popped : 6; // one bit more than an address tells full from empty
} fifo;

static inline unsigned fifo_count(const fifo *r)
{
    return (unsigned)(r->pushed - r->popped) % (2 * FIFO_WORDS);
}

static inline bool fifo_is_full(const fifo *r)
{
    return fifo_count(r) == FIFO_WORDS;
}

// Returns the oldest word, or 0 if there is none; `pop` removes it. A push into a full queue is
// dropped.
static inline uint16_t fifo_tick(fifo *r, bool push, uint16_t word, bool pop)
{
    bool is_empty = fifo_count(r) == 0;
    uint16_t oldest = is_empty ? 0 : r->words[r->popped % FIFO_WORDS];
    if (push && !fifo_is_full(r)) {
        r->words[r->pushed % FIFO_WORDS] = word;
        r->pushed++;
    }
    if (pop && !is_empty)
        r->popped++;
    return oldest;
}
