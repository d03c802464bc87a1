// Other simulators of a design, each a separate process that is fed a trace. It replays the inputs,
// compares every output on every clock with the engine's, and stops at the first that differs.
// Building or running one executes the user's code, confined to a scratch folder.
#pragma once

#include "base/scratch.h"
#include "export/export.h"
#include "sim/reference/trace.h"

// A design as HDL files in a scratch folder, which outlives the references made from it.
typedef struct {
    const char *title; // such as "the export"
    export_language language;
    bool is_export; // its ports are named as export/export.h says, and nothing in it is undefined
    const char *folder;
    const GPtrArray *files;    // relative to the folder, in reading order
    const GPtrArray *defines;  // NAME or NAME=VALUE; may be NULL
    const GPtrArray *generics; // NAME=VALUE; may be NULL
    const char *top;
    const char *clock; // the port that gets one cycle for each clock; NULL if there is none

    void *owner; // of all the above
    GDestroyNotify free_owner;
} reference_hdl;

// The design's export. With `optimised`, the Verilog that Yosys makes of it.
reference_hdl *reference_hdl_export(const netlist *design, export_language language, bool optimised,
                                    GError **error);
void reference_hdl_free(reference_hdl *hdl);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reference_hdl, reference_hdl_free)

// A design in C, with what a native build must know of it.
typedef struct {
    const char *path;
    const char *const *flags;  // for clang: the standard, includes and defines
    const char *const *fields; // for each port, its field in the input or output struct
    bool has_power_on;
    const char *roms; // the text of a C file that defines its ROMs
} reference_c;

typedef struct reference reference;

// Each of these builds a reference, or takes it from the cache. The layout must outlive it.
reference *reference_new_native(const trace_layout *layout, const reference_c *source,
                                GError **error);
reference *reference_new_icarus(const trace_layout *layout, const reference_hdl *hdl,
                                GError **error);
reference *reference_new_ghdl(const trace_layout *layout, const reference_hdl *hdl, GError **error);

// `program` is Verilator's. Built `for_speed`, it is for reference_time; otherwise for the rest.
reference *reference_new_verilator(const trace_layout *layout, const reference_hdl *hdl,
                                   const char *program, bool for_speed, GError **error);

void reference_free(reference *r);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reference, reference_free)

const char *reference_name(const reference *r);

// How long Verilator's build for speed took when it was made.
double reference_build_seconds(const reference *r);

// Starts a run from power-on, which covers at most `most_clocks`.
bool reference_start(reference *r, uint64_t most_clocks, GError **error);

// False once the reference has stopped early; reference_finish then says why.
bool reference_feed(reference *r, const GArray *trace);

typedef struct {
    uint64_t clocks;           // that agreed, from power-on
    uint64_t undefined_clocks; // of those, the ones in which the reference left some pin x or z
    char *problem; // what went wrong in the next clock; NULL if nothing did. The caller frees it
} reference_outcome;

reference_outcome reference_finish(reference *r);

// Runs a whole trace from power-on in a bare loop, ignoring its responses. The checksum is
// reference_mix, at each TRACE_MIX, of the sum of all response words since the last.
bool reference_time(reference *r, const GArray *trace, double *cpu_seconds, uint64_t *checksum,
                    GError **error);

static inline uint64_t reference_mix(uint64_t checksum, uint64_t sum)
{
    return checksum * UINT64_C(0x9E3779B97F4A7C15) + sum;
}
