// The plain interpreter, which defines what a netlist means. One clock is net_evaluate, which gives
// every node's value during the clock, and then net_advance, the edge.
#pragma once

#include "netlist/state.h"

// The value of an operator node, given those of its operands. Not for inputs, registers and reads.
uint64_t net_operate(const netlist *n, const net_node *node, uint64_t a, uint64_t b, uint64_t c);

// `inputs` has an entry for each port (outputs' are ignored), and `values` one for each node.
void net_evaluate(const netlist *n, const net_state *state, const uint64_t *inputs,
                  uint64_t *values);

void net_advance(const netlist *n, const uint64_t *values, net_state *state);
