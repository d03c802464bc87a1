// An Avalon-MM master, one transfer at a time.
//
//   read, write, address, writedata  -->  the slave  -->  readdata, waitrequest
//
// A slave with waitrequest sets its own pace. One without gets Platform Designer's usual timing: a
// write takes one clock, and a read two. Not modelled: bursts, pipelined reads and byte enables.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { AVALON_IDLE, AVALON_READ = 1, AVALON_WRITE = 2 } avalon_request;

typedef struct {
    bool slave_can_wait;

    avalon_request request; // these three are the pins
    uint32_t address;       // in words
    uint32_t write_data;

    uint32_t clocks;    // that this transfer has taken
    uint32_t read_data; // of the last read that ended
} avalon_master;

void avalon_begin(avalon_master *m, avalon_request request, uint32_t address, uint32_t write_data);

// One clock of a transfer, with what the slave drove in it. True if that ended the transfer.
bool avalon_tick(avalon_master *m, bool wait_request, uint32_t read_data);
