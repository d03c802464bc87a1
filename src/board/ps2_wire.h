// The device's end of a PS/2 cable: 11-bit frames in both directions on two open-drain lines.
//
//   clock  <->  the device makes it, at 12.5 kHz; the host holds it low to inhibit
//   data   <->  start 0, 8 bits from the lowest, odd parity, stop 1; from the host, then an ack
//
// Like the microcontroller in a real device, it looks at the lines only at its own ticks, so it
// costs nothing between them. Not modelled: rise times, and the time limits on a host's frame.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PS2_CLOCK = 1, PS2_DATA = 2, PS2_RELEASED = PS2_CLOCK | PS2_DATA };
enum { PS2_PACKET_BYTES = 8 };

// Bytes that keyboards and mice share.
enum { PS2_SELF_TEST_PASSED = 0xAA, PS2_ACK = 0xFA, PS2_RESEND = 0xFE, PS2_RESET = 0xFF };
enum { PS2_SELF_TEST_US = 20000 }; // real devices take 300 ms and more

typedef enum { PS2_FAULT_NONE, PS2_FAULT_PARITY, PS2_FAULT_LOST } ps2_fault;

typedef enum {
    PS2_BUSY,    // nothing for the device to do
    PS2_FREE,    // the last packet is out; the device may send another
    PS2_COMMAND, // the host sent `received`. What was left of the packet is dropped
    PS2_GARBLED, // as PS2_COMMAND, but with a wrong parity or stop bit
} ps2_event;

typedef enum { PS2_IDLE, PS2_SENDING, PS2_RECEIVING } ps2_direction;

typedef struct {
    unsigned lines;   // what the device drives: a set bit lets that line go
    unsigned wait_us; // until the next tick
    uint64_t time_us; // of the tick that ran last
    uint8_t received;

    ps2_direction direction;
    bool was_clear; // the host left both lines alone at the previous tick too
    bool bad_stop;
    unsigned phase, bit, frame;

    uint8_t packet[PS2_PACKET_BYTES];
    unsigned length, sent;
    ps2_fault fault;
    unsigned bytes_before_fault;
} ps2_wire;

void ps2_wire_init(ps2_wire *w);

// Call it `wait_us` after the previous tick, with what the host drives.
ps2_event ps2_wire_tick(ps2_wire *w, unsigned host_lines);

// Starts a packet, after any event but PS2_BUSY. If the host inhibits a byte, all is sent again.
void ps2_wire_send(ps2_wire *w, const uint8_t *bytes, size_t count);
#define PS2_SEND(w, ...)                                                                           \
    ps2_wire_send(w, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

// Spoils one byte to the host, after `good_bytes` more have gone out well.
void ps2_wire_inject(ps2_wire *w, ps2_fault fault, unsigned good_bytes);
