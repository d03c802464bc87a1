// The netlist's operators on vectors of any width. Up to 64 bits each is one cell; past that it is
// built from several.
#pragma once

#include "import/hdl/circuit.h"

hdl_vec hdl_not(hdl_circuit *c, hdl_vec a);
hdl_vec hdl_negate(hdl_circuit *c, hdl_vec a);

// NET_AND to NET_SLT, with the meaning and the rules for widths of netlist.h.
hdl_vec hdl_binary(hdl_circuit *c, net_op op, hdl_vec a, hdl_vec b);

// One bit each.
hdl_vec hdl_parity(hdl_circuit *c, hdl_vec a);
hdl_vec hdl_nonzero(hdl_circuit *c, hdl_vec a);

// A floating bit of the chosen side floats in the result: a tri-state is a multiplexer with HDL_Z.
hdl_vec hdl_mux(hdl_circuit *c, hdl_vec select, hdl_vec then, hdl_vec otherwise);

// `width` bits of `a` from the unsigned `offset` upwards, with zeros past its end. Far cheaper
// than a shift and a slice when `a` is wide.
hdl_vec hdl_extract(hdl_circuit *c, hdl_vec a, hdl_vec offset, uint32_t width);

// The unsigned `a` in 1 to `width` bits; all ones if it does not fit.
hdl_vec hdl_saturate(hdl_circuit *c, hdl_vec a, uint32_t width);

// The remainder that has the divisor's sign, and the quotient that goes with it.
hdl_vec hdl_floor_modulo(hdl_circuit *c, hdl_vec a, hdl_vec b);
hdl_vec hdl_floor_divide(hdl_circuit *c, hdl_vec a, hdl_vec b);
