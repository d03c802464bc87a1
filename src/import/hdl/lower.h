// From a circuit to the single-clock netlist.
//
// One clock of the netlist is this sequence, and after each step all logic and all derived clocks
// settle, as in an event-driven simulator with no delays:
//
//   1. The inputs take their new values, while the clock is low.
//   2. The outputs are sampled.
//   3. The clock rises.
//   4. The clock falls.
//
// Nothing has an edge at power-up: the first inputs count as having always been there. An
// asynchronous reset is a level, so it does act then.
//
// The netlist's clock is the fastest of the clock port and the PLL outputs that clock something.
// Each slower one rises together with the first rising edge at or after its own true time.
#pragma once

#include "import/hdl/circuit.h"

typedef struct {
    uint64_t multiply, divide;
} hdl_ratio;

// A clock that is not logic, and its rate over the netlist's clock.
typedef struct {
    int port; // the index of the port that carries it, or -1 for a PLL output
    uint32_t bit;
    hdl_ratio own; // of a PLL output: as given to hdl_add_clock
    hdl_ratio rate;
} hdl_clock_source;

// Uses the circuit up: afterwards only its ports may be read. `sources`, unless NULL, gets an
// hdl_clock_source for each that is in use, the clock port first.
netlist *hdl_lower(hdl_circuit *c, GArray *sources, GError **error);
