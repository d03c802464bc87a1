#include "board/wm8731.h"

#include <math.h>
#include <string.h>

enum { LEFT_OUT = 2, RIGHT_OUT, ANALOGUE, DIGITAL, POWER, INTERFACE, SAMPLING, ACTIVE, RESET = 15 };
enum { RIGHT_JUSTIFIED, LEFT_JUSTIFIED, I2S, DSP, FORMAT_MASK = 3 };
enum { LR_PHASE = 0x10, LR_SWAP = 0x20, MASTER = 0x40, INVERT_BIT_CLOCK = 0x80 };
enum { VOLUME_MASK = 0x7F, QUIETEST = 0x30, FULL_VOLUME = 0x79, BOTH_SIDES = 0x100 };
enum { FRAME_BITS = 64, SIDE_BITS = 32, BIT_SHIFT = 26, UNIT_GAIN = 65536, LANES = 64 };

static const uint16_t AFTER_RESET[WM8731_REGISTERS] = {0x097, 0x097, 0x079, 0x079, 0x00A,
                                                       0x008, 0x09F, 0x00A, 0x000, 0x000};

// The chip is silent while a register's bits under `mask` equal `bad`.
static const struct {
    uint16_t index, mask, bad;
    bool stops_clocks;
    const char *reason;
} FAULTS[] = {
    {POWER, 0x80, 0x80, true, "the chip is powered down (R6 bit 7)"},
    {POWER, 0x08, 0x08, false, "the DAC is powered down (R6 bit 3)"},
    {POWER, 0x10, 0x10, false, "the outputs are powered down (R6 bit 4)"},
    {ANALOGUE, 0x10, 0, false, "the DAC is not selected (R4 bit 4)"},
    {DIGITAL, 0x08, 0x08, false, "the DAC is muted (R5 bit 3)"},
    {INTERFACE, MASTER, 0, true, "it is not master, so nothing makes the bit clock (R7 bit 6)"},
    {INTERFACE, FORMAT_MASK, DSP, false, "porch does not model DSP mode (R7 bits 1:0)"},
    {ACTIVE, 0x01, 0, true, "the interface is not active (R9 bit 0)"},
};

static bool has_fault(const wm8731 *c, size_t i)
{
    return (c->registers[FAULTS[i].index] & FAULTS[i].mask) == FAULTS[i].bad;
}

static bool any_fault(const wm8731 *c, bool that_stops_clocks)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FAULTS); i++) {
        if (has_fault(c, i) && (FAULTS[i].stops_clocks || !that_stops_clocks))
            return true;
    }
    return false;
}

// 0 for a setting that is meant for another master clock. Bit 7 only divides the clock output.
static unsigned chosen_hz(const wm8731 *c)
{
    switch (c->registers[SAMPLING] & 0x7F) {
    case 0x00:
        return 48000;
    case 0x0C:
        return 8000;
    case 0x18:
        return 32000;
    case 0x1C:
        return 96000;
    default:
        return 0;
    }
}

static int volume_of(const wm8731 *c, unsigned side)
{
    return c->registers[LEFT_OUT + side] & VOLUME_MASK;
}

static void apply_registers(wm8731 *c)
{
    c->sample_hz = chosen_hz(c) ? chosen_hz(c) : WM8731_OUTPUT_HZ;
    c->step = (uint64_t)llround(ldexp(c->sample_hz / c->clock_hz, 32));
    for (unsigned side = 0; side < 2; side++) {
        bool sounds = !any_fault(c, false) && chosen_hz(c) && volume_of(c, side) >= QUIETEST;
        double decibels = volume_of(c, side) - FULL_VOLUME;
        c->gains[side] = sounds ? (int32_t)lround(UNIT_GAIN * pow(10, decibels / 20)) : 0;
    }
}

void wm8731_init(wm8731 *c, double clock_hz)
{
    *c = (wm8731){.clock_hz = clock_hz};
    i2c_target_init(&c->control, WM8731_ADDRESS, 2);
    memcpy(c->registers, AFTER_RESET, sizeof AFTER_RESET);
    apply_registers(c);
}

void wm8731_control(wm8731 *c, unsigned master_lines)
{
    if (!i2c_target_tick(&c->control, master_lines))
        return;
    unsigned index = c->control.shift >> 9 & 0x7F;
    uint16_t value = c->control.shift & 0x1FF;
    c->writes++;
    if (index == RESET && value == 0)
        memcpy(c->registers, AFTER_RESET, sizeof AFTER_RESET);
    if (index < WM8731_REGISTERS)
        c->registers[index] = value;
    if (index <= RIGHT_OUT && value & BOTH_SIDES)
        c->registers[index ^ 1] = value;
    apply_registers(c);
}

void wm8731_drive(const wm8731 *c, uint8_t *pins, uint32_t clocks)
{
    if (any_fault(c, true)) {
        memset(pins, 0, clocks);
        return;
    }
    unsigned interface = c->registers[INTERFACE];
    bool left_is_high = ((interface & FORMAT_MASK) != I2S) != ((interface & LR_PHASE) != 0);
    uint8_t flips = (uint8_t)((left_is_high ? WM8731_LR_CLOCK : 0) |
                              (interface & INVERT_BIT_CLOCK ? WM8731_BIT_CLOCK : 0));
    uint32_t phase = (uint32_t)c->phase, step = (uint32_t)c->step;
    // Rounds of a fixed length, so that the compiler makes vector code of them.
    for (const uint8_t *end = pins + clocks; pins < end; pins += LANES) {
        for (int i = 0; i < LANES; i++, phase += step) {
            uint8_t top = (uint8_t)(phase >> 24);
            pins[i] =
                (uint8_t)((top >> 1 & WM8731_BIT_CLOCK) | (top >> 6 & WM8731_LR_CLOCK)) ^ flips;
        }
    }
}

// The top 16 bits of a side's word, at its volume.
static int16_t decode(const wm8731 *c, unsigned side)
{
    static const unsigned WORD_BITS[] = {16, 20, 24, 32};
    unsigned interface = c->registers[INTERFACE], format = interface & FORMAT_MASK;
    unsigned half = side ^ (interface & LR_SWAP ? 1 : 0);
    unsigned late = format == RIGHT_JUSTIFIED ? SIDE_BITS - WORD_BITS[interface >> 2 & 3]
                                              : (format == I2S ? 1 : 0);
    int16_t word = (int16_t)(c->frame << (half * SIDE_BITS + late) >> (FRAME_BITS - 16));
    int64_t level = (int64_t)word * c->gains[side] / UNIT_GAIN;
    return (int16_t)CLAMP(level, INT16_MIN, INT16_MAX);
}

static void finish_frame(wm8731 *c, GArray *samples)
{
    const int16_t sample[2] = {decode(c, 0), decode(c, 1)};
    for (c->output_credit += WM8731_OUTPUT_HZ; c->output_credit >= c->sample_hz;
         c->output_credit -= c->sample_hz)
        g_array_append_vals(samples, sample, 1);
    c->frame = c->frame_bits = 0;
}

// DACDAT stays at one level for some clocks: every rise of the bit clock in them reads it.
static void hold(wm8731 *c, bool level, uint32_t clocks, GArray *samples)
{
    const uint64_t bit = UINT64_C(1) << BIT_SHIFT;
    uint64_t into_bit = (c->phase - c->step + bit / 2) % bit;
    c->phase += clocks * c->step;
    for (uint64_t rises = (into_bit + clocks * c->step) / bit; rises > 0;) {
        unsigned count = (unsigned)MIN(rises, FRAME_BITS - c->frame_bits);
        if (level)
            c->frame |= UINT64_MAX << (FRAME_BITS - count) >> c->frame_bits;
        rises -= count;
        c->frame_bits += count;
        if (c->frame_bits == FRAME_BITS)
            finish_frame(c, samples);
    }
}

void wm8731_tick(wm8731 *c, const pin_channel *data, uint32_t clocks, GArray *samples)
{
    // After a change of rate the count of bits follows the clock pins, not the other way round.
    const uint64_t half_bit = UINT64_C(1) << (BIT_SHIFT - 1);
    c->frame_bits = (uint32_t)(c->phase - c->step + half_bit) >> BIT_SHIFT;
    bool level = data->before;
    uint32_t clock = 0;
    for (const pin_change *change = data->changes; change < data->changes + data->change_count;
         change++) {
        hold(c, level, change->clock - clock, samples);
        level = change->value;
        clock = change->clock;
    }
    hold(c, level, clocks - clock, samples);
}

char *wm8731_why_silent(const wm8731 *c)
{
    if (c->gains[0] || c->gains[1])
        return NULL;
    if (c->writes == 0 && c->control.wrong_first >= 0)
        return g_strdup_printf(
            "an I2C message began with 0x%02X, and the codec's begin with 0x%02X",
            c->control.wrong_first, WM8731_ADDRESS << 1);
    if (c->writes == 0)
        return g_strdup("nothing has set it up over I2C");
    GString *why = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(FAULTS); i++) {
        if (has_fault(c, i))
            g_string_append_printf(why, "%s; ", FAULTS[i].reason);
    }
    if (!chosen_hz(c))
        g_string_append_printf(why,
                               "R8 is 0x%03X, and from 12.288 MHz porch models 0x000 (48 kHz), "
                               "0x018 (32), 0x00C (8) and 0x01C (96); ",
                               c->registers[SAMPLING]);
    if (MAX(volume_of(c, 0), volume_of(c, 1)) < QUIETEST)
        g_string_append(why, "the volume is below 0x30, which mutes (R2 and R3); ");
    return g_string_free(g_string_truncate(why, why->len - strlen("; ")), FALSE);
}
