// Replays a trace from standard input on a compiled simulator; sim/reference/trace.h has the
// format. This is both C and C++.
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

enum { STIMULUS_WORDS = @STIMULUS_WORDS@, RESPONSE_WORDS = @RESPONSE_WORDS@ };
enum { UNCHECKED = 1, MIX = 2 };

typedef struct {
    uint32_t clocks, flags;
    uint64_t stimulus[STIMULUS_WORDS];
    uint64_t expected[RESPONSE_WORDS];
} record;

static unsigned long long clocks_done;

// A design may print on every clock, and that must not fill the disk.
static inline void limit_output(void)
{
    struct rlimit limit = {1 << 20, 1 << 20};
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
}

static inline void print_bits(FILE *file, const uint64_t *words)
{
    fputc(' ', file);
    for (int bit = RESPONSE_WORDS * 64; bit-- > 0;)
        fputc(words[bit / 64] >> bit % 64 & 1 ? '1' : '0', file);
}

// `expected` and `actual` are NULL unless they differed.
static inline int report(const char *path, const uint64_t *expected, const uint64_t *actual)
{
    FILE *file = fopen(path, "w");
    if (!file)
        return 1;
    fprintf(file, "%llu 0", clocks_done);
    if (expected) {
        print_bits(file, expected);
        print_bits(file, actual);
    }
    return fclose(file) != 0;
}

// `run_clock` gives the outputs during a clock, and then makes its edge.
static inline int replay(const char *result_path, void (*set_inputs)(const record *),
                         void (*run_clock)(uint64_t *response))
{
    static record records[1024];
    limit_output();
    for (size_t count; (count = fread(records, sizeof *records, 1024, stdin)) > 0;) {
        for (const record *r = records; r < records + count; r++) {
            set_inputs(r);
            for (uint32_t i = 0; i < r->clocks; i++, clocks_done++) {
                uint64_t response[RESPONSE_WORDS] = {0};
                run_clock(response);
                bool differs = false;
                for (int word = 0; word < RESPONSE_WORDS; word++)
                    differs |= response[word] != r->expected[word];
                if (differs && !(r->flags & UNCHECKED))
                    return report(result_path, r->expected, response);
            }
        }
    }
    return report(result_path, NULL, NULL);
}
