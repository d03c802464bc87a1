// The far end of a serial cable: 8 data bits from the lowest, no parity, one stop bit, idle high.
// Both halves work from edges and deadlines, so they cost nothing while the line rests. Times are
// counts of the design's clock. Not modelled: flow control and break.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UART_BUFFER_BYTES = 4096 };

// Towards the design.
typedef struct {
    bool line;
    uint64_t next_clock; // when the next tick is due; UINT64_MAX while there is nothing to send

    uint8_t bytes[UART_BUFFER_BYTES]; // a ring
    uint64_t added, sent;
    uint64_t frame_clock;
    unsigned bit;
} uart_sender;

void uart_sender_init(uart_sender *s);

// Queues all of the bytes, or none if they do not fit.
bool uart_sender_add(uart_sender *s, uint64_t clock, const void *bytes, size_t count);

// Call it at `next_clock`.
void uart_sender_tick(uart_sender *s, double clocks_per_bit);

// From the design.
typedef struct {
    uint8_t bytes[UART_BUFFER_BYTES]; // a ring of the latest
    uint64_t received;
    uint64_t framing_errors;
    uint64_t shortest_pulse_clocks; // tells the design's baud rate; 0 until there was one

    bool line, in_frame;
    uint64_t edge_clock, frame_clock;
    unsigned bit, frame;
} uart_receiver;

void uart_receiver_init(uart_receiver *r);

// The line is at this level from `clock` on. Also call it with no change, to let time pass.
void uart_receiver_tick(uart_receiver *r, uint64_t clock, bool line, double clocks_per_bit);
