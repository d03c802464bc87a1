// An I2C master that writes messages of three bytes: an address and two of data.
//
//   tick, send, message --> [ start, 3 x (8 bits, acknowledge), stop ] <--> scl, sda
//
// A bit takes four ticks, so VGA's line_tick gives 7.9 kHz. Not modelled: reads, clock stretching
// and other masters.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Open-drain: put a field called `i2c` in both of the top's structs.
typedef struct {
    bool scl, sda;
} i2c_pins;

typedef struct {
    unsigned slot : 5;    // the start, then a bit each, then the stop
    unsigned quarter : 2; // of the slot
    unsigned bits : 27;   // still to go out, from the top; a 1 leaves room for each acknowledge
    bool scl_low, sda_low;
    bool sda_seen;
    bool refused;
} i2c_master;

typedef struct {
    i2c_pins pins;
    bool done;         // for one clock, at the end of a message
    bool acknowledged; // with `done`: all three bytes were
} i2c_result;

enum { I2C_START_SLOT = 0, I2C_STOP_SLOT = 28, I2C_BYTE_SLOTS = 9 };

// Sends `message`, the address byte highest, again and again while `send` is high.
static inline i2c_result i2c_master_tick(i2c_master *r, i2c_pins wire, bool tick, bool send,
                                         uint32_t message)
{
    bool starts = r->slot == I2C_START_SLOT, stops = r->slot == I2C_STOP_SLOT;
    i2c_result result = {.pins = {!r->scl_low, !r->sda_low},
                         .done = tick && stops && r->quarter == 3,
                         .acknowledged = !r->refused};
    if (!tick || (starts && r->quarter == 0 && !send))
        return result;

    if (r->quarter == 0) {
        r->sda_low = stops || (!starts && !(r->bits >> 26));
    } else if (r->quarter == 1) {
        r->scl_low = false;
    } else if (r->quarter == 2) { // data moving while the clock is high is a start or a stop
        r->sda_low = starts || (r->sda_low && !stops);
        r->sda_seen = wire.sda;
    } else {
        r->scl_low = !stops;
        r->refused = !starts && (r->refused || (r->slot % I2C_BYTE_SLOTS == 0 && r->sda_seen));
        r->bits = starts ? (message >> 16 & 0xFF) << 19 | (message >> 8 & 0xFF) << 10 |
                               (message & 0xFF) << 1 | 1U << 18 | 1U << 9 | 1U
                         : (unsigned)r->bits << 1;
        r->slot = stops ? I2C_START_SLOT : r->slot + 1;
    }
    r->quarter++;
    return result;
}
