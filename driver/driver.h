// The software side of a co-design: all that a C program needs to work a peripheral. The program
// has an ordinary main(). Under porch it is linked with virtual.c, and on a DE1-SoC with linux.c.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// What each back end gives. `offset` is in bytes from the peripheral's base, and `bytes` is the
// width of its bus: register n of a 16-bit peripheral is at 2 * n.
void driver_write(uint32_t offset, unsigned bytes, uint32_t value);
uint32_t driver_read(uint32_t offset, unsigned bytes);

// Waits until the peripheral's interrupt is high; the program then clears its cause. Without an
// interrupt, waits for the next sixtieth of a second. False means that it is time to quit.
bool wait_for_frame(void);

// Waits in the board's time. The C library's sleep() does not move a virtual board's.
void driver_delay_us(uint32_t microseconds);

// For the program's random numbers: new in each live run, and the same again in its replay.
uint32_t driver_seed(void);

// The high score when the program started, and a way to raise it. A lower one changes nothing.
uint32_t driver_highscore(void);
void driver_save_highscore(uint32_t score);

// The accessors of Linux drivers, with the value first as there.

static inline void iowrite8(uint8_t value, uint32_t offset)
{
    driver_write(offset, sizeof value, value);
}

static inline void iowrite16(uint16_t value, uint32_t offset)
{
    driver_write(offset, sizeof value, value);
}

static inline void iowrite32(uint32_t value, uint32_t offset)
{
    driver_write(offset, sizeof value, value);
}

static inline uint8_t ioread8(uint32_t offset)
{
    return (uint8_t)driver_read(offset, sizeof(uint8_t));
}

static inline uint16_t ioread16(uint32_t offset)
{
    return (uint16_t)driver_read(offset, sizeof(uint16_t));
}

static inline uint32_t ioread32(uint32_t offset)
{
    return driver_read(offset, sizeof(uint32_t));
}
