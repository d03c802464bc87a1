// Intel's (Altera's) megafunctions, after the ALTPLL, Altera PLL, Embedded Memory and FIFO user
// guides. Not modelled: a PLL's switchover, reconfiguration and duty cycles; error correction.

// A PLL's output from settings that are text, such as "25.175 MHz" and "-3000 ps". The rate is
// MULTIPLY / DIVIDE of a clock with PERIOD_PS, or else TO / FROM.
module porch_intel_clock #(
    parameter MULTIPLY = 0, DIVIDE = 1, PERIOD_PS = 0,
    parameter [191:0] FROM = "", TO = "", SHIFT = "0"
) (input in, output out);
    function signed [63:0] millionths(input [191:0] text);
        integer i;
        reg [7:0] c;
        reg [63:0] unit;
        reg negative, fraction;
        begin
            millionths = 0;
            unit = 1000000;
            negative = 0;
            fraction = 0;
            for (i = 23; i >= 0; i = i - 1) begin
                c = text >> 8 * i;
                if (c == "-") negative = 1;
                if (c == ".") fraction = 1;
                if (c >= "0" && c <= "9") begin
                    if (fraction) unit = unit / 10;
                    millionths = (fraction ? millionths : millionths * 10) + (c - "0") * unit;
                end
            end
            if (negative) millionths = -millionths;
        end
    endfunction
    localparam signed [63:0] FROM_HZ = millionths(FROM), TO_HZ = millionths(TO);
    localparam integer M = FROM_HZ != 0 ? TO_HZ : MULTIPLY, D = FROM_HZ != 0 ? FROM_HZ : DIVIDE;
    localparam signed [63:0] IN_PS = FROM_HZ != 0 ? 64'sd1000000000000 / FROM_HZ : PERIOD_PS;
    localparam signed [63:0] OUT_PS = M != 0 ? IN_PS * D / M : 0;
    localparam integer DEGREES = OUT_PS != 0 ? millionths(SHIFT) / 1000000 * 360 / OUT_PS : 0;
    porch_pll_output #(M, D, DEGREES) clock (in, out);
endmodule

module altpll #(
    parameter inclk0_input_frequency = 0, // a period, in picoseconds
    parameter width_clock = 6,
    parameter clk0_multiply_by = 1, clk0_divide_by = 1, clk0_phase_shift = "0",
    parameter clk1_multiply_by = 1, clk1_divide_by = 1, clk1_phase_shift = "0",
    parameter clk2_multiply_by = 1, clk2_divide_by = 1, clk2_phase_shift = "0",
    parameter clk3_multiply_by = 1, clk3_divide_by = 1, clk3_phase_shift = "0",
    parameter clk4_multiply_by = 1, clk4_divide_by = 1, clk4_phase_shift = "0",
    parameter clk5_multiply_by = 1, clk5_divide_by = 1, clk5_phase_shift = "0"
) (
    input [1:0] inclk, input areset, input tri1 pllena, output [width_clock-1:0] clk, output locked,
    input [5:0] clkena, input [3:0] extclkena, phasecounterselect,
    input clkswitch, configupdate, fbin, pfdena, phasestep, phaseupdown,
    input scanaclr, scanclk, scanclkena, scandata, scanread, scanwrite,
    output [3:0] extclk, output [1:0] clkbad, inout fbmimicbidir,
    output activeclock, clkloss, enable0, enable1, fbout, fref, icdrclk, phasedone,
    output scandataout, scandone, sclkout0, sclkout1, vcooverrange, vcounderrange
);
    localparam PS = inclk0_input_frequency;
    wire [5:0] c;
    porch_intel_clock #(clk0_multiply_by, clk0_divide_by, PS, "", "", clk0_phase_shift) c0 (inclk[0], c[0]);
    porch_intel_clock #(clk1_multiply_by, clk1_divide_by, PS, "", "", clk1_phase_shift) c1 (inclk[0], c[1]);
    porch_intel_clock #(clk2_multiply_by, clk2_divide_by, PS, "", "", clk2_phase_shift) c2 (inclk[0], c[2]);
    porch_intel_clock #(clk3_multiply_by, clk3_divide_by, PS, "", "", clk3_phase_shift) c3 (inclk[0], c[3]);
    porch_intel_clock #(clk4_multiply_by, clk4_divide_by, PS, "", "", clk4_phase_shift) c4 (inclk[0], c[4]);
    porch_intel_clock #(clk5_multiply_by, clk5_divide_by, PS, "", "", clk5_phase_shift) c5 (inclk[0], c[5]);
    porch_pll_lock lock (areset || !pllena, locked);
    assign clk = c;
endmodule

module altera_pll #(
    parameter reference_clock_frequency = "0 MHz", number_of_clocks = 1,
    parameter output_clock_frequency0 = "0 MHz", phase_shift0 = "0 ps",
    parameter output_clock_frequency1 = "0 MHz", phase_shift1 = "0 ps",
    parameter output_clock_frequency2 = "0 MHz", phase_shift2 = "0 ps",
    parameter output_clock_frequency3 = "0 MHz", phase_shift3 = "0 ps",
    parameter output_clock_frequency4 = "0 MHz", phase_shift4 = "0 ps",
    parameter output_clock_frequency5 = "0 MHz", phase_shift5 = "0 ps",
    parameter output_clock_frequency6 = "0 MHz", phase_shift6 = "0 ps",
    parameter output_clock_frequency7 = "0 MHz", phase_shift7 = "0 ps",
    parameter output_clock_frequency8 = "0 MHz", phase_shift8 = "0 ps"
) (
    input refclk, rst, fbclk, output [number_of_clocks-1:0] outclk, output locked, fboutclk
);
    genvar i;
    generate
        for (i = 0; i < number_of_clocks; i = i + 1) begin : outputs
            localparam [191:0] TO =
                i == 0 ? output_clock_frequency0 : i == 1 ? output_clock_frequency1 :
                i == 2 ? output_clock_frequency2 : i == 3 ? output_clock_frequency3 :
                i == 4 ? output_clock_frequency4 : i == 5 ? output_clock_frequency5 :
                i == 6 ? output_clock_frequency6 : i == 7 ? output_clock_frequency7 :
                output_clock_frequency8;
            localparam [191:0] SHIFT =
                i == 0 ? phase_shift0 : i == 1 ? phase_shift1 : i == 2 ? phase_shift2 :
                i == 3 ? phase_shift3 : i == 4 ? phase_shift4 : i == 5 ? phase_shift5 :
                i == 6 ? phase_shift6 : i == 7 ? phase_shift7 : phase_shift8;
            porch_intel_clock #(0, 1, 0, reference_clock_frequency, TO, SHIFT) clock (refclk, outclk[i]);
        end
    endgenerate
    porch_pll_lock lock (rst, locked);
endmodule

module altsyncram #(
    parameter operation_mode = "BIDIR_DUAL_PORT", init_file = "UNUSED", init_file_layout = "PORT_A",
    parameter width_a = 1, widthad_a = 1, numwords_a = 0, width_byteena_a = 1,
    parameter width_b = 1, widthad_b = 1, numwords_b = 0, width_byteena_b = 1,
    parameter address_reg_b = "CLOCK1",
    parameter outdata_reg_a = "UNREGISTERED", outdata_aclr_a = "NONE",
    parameter outdata_reg_b = "UNREGISTERED", outdata_aclr_b = "NONE",
    parameter clock_enable_input_a = "NORMAL", clock_enable_output_a = "NORMAL",
    parameter clock_enable_input_b = "NORMAL", clock_enable_output_b = "NORMAL",
    parameter read_during_write_mode_port_a = "NEW_DATA", read_during_write_mode_port_b = "NEW_DATA"
) (
    input clock0, clock1, aclr0, aclr1,
    input tri1 clocken0, input tri1 clocken1, input tri1 clocken2, input tri1 clocken3,
    input wren_a, addressstall_a, input tri1 rden_a, input tri1 [width_byteena_a-1:0] byteena_a,
    input [widthad_a-1:0] address_a, input [width_a-1:0] data_a, output [width_a-1:0] q_a,
    input wren_b, addressstall_b, input tri1 rden_b, input tri1 [width_byteena_b-1:0] byteena_b,
    input [widthad_b-1:0] address_b, input [width_b-1:0] data_b, output [width_b-1:0] q_b,
    output [2:0] eccstatus
);
    // Quartus takes a setting in any letter case.
    function is(input [191:0] setting, input [191:0] word);
        is = (setting | {24{8'h20}}) == (word | {24{8'h20}});
    endfunction
    localparam TWO_WRITE = is(operation_mode, "BIDIR_DUAL_PORT");
    localparam HAS_B = TWO_WRITE || is(operation_mode, "DUAL_PORT"), IS_ROM = is(operation_mode, "ROM");
    localparam WIDTH_B = HAS_B ? width_b : width_a, LANES_B = TWO_WRITE ? width_byteena_b : 1;
    localparam BY_B = HAS_B && is(init_file_layout, "PORT_B"), B_ON_1 = is(address_reg_b, "CLOCK1");
    localparam DEPTH_A = numwords_a ? numwords_a : 1 << widthad_a;
    localparam DEPTH_B = numwords_b ? numwords_b : 1 << widthad_b;
    localparam OUT_A_ON_1 = is(outdata_reg_a, "CLOCK1"), OUT_B_ON_1 = is(outdata_reg_b, "CLOCK1");
    localparam STAGES_A = OUT_A_ON_1 || is(outdata_reg_a, "CLOCK0");
    localparam STAGES_B = OUT_B_ON_1 || is(outdata_reg_b, "CLOCK0");
    localparam FREE_IN_A = is(clock_enable_input_a, "BYPASS"), FREE_OUT_A = is(clock_enable_output_a, "BYPASS");
    localparam FREE_IN_B = is(clock_enable_input_b, "BYPASS"), FREE_OUT_B = is(clock_enable_output_b, "BYPASS");
    localparam OTHER_A = is(clock_enable_input_a, "ALTERNATE"), OTHER_B = is(clock_enable_input_b, "ALTERNATE");
    localparam [1:0] CLEAR_A = {is(outdata_aclr_a, "CLEAR1"), is(outdata_aclr_a, "CLEAR0")};
    localparam [1:0] CLEAR_B = {is(outdata_aclr_b, "CLEAR1"), is(outdata_aclr_b, "CLEAR0")};
    localparam OLD_A = is(read_during_write_mode_port_a, "OLD_DATA");
    localparam OLD_B = is(read_during_write_mode_port_b, "OLD_DATA");
    localparam FILE = is(init_file, "UNUSED") ? "" : init_file;

    wire clock_b = B_ON_1 ? clock1 : clock0;
    wire enable_a = FREE_IN_A || (OTHER_A ? clocken2 : clocken0);
    wire enable_b = FREE_IN_B || (OTHER_B ? (B_ON_1 ? clocken3 : clocken2) : B_ON_1 ? clocken1 : clocken0);
    reg [widthad_a-1:0] stalled_a = 0;
    reg [widthad_b-1:0] stalled_b = 0;
    wire [widthad_a-1:0] at_a = addressstall_a ? stalled_a : address_a;
    wire [widthad_b-1:0] at_b = addressstall_b ? stalled_b : address_b;
    always @(posedge clock0) if (enable_a) stalled_a <= at_a;
    always @(posedge clock_b) if (enable_b) stalled_b <= at_b;

    wire [width_a-1:0] a;
    wire [WIDTH_B-1:0] b;
    wire [WIDTH_B-1:0] in_b = data_b;
    wire [LANES_B-1:0] write_b = TWO_WRITE && enable_b && wren_b ? byteena_b : 0;
    porch_ram #(BY_B ? width_b : width_a, BY_B ? DEPTH_B : DEPTH_A, FILE, 0,
                width_a, widthad_a, width_byteena_a, OLD_A, WIDTH_B, widthad_b, LANES_B, OLD_B) ram (
        clock0, enable_a && rden_a, byteena_a & {width_byteena_a{!IS_ROM && enable_a && wren_a}},
        at_a, data_a, 1'b0, {width_a{1'b0}}, a,
        clock_b, HAS_B && enable_b && rden_b, write_b, at_b, in_b, 1'b0, {WIDTH_B{1'b0}}, b);
    porch_pipeline #(width_a, STAGES_A) out_a (
        OUT_A_ON_1 ? clock1 : clock0, 1'b1, FREE_OUT_A || (OUT_A_ON_1 ? clocken1 : clocken0), 1'b0,
        |(CLEAR_A & {aclr1, aclr0}), a, q_a);
    porch_pipeline #(width_b, STAGES_B) out_b (
        OUT_B_ON_1 ? clock1 : clock0, 1'b1, FREE_OUT_B || (OUT_B_ON_1 ? clocken1 : clocken0), 1'b0,
        |(CLEAR_B & {aclr1, aclr0}), b[width_b-1:0], q_b);
    assign eccstatus = 0;
endmodule

// Writing when full and reading when empty do nothing, also with the checks off, where the guide
// leaves the result open.
module scfifo #(
    parameter lpm_width = 1, lpm_widthu = 1, lpm_numwords = 2, lpm_showahead = "OFF",
    parameter add_ram_output_register = "OFF", allow_rwcycle_when_full = "OFF",
    parameter almost_full_value = 0, almost_empty_value = 0
) (
    input clock, aclr, sclr, wrreq, rdreq, input [lpm_width-1:0] data,
    output [lpm_width-1:0] q, output [lpm_widthu-1:0] usedw,
    output full, empty, almost_full, almost_empty, output [1:0] eccstatus
);
    localparam AHEAD = lpm_showahead == "ON" || lpm_showahead == "on";
    // The clocks that a word takes to get past `empty`, beyond the one that writes it.
    localparam LATE = (AHEAD ? 1 : 0) + (add_ram_output_register == "ON" || add_ram_output_register == "on" ? 1 : 0);
    reg [lpm_width-1:0] words [0:(1<<lpm_widthu)-1];
    reg [lpm_width-1:0] taken = 0;
    reg [lpm_widthu:0] head = 0, head1 = 0, head2 = 0, tail = 0;
    wire [lpm_widthu:0] count = head - tail;
    wire reads = rdreq && !empty;
    wire writes = wrreq && (!full || allow_rwcycle_when_full == "ON" && reads);
    wire [lpm_width-1:0] oldest = words[tail[lpm_widthu-1:0]];

    always @(posedge clock) if (writes) words[head[lpm_widthu-1:0]] <= data;
    always @(posedge clock or posedge aclr)
        if (aclr) begin
            head <= 0; head1 <= 0; head2 <= 0; tail <= 0; taken <= 0;
        end else if (sclr) begin
            head <= 0; head1 <= 0; head2 <= 0; tail <= 0;
        end else begin
            if (writes) head <= head + 1'b1;
            if (reads) tail <= tail + 1'b1;
            if (reads) taken <= oldest;
            head1 <= head;
            head2 <= head1;
        end
    assign q = AHEAD && !empty ? oldest : taken;
    assign empty = tail == (LATE == 2 ? head2 : LATE == 1 ? head1 : head);
    assign full = count == lpm_numwords;
    assign usedw = count[lpm_widthu-1:0];
    assign almost_full = count >= almost_full_value;
    assign almost_empty = count < almost_empty_value;
    assign eccstatus = 0;
endmodule
