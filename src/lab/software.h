// A co-design's C program, running as a process of its own. It speaks in numbered batches of
// requests, and sleeps after each until it has the answer. The answers are kept, so any batch can
// be had again: the program starts over and gets the same ones. That makes a rewind exact.
#pragma once

#include "project/project.h"

// The other end of this protocol is driver/virtual.c.
enum { SOFTWARE_SOCKET = 3, SOFTWARE_BATCH_REQUESTS = 256, SOFTWARE_TURN_S = 5 };

typedef enum {
    SOFTWARE_HELLO, // the first; `value` is the saved high score, and the answer the one to use
    SOFTWARE_WRITE,
    SOFTWARE_READ,
    SOFTWARE_WAIT_FOR_FRAME,
    SOFTWARE_DELAY, // `value` is in microseconds
    SOFTWARE_SEED,
} software_request_kind;

typedef struct {
    uint32_t kind, offset, bytes, value;
} software_request;

typedef struct {
    software_request requests[SOFTWARE_BATCH_REQUESTS];
    unsigned count; // 0 once the program has returned
} software_batch;

typedef struct software software;

// Compiles the project's software, but does not start it. The project must outlive it.
software *software_new(const project *p, bool saved_data, GError **error);

// Asks the program to quit, and waits for that.
void software_free(software *s);

// Batch `index`, good until the next call. All before it must have been answered. Fails if the
// program crashes, hangs, returns a failure or does not repeat itself.
const software_batch *software_batch_at(software *s, uint32_t index, GError **error);

// Answers the batch that software_batch_at gave last.
void software_answer(software *s, uint32_t answer);

// software_build.c: the program as an executable, from the cache if it is there.
GBytes *software_build(const project *p, GError **error);
