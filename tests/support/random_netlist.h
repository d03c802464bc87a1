// Seeded random netlists, for comparing anything that reads a netlist with the interpreter.
#pragma once

#include "netlist/netlist.h"

// About `nodes` operators of every kind and width, in a few scopes, with registers that hold,
// count, delay and feed back, a clock divider, an LFSR, a ring of delays, RAMs and ROMs. Nothing in
// it has been simplified. Ports are called in0, in1, ... and out0, out1, ...
netlist *random_netlist(uint32_t seed, unsigned nodes);

// A value of `width` bits; often 0, all ones, a lone sign bit or small.
uint64_t random_value(GRand *rand, unsigned width);
