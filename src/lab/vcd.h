// The VCD format of IEEE 1364. The clock rises at each whole period, and signals change with it.
#pragma once

#include "lab/inspect.h"

typedef struct vcd vcd;

// `signals` is an array of inspect_signal. `design` gives the names of the top and of the clock.
vcd *vcd_new(const char *path, const netlist *design, const GArray *signals, double clock_hz,
             GError **error);

// Adds one clock, given every node's value. Clocks left out since the last show as unknown.
void vcd_add(vcd *v, uint64_t clock, const uint64_t *values);

// False once a write has failed.
bool vcd_check(const vcd *v, GError **error);

// The file appears only now.
bool vcd_finish(vcd *v, GError **error);

void vcd_free(vcd *v);
