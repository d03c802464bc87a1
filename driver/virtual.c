// The back end for porch's virtual board. The program is a process of its own, and takes turns with
// porch over a socket: it sends a batch of requests, and sleeps until the board has carried them
// out. Writes and delays need no answer, so they wait in the batch for a request that does.
//
// The socket closes however porch ends, even by a kill, and that is the request to quit.
#include "driver.h"
#include "highscore.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

// The other end of this protocol is src/lab/software.h.
enum { SOCKET = 3, BATCH_REQUESTS = 256, TURN_S = 5 };
typedef enum { HELLO, WRITE, READ, WAIT_FOR_FRAME, DELAY, SEED } request_kind;
typedef struct {
    uint32_t kind, offset, bytes, value;
} request;

enum { BATCHES_AFTER_QUIT = 1000 }; // ends a program that never asks whether to quit

// A process has one board.
static struct {
    request batch[BATCH_REQUESTS];
    unsigned count;
    unsigned batches_after_quit;
    bool told_to_quit;
    const char *data_folder; // NULL in scripted runs
    uint32_t highscore;
} board;

static uint32_t take_turn(void)
{
    uint32_t answer = 0;
    size_t size = board.count * sizeof(request);
    board.count = 0;
    if (board.batches_after_quit) {
        if (++board.batches_after_quit > BATCHES_AFTER_QUIT)
            exit(0);
        return 0;
    }
    alarm(0);
    if (send(SOCKET, board.batch, size, MSG_NOSIGNAL) < 0 ||
        recv(SOCKET, &answer, sizeof answer, 0) != sizeof answer)
        board.batches_after_quit = 1;
    alarm(TURN_S); // an endless loop must not hang the board, nor outlive it
    return answer;
}

static void post(request r)
{
    if (board.count == BATCH_REQUESTS)
        take_turn();
    board.batch[board.count++] = r;
}

static uint32_t ask(request r)
{
    post(r);
    return take_turn();
}

__attribute__((constructor)) static void start(void)
{
    // Signals for the whole terminal are porch's to act on; the program then quits in good order.
    const int ignored[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    for (size_t i = 0; i < sizeof ignored / sizeof *ignored; i++)
        signal(ignored[i], SIG_IGN);
    setvbuf(stdout, NULL, _IOLBF, 0);
    board.data_folder = getenv("PORCH_DATA");
    uint32_t stored = board.data_folder ? highscore_load(board.data_folder) : 0;
    board.highscore = ask((request){.kind = HELLO, .value = stored});
}

__attribute__((destructor)) static void finish(void)
{
    if (board.count && !board.batches_after_quit)
        take_turn();
}

void driver_write(uint32_t offset, unsigned bytes, uint32_t value)
{
    post((request){WRITE, offset, bytes, value});
}

uint32_t driver_read(uint32_t offset, unsigned bytes)
{
    return ask((request){READ, offset, bytes, 0});
}

bool wait_for_frame(void)
{
    if (board.told_to_quit)
        exit(0);
    ask((request){.kind = WAIT_FOR_FRAME});
    board.told_to_quit = board.batches_after_quit > 0;
    return !board.told_to_quit;
}

void driver_delay_us(uint32_t microseconds)
{
    post((request){.kind = DELAY, .value = microseconds});
}

uint32_t driver_seed(void)
{
    return ask((request){.kind = SEED});
}

uint32_t driver_highscore(void)
{
    return board.highscore;
}

void driver_save_highscore(uint32_t score)
{
    if (!board.data_folder)
        return;
    alarm(0); // a slow disk is no endless loop
    highscore_raise(board.data_folder, score);
    alarm(TURN_S);
}
