// Replays a trace from standard input; sim/reference/trace.h has the format. Steps are long, so
// that delays which synthesis would ignore have passed.
`timescale 1ns / 1ps
module porch_replay;
    localparam STIMULUS_BITS = 64 * @STIMULUS_WORDS@, RESPONSE_BITS = 64 * @RESPONSE_WORDS@;
    localparam STRICT = @STRICT@; // an undefined output is a difference
    localparam STANDARD_INPUT = 32'h80000000;

    reg clk = 0;
    reg [STIMULUS_BITS - 1:0] stimulus, next_stimulus;
    wire [RESPONSE_BITS - 1:0] response;
    reg [RESPONSE_BITS - 1:0] expected;
    reg [31:0] clocks, flags;
    reg [63:0] done = 0, undefined = 0;
    reg has_record, differs = 0;
    integer result;

    porch_harness harness (.clk(clk), .stimulus(stimulus), .response(response));

    task read_record;
        has_record = $fscanf(STANDARD_INPUT, "%u%u%u%u", clocks, flags, next_stimulus, expected) == 4;
    endtask

    initial begin
        read_record;
        while (has_record && !differs) begin
            stimulus = next_stimulus;
            #1000;
            while (clocks != 0 && !differs) begin
                if (response !== expected && !flags[0]) begin
                    differs = STRICT || (|(response ^ expected)) === 1'b1;
                    undefined = undefined + !differs;
                end
                if (!differs) begin
                    clk = 1;
                    #1000 clk = 0;
                    #1000 done = done + 1;
                    clocks = clocks - 1;
                end
            end
            if (!differs)
                read_record;
        end
        result = $fopen("@RESULT@", "w");
        $fwrite(result, "%0d %0d", done, undefined);
        if (differs)
            $fwrite(result, " %b %b", expected, response);
        $fclose(result);
        $finish(0);
    end
endmodule
