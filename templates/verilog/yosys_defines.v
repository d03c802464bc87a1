// Yosys has no tri1 nets, so an attribute tells the importer which ones float high.
`define PORCH_TRI1 (* porch_floats_high *) wire
`define PORCH_INPUT_TRI1 (* porch_floats_high *) input wire
// What gives a size cast its sign, by a path such as porch_sign[1].zero.
`define PORCH_SIGNS localparam \porch_sign[0].zero = 1'b0, \porch_sign[1].zero = 1'sb0;
`PORCH_SIGNS
@DEFINES@
