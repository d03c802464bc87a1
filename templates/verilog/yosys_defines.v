// Yosys has no tri1 nets, so an attribute tells the importer which ones float high.
`define PORCH_TRI1 (* porch_floats_high *) wire
`define PORCH_INPUT_TRI1 (* porch_floats_high *) input wire
@DEFINES@
