// Times the engine beside other simulators, on the same inputs. docs/verify.md has the method.
#pragma once

#include "lab/compare/play.h"

enum { BENCH_FRAMES = 60, BENCH_RUNS = 3 }; // the defaults

typedef struct {
    play_options play;
    uint64_t frames;
    unsigned runs;
    const char *const *verilators; // programs; at least one
} bench_options;

typedef struct {
    char *name;
    double hz;
    double build_seconds; // 0 for Icarus and GHDL
} bench_rival;

typedef struct {
    uint64_t frames, clocks;
    uint64_t checksum;
    double engine_hz;    // clocks of the netlist for each second of processor time
    double board_hz;     // with the monitor and all other devices
    double vector_share; // of the engine's clocks, from 0 to 1
    GArray *rivals;      // of bench_rival, the fastest first
} bench_report;

// Fails if a rival's outputs differ from the engine's.
bool bench_design(const project *p, const netlist *design, const bench_options *options,
                  bench_report *report, GError **error);

void bench_report_clear(bench_report *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bench_report, bench_report_clear)
