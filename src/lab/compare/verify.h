// Compares the engine with other simulators, every pin on every clock.
#pragma once

#include "lab/compare/play.h"

typedef enum {
    VERIFY_NATIVE,
    VERIFY_VERILATOR,
    VERIFY_ICARUS,
    VERIFY_GHDL,
    VERIFY_KINDS
} verify_kind;

enum { VERIFY_FRAMES = 60, VERIFY_SLOW_CLOCKS = 50000 }; // the defaults

typedef struct {
    play_options play;
    uint64_t frames;      // 0 for the script's length, or else the default
    uint64_t slow_clocks; // how much of the run Icarus and GHDL cover; 0 for the default
    unsigned kinds;       // a bit for each verify_kind that must run; 0 for all that are installed
    const char *verilator;
} verify_options;

typedef enum { VERIFY_AGREES, VERIFY_DIFFERS, VERIFY_SKIPPED } verify_verdict;

typedef struct {
    char *reference;
    verify_verdict verdict;
    uint64_t clocks;           // that agreed, from time zero
    uint64_t undefined_clocks; // of those, the ones in which the reference left a pin undefined
    char *reason;              // for a difference, its clock and pins; for a skip, the cause
} verify_result;

typedef struct {
    uint64_t frames, clocks;
    GArray *results; // of verify_result
} verify_report;

// Fails if no comparison could be made. A difference is a result; the run ends soon after it.
bool verify_design(const project *p, const netlist *design, const verify_options *options,
                   verify_report *report, GError **error);

void verify_report_clear(verify_report *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(verify_report, verify_report_clear)
