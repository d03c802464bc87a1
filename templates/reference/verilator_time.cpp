// Verilator's bare loop: two evaluations and one addition a clock. The trace is read beforehand.
#include "Vporch_harness.h"
#include "replay.h"

#include <ctime>
#include <vector>

static unsigned long long cpu_ns()
{
    timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

int main(int argc, char **argv)
{
    limit_output();
    std::vector<record> trace;
    for (record r; fread(&r, sizeof r, 1, stdin) == 1;)
        trace.push_back(r);
    Vporch_harness top;
    memcpy(&top.stimulus, trace[0].stimulus, sizeof trace[0].stimulus);
    top.eval(); // runs the initial blocks

    unsigned long long start_ns = cpu_ns();
    unsigned long long checksum = 0;
    uint64_t sum = 0;
    for (const record &r : trace) {
        memcpy(&top.stimulus, r.stimulus, sizeof r.stimulus);
        top.eval();
        for (uint32_t left = r.clocks; left > 0; left--) {
            uint64_t response[RESPONSE_WORDS];
            memcpy(response, &top.response, sizeof response);
            for (uint64_t word : response)
                sum += word;
            top.clk = 1;
            top.eval();
            top.clk = 0;
            top.eval();
        }
        if (r.flags & MIX)
            checksum = checksum * 0x9E3779B97F4A7C15 + sum;
        if (r.flags & (MIX | UNCHECKED))
            sum = 0;
    }
    unsigned long long ns = cpu_ns() - start_ns;

    FILE *result = fopen(argv[argc - 1], "w");
    return !result || fprintf(result, "%llu %llu", ns, checksum) < 0 || fclose(result) != 0;
}
