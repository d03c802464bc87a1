// The back end for a real board under Linux. PORCH_UIO names the device, /dev/uio0 by default, and
// PORCH_DATA the folder of highscore.txt, by default the working one. Ctrl-C asks to quit.
#include "driver.h"
#include "highscore.h"
#include "uio.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

// A process has one board.
static struct {
    uio_device device;
    const char *data_folder;
    uint32_t highscore;
    volatile sig_atomic_t quitting;
} board;

static void ask_to_quit(int signal_number)
{
    (void)signal_number;
    board.quitting = 1;
}

static const char *setting(const char *name, const char *fallback)
{
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

__attribute__((constructor)) static void start(void)
{
    const char *path = setting("PORCH_UIO", "/dev/uio0");
    if (!uio_open(&board.device, path)) {
        perror(path);
        exit(2);
    }
    // Only once: a second signal ends a program that does not ask whether to quit.
    const struct sigaction action = {.sa_handler = ask_to_quit, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
    board.data_folder = setting("PORCH_DATA", ".");
    board.highscore = highscore_load(board.data_folder);
}

static const uio_device *reach(uint32_t offset, unsigned bytes)
{
    if (!uio_reaches(&board.device, offset, bytes)) {
        fprintf(stderr, "there is no %u-bit register at offset 0x%x\n", 8 * bytes, offset);
        exit(1);
    }
    return &board.device;
}

void driver_write(uint32_t offset, unsigned bytes, uint32_t value)
{
    uio_write(reach(offset, bytes), offset, bytes, value);
}

uint32_t driver_read(uint32_t offset, unsigned bytes)
{
    return uio_read(reach(offset, bytes), offset, bytes);
}

bool wait_for_frame(void)
{
    if (!board.quitting)
        uio_wait(&board.device);
    return !board.quitting;
}

void driver_delay_us(uint32_t microseconds)
{
    usleep(microseconds);
}

uint32_t driver_seed(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint32_t)now.tv_sec ^ (uint32_t)now.tv_nsec;
}

uint32_t driver_highscore(void)
{
    return board.highscore;
}

void driver_save_highscore(uint32_t score)
{
    highscore_raise(board.data_folder, score);
}
