// Small VHDL designs on the bench, and their comparison with GHDL's simulator.
#pragma once

#include "hdl/bench.h"

#define IEEE "library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all; "

// An entity `top` with a clock, whose statements start on line 2.
#define TOP(ports, declarations, statements)                                                       \
    IEEE "entity top is port (clk : in std_logic; " ports "); end; "                               \
         "architecture a of top is " declarations " begin\n" statements "\nend;\n"

// Fails unless GHDL's simulator gives every output on every clock, for random inputs.
void assert_ghdl_agrees(const bench *b, uint32_t seed);

// A design with every kind of operator, state and array. The caller frees it.
char *random_vhdl(uint32_t seed);
