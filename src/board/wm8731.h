// The playback half of a WM8731 audio codec on a 12.288 MHz clock, as master of its audio port.
//
//   I2C      <->  register writes at address 0x1A
//   BCLK     <--  64 periods a sample
//   DACLRC   <--  one period a sample
//   DACDAT   -->  read as BCLK rises: left- or right-justified or I2S, 16 to 32 bits
//
// Not modelled: recording, slave and DSP modes, de-emphasis, the filters, and other master clocks.
#pragma once

#include "base/pins.h"
#include "board/i2c.h"

enum { WM8731_ADDRESS = 0x1A, WM8731_REGISTERS = 10, WM8731_OUTPUT_HZ = 48000 };
enum { WM8731_BIT_CLOCK = 1, WM8731_LR_CLOCK = 2 };

typedef struct {
    i2c_target control;
    uint16_t registers[WM8731_REGISTERS];
    unsigned writes;

    // What the registers come to.
    unsigned sample_hz;
    int32_t gains[2]; // left and right, in 65536ths; 0 while silent

    double clock_hz;
    uint64_t phase, step; // in 2^-32 of a sample: where the next clock is, and a clock's length
    uint64_t frame;       // the bits of this sample so far, the first in bit 63
    unsigned frame_bits;
    unsigned output_credit; // converts the sample rate, in samples times Hz
} wm8731;

// `clock_hz` is the rate of the clocks that the functions below count.
void wm8731_init(wm8731 *c, double clock_hz);

// Call it between blocks, whenever what the design drives on the I2C lines has changed. Then
// `control.lines` is what the codec drives.
void wm8731_control(wm8731 *c, unsigned master_lines);

// The clock pins for the next clocks, a byte each. It may write up to 63 bytes past them.
void wm8731_drive(const wm8731 *c, uint8_t *pins, uint32_t clocks);

// Takes a block of DACDAT, a PIN_CHANGES channel, and appends what comes out at WM8731_OUTPUT_HZ to
// an array of int16_t pairs.
void wm8731_tick(wm8731 *c, const pin_channel *data, uint32_t clocks, GArray *samples);

// Every reason why nothing can be heard, or NULL if there is none. The caller frees it.
char *wm8731_why_silent(const wm8731 *c);
