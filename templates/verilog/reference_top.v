// The design with one clock port, which runs at the rate of porch's netlist. Every other clock is
// derived from it in the same way as there.
module porch_top (
    input porch_main_clock@PORTS@
);
@CLOCKS@    @MODULE@ @PARAMETERS@ top (@CONNECTIONS@
    );
endmodule

// STEP / TURN times the main clock. Its edges come in the same instant as the main clock's, not
// after a register, so data does not race between the two.
module porch_slow_clock #(parameter [31:0] STEP = 1, TURN = 1) (output out);
    wire main = porch_top.porch_main_clock;
    generate
        if (STEP == TURN) begin : same
            assign out = main;
        end else begin : slower
            localparam GATED = 2 * STEP > TURN;
            reg [31:0] phase = 0;
            reg level = 0;
            wire high = phase < (GATED ? STEP : (TURN + 1) / 2);
            always @(posedge main) level <= high && !GATED;
            always @(negedge main) phase <= (phase + STEP) % TURN;
            assign out = main ? high : level;
        end
    endgenerate
endmodule

// A PLL's output, which the importer has as a cell of its own.
module porch_clock #(parameter [31:0] MULTIPLY = 1, DIVIDE = 1) (input in, output out);
    localparam [63:0] RATE =@RATES@
        {32'd1, 32'd1};
    porch_slow_clock #(RATE[63:32], RATE[31:0]) clock (out);
endmodule
