// Drives the export of the gadget as the waveform test's script does, and prints each clock.
module gadget_bench;
    reg clk = 0;
    integer clock = -16;
    wire [3:0] level = clock >= 100 ? 4'd9 : 4'd0;

    gadget dut (.clk(clk), .reset(clock < 0), .go(clock >= 5041), .beep_n(clock < 5541),
                .level(level));

    always #1 clk = !clk;
    always @(posedge clk) begin
        if (clock >= 0)
            $display("%0d %0d %0d %0d %0d %0d %0d %0d %0d %0d %0d %0d", dut.go, dut.vga_hs,
                     dut.vga_r, dut.lamps, dut.seg7_segments, dut.speaker, dut.bar, dut.falling,
                     dut.go_clocks, dut.beam.x, dut.beam.y, dut.beam.line_ends);
        if (clock == 17000) $finish;
        clock <= clock + 1;
    end
endmodule
