#include "board/i2c.h"

enum { BYTE_BITS = 8 };

void i2c_target_init(i2c_target *t, uint8_t address, unsigned most_bytes)
{
    *t = (i2c_target){.address = address,
                      .most_bytes = most_bytes,
                      .lines = I2C_RELEASED,
                      .wire = I2C_RELEASED,
                      .wrong_first = -1};
}

static bool acknowledge(i2c_target *t)
{
    uint8_t byte = (uint8_t)t->shift;
    if (t->bytes == 0 && byte != t->address << 1) {
        t->wrong_first = byte;
        t->listening = false;
    }
    t->listening = t->listening && t->bytes <= t->most_bytes;
    if (t->listening)
        t->lines = I2C_CLOCK;
    return t->listening && t->bytes++ == t->most_bytes;
}

bool i2c_target_tick(i2c_target *t, unsigned master_lines)
{
    unsigned before = t->wire, wire = master_lines & t->lines;
    bool complete = false;
    if (before & wire & I2C_CLOCK) {
        if ((before ^ wire) & I2C_DATA) {
            t->listening = !(wire & I2C_DATA);
            t->bits = t->bytes = 0;
        }
    } else if (t->listening && wire & I2C_CLOCK) {
        if (t->bits++ < BYTE_BITS)
            t->shift = t->shift << 1 | (wire & I2C_DATA ? 1 : 0);
    } else if (t->listening && before & I2C_CLOCK) {
        if (t->bits == BYTE_BITS) {
            complete = acknowledge(t);
        } else if (t->bits > BYTE_BITS) {
            t->lines = I2C_RELEASED;
            t->bits = 0;
        }
    }
    t->wire = master_lines & t->lines;
    return complete;
}
