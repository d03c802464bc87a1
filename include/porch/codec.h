// Playing through a WM8731, as on the DE1-SoC: 16 bits at 48 kHz, the same on both sides.
//
//   tick --> [ set-up ] <--> I2C
//   sample --> [ serialiser ] <-- bit clock, left-right clock;  --> data
//
// The codec is master, on its own 12.288 MHz, and the format is I2S. The design's clock must be at
// least 25 MHz. Not modelled: recording, and stereo.
#pragma once

#include <porch/i2c.h>

// A write: the chip's address, then a 7-bit register number and a 9-bit value.
#define CODEC_WRITE(index, value) (0x340000 | (index) << 9 | (value))

static const uint32_t codec_settings[] = {
    CODEC_WRITE(15, 0x000), // reset
    CODEC_WRITE(6, 0x017),  // power up, but for the inputs and the outputs
    CODEC_WRITE(2, 0x179),  // 0 dB on both sides
    CODEC_WRITE(4, 0x012),  // the DAC to the outputs
    CODEC_WRITE(5, 0x000),  // unmute
    CODEC_WRITE(7, 0x042),  // master, I2S, 16 bits
    CODEC_WRITE(8, 0x000),  // 48 kHz
    CODEC_WRITE(9, 0x001),  // start
    CODEC_WRITE(6, 0x007),  // the outputs last, so that they do not pop
};
enum { CODEC_SETTINGS = sizeof codec_settings / sizeof *codec_settings };

typedef struct {
    i2c_master i2c;
    unsigned sent : 4;
} codec_setup;

static inline bool codec_is_ready(const codec_setup *r)
{
    return r->sent == CODEC_SETTINGS;
}

// Sends the settings after power-on, each until it is acknowledged. `tick` paces the I2C master.
static inline i2c_pins codec_setup_tick(codec_setup *r, i2c_pins wire, bool tick)
{
    bool ready = codec_is_ready(r);
    i2c_result result =
        i2c_master_tick(&r->i2c, wire, tick, !ready, codec_settings[ready ? 0 : r->sent]);
    if (result.done && result.acknowledged)
        r->sent++;
    return result.pins;
}

// Call the input `aud`, and the output `aud_dacdat`.
typedef struct {
    bool bclk, daclrck;
} codec_clocks;

typedef struct {
    codec_clocks first, second; // a synchroniser, since the codec has its own oscillator
    bool bclk_before;
    bool is_right;
    unsigned bit : 5; // of this side's 32
    uint16_t word;
    bool data;
} codec_serialiser;

// High for one clock in each sample: the one in which codec_serialiser_tick takes its `sample`.
static inline bool codec_takes_sample(const codec_serialiser *r)
{
    return r->second.bclk && !r->bclk_before && r->is_right && !r->second.daclrck;
}

// The codec reads as the bit clock rises. Each bit goes out just after the rise before that, which
// leaves a whole period for the synchroniser, and gives I2S its delay of one bit.
static inline bool codec_serialiser_tick(codec_serialiser *r, codec_clocks pins, uint16_t sample)
{
    bool data = r->data;
    bool rises = r->second.bclk && !r->bclk_before;
    r->data = r->bit < 16 && r->word >> (~r->bit & 15) & 1;
    if (codec_takes_sample(r))
        r->word = sample;
    r->bit = rises && r->second.daclrck != r->is_right ? 0 : r->bit + rises;
    if (rises)
        r->is_right = r->second.daclrck;
    r->bclk_before = r->second.bclk;
    r->second = r->first;
    r->first = pins;
    return data;
}
