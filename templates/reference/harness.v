`resetall
module porch_harness (
    input wire clk,
    input wire [64 * @STIMULUS_WORDS@ - 1:0] stimulus,
    output wire [64 * @RESPONSE_WORDS@ - 1:0] response
);
@WIRES@
@STATEMENTS@
    @TOP@ @PARAMETERS@ porch_design (@CONNECTIONS@
    );
endmodule
