// Runs the engine's two functions on AArch64 Linux, with no C library. Standard input has a header
// of words, the state and each memory's place in it. Standard output gets each port's samples and
// then the state.
#include <stddef.h>
#include <stdint.h>

enum { MOST = 64, CLOCKS = 4096, FLAG = 1 << 30, READ = 63, WRITE = 64, EXIT = 93 };

typedef struct {
    uint64_t value, before;
    void *samples, *changes;
    uint64_t unused[2];
} channel;

typedef uint32_t run(uint64_t *, void *const *, channel *, uint32_t, uint32_t);
run step, span;

static struct {
    uint64_t port_count, state_bytes;
    uint64_t inputs[MOST], memory_offsets[MOST];
    uint64_t state[1 << 13];
} job;
static uint64_t samples[MOST][2 * CLOCKS];

void *memmove(void *to, const void *from, size_t size)
{
    volatile char *out = to;
    const char *in = from;
    for (size_t i = 0; i < size; i++) {
        size_t at = to < from ? i : size - 1 - i;
        out[at] = in[at];
    }
    return to;
}
void *memcpy(void *to, const void *from, size_t size) __attribute__((alias("memmove")));

void *memset(void *to, int byte, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((volatile char *)to)[i] = (char)byte;
    return to;
}

static void transfer(long call, long file, void *data, size_t size)
{
    for (long moved = 1; size && moved > 0; data = (char *)data + moved, size -= (size_t)moved) {
        __asm__ volatile("mov x8, %1; mov x0, %2; mov x1, %3; mov x2, %4; svc 0; mov %0, x0"
                         : "=r"(moved)
                         : "r"(call), "r"(file), "r"(data), "r"(size)
                         : "x0", "x1", "x2", "x8", "memory");
    }
}

void start(void)
{
    transfer(READ, 0, &job, sizeof job);
    static channel channels[MOST];
    static void *memories[MOST];
    for (int i = 0; i < MOST; i++) {
        channels[i] = (channel){.value = job.inputs[i], .samples = samples[i]};
        memories[i] = (char *)job.state + job.memory_offsets[i];
    }
    uint64_t in_lanes = 0;
    for (uint32_t clock = 0; clock < CLOCKS;) {
        uint32_t reached = span(job.state, memories, channels, clock, CLOCKS) & (FLAG - 1);
        in_lanes += reached - clock;
        clock =
            reached < CLOCKS ? step(job.state, memories, channels, reached, reached + 1) : reached;
    }
    transfer(WRITE, 1, &in_lanes, sizeof in_lanes);
    for (uint64_t i = 0; i < job.port_count; i++)
        transfer(WRITE, 1, samples[i], CLOCKS * sizeof(uint64_t));
    transfer(WRITE, 1, job.state, job.state_bytes);
    transfer(EXIT, 0, NULL, 1);
}
