// A block of clocks on a design's pins: what a simulator reads and fills, and devices consume.
// There is one channel for each port of the netlist, in the same order.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    PIN_BLOCK_CLOCKS = 16384, // the most that one block holds
    PIN_BLOCK_SLACK = 2048,   // samples past a block's end that vector code may read and spoil
};

typedef enum {
    PIN_HELD,     // input: `value` for the whole block
    PIN_STREAMED, // input: `samples`, filled by the caller for every clock it asks for
    PIN_SAMPLED,  // output: `samples`; for pins that change often, such as colour
    PIN_CHANGES,  // output: `changes`; costs next to nothing while the pin rests
    PIN_WATCHED,  // as PIN_CHANGES, and the block ends with the first clock that shows a change
} pin_mode;

typedef struct {
    uint64_t value;
    uint32_t clock; // the first clock of the block with this value
} pin_change;

typedef struct {
    uint64_t value;  // held: the input. Changes: the value in the last clock run, at first 0
    uint64_t before; // changes: the value in the clock before this block
    void *samples;   // streamed and sampled: one word of `sample_bytes` a clock
    pin_change *changes;
    uint32_t change_count;
    uint8_t width;        // in bits
    uint8_t sample_bytes; // 1, 2, 4 or 8: the least that holds `width`
    pin_mode mode;
} pin_channel;

typedef struct {
    pin_channel *channels;
    uint32_t channel_count;
    uint32_t clocks; // how many the last run covered
} pin_block;

pin_block *pin_block_new(void);
void pin_block_free(pin_block *block);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pin_block, pin_block_free)

// Adding a channel moves the others: take pointers to them only once all are there.
void pin_block_add(pin_block *block, pin_mode mode, unsigned width);

// Empties the block for a new run.
void pin_block_begin(pin_block *block);

// The value on a channel of any mode in one clock of the block. For slow paths.
uint64_t pin_value_at(const pin_channel *channel, uint32_t clock);

// Stores one clock of an output, or of a streamed input, in clock order. True if that ends the
// block.
bool pin_put(pin_channel *channel, uint32_t clock, uint64_t value);

// Words of 1, 2, 4 or 8 bytes, as samples and memories store them.
static inline unsigned word_bytes(unsigned width)
{
    return width <= 8 ? 1 : width <= 16 ? 2 : width <= 32 ? 4 : 8;
}

uint64_t word_load(const void *words, unsigned bytes, size_t index);
void word_store(void *words, unsigned bytes, size_t index, uint64_t value);
