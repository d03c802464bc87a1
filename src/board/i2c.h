// The receiving end of an I2C bus: a chip that is only written to.
//
//   clock  -->  data is read as it rises
//   data   <->  falls while the clock is high to start, rises to stop; the chip pulls it low
//               through each ninth clock to acknowledge
//
// Not modelled: reads, 10-bit addresses, clock stretching, and limits on speed.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { I2C_CLOCK = 1, I2C_DATA = 2, I2C_RELEASED = I2C_CLOCK | I2C_DATA };

typedef struct {
    uint8_t address;     // 7 bits
    unsigned most_bytes; // after the address; more are not acknowledged

    unsigned lines;  // what the chip drives: a set bit lets that line go
    unsigned wire;   // the levels seen last
    bool listening;  // from a start until a byte that is not for this chip
    unsigned bits;   // clocks of this byte so far
    unsigned bytes;  // of this transfer so far, with the address
    uint32_t shift;  // the latest bits, the last in bit 0
    int wrong_first; // the last first byte that was not a write to this chip, or -1
} i2c_target;

void i2c_target_init(i2c_target *t, uint8_t address, unsigned most_bytes);

// Call it whenever what the master drives changes. True when the last byte of a message has just
// arrived; the message is then the low bytes of `shift`.
bool i2c_target_tick(i2c_target *t, unsigned master_lines);
