// A peripheral behind Linux's UIO: its registers mapped into memory, and its interrupt as a file.
// A plain file can stand in for the device; it has no interrupt.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int file;
    volatile uint8_t *registers;
    size_t size; // in bytes
    bool has_interrupt;
} uio_device;

// False with errno set. The device stays open until uio_close.
bool uio_open(uio_device *d, const char *path);
void uio_close(uio_device *d);

// Whether an access of 1, 2 or 4 bytes is aligned and within the registers, as these two need.
bool uio_reaches(const uio_device *d, uint32_t offset, unsigned bytes);
void uio_write(const uio_device *d, uint32_t offset, unsigned bytes, uint32_t value);
uint32_t uio_read(const uio_device *d, uint32_t offset, unsigned bytes);

// Unmasks the interrupt and waits for it or, if there is none, for the next sixtieth of a second.
// A signal ends the wait early.
void uio_wait(uio_device *d);
