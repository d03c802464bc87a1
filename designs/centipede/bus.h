// A write from the processor, as every block sees it.
#pragma once

#include "software/registers.h"
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool valid;
    unsigned offset : 13; // in bytes
    uint16_t data;
} bus_write;

static inline bool bus_writes(bus_write bus, unsigned offset)
{
    return bus.valid && bus.offset == offset;
}
