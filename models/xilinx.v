// Xilinx's clock managers and buffers, after the Spartan-3, Spartan-6 and 7 Series Libraries
// Guides. Not modelled: feedback and dynamic phase shift, reconfiguration, a second input clock,
// duty cycles.

(* also = "IBUF IBUFG OBUF BUF BUFGP BUFH BUFIO" *)
module BUFG (output O, input I);
    assign O = I;
endmodule

(* also = "IBUFGDS" *)
module IBUFDS (output O, input I, IB);
    assign O = I;
endmodule

module OBUFDS (output O, OB, input I);
    assign O = I;
    assign OB = !I;
endmodule

module OBUFT (output O, input I, T);
    assign O = T ? 1'bz : I;
endmodule

module IOBUF (output O, inout IO, input I, T);
    assign IO = T ? 1'bz : I;
    assign O = IO;
endmodule

// The enable changes only while the clock is low, so no pulse is cut short.
(* also = "BUFHCE" *)
module BUFGCE (output O, input CE, I);
    reg enabled = 0;
    always @* if (!I) enabled = CE;
    assign O = I && enabled;
endmodule

// The old clock is cut off while it is low, and the new one is let in when it is low too.
module BUFGMUX (output O, input I0, I1, S);
    reg first = 1, second = 0;
    always @(negedge I0) first <= !S && !second;
    always @(negedge I1) second <= S && !first;
    assign O = I0 && first || I1 && second;
endmodule

module ODDR #(parameter DDR_CLK_EDGE = "OPPOSITE_EDGE", SRTYPE = "SYNC", parameter [0:0] INIT = 0) (
    output Q, input C, input tri1 CE, input D1, D2, R, S
);
    reg early = INIT;
    always @(posedge C) if (R || S || CE) early <= !R && (S || D2);
    porch_ddr #(INIT, SRTYPE != "SYNC") ddr (
        Q, C, !C, CE, D1, DDR_CLK_EDGE == "SAME_EDGE" ? early : D2, R, S);
endmodule

module ODDR2 #(parameter DDR_ALIGNMENT = "NONE", SRTYPE = "SYNC", parameter [0:0] INIT = 0) (
    output Q, input C0, C1, input tri1 CE, input D0, D1, R, S
);
    reg early0 = INIT, early1 = INIT;
    always @(posedge C1) if (R || S || CE) early0 <= !R && (S || D0);
    always @(posedge C0) if (R || S || CE) early1 <= !R && (S || D1);
    porch_ddr #(INIT, SRTYPE != "SYNC") ddr (
        Q, C0, C1, CE, DDR_ALIGNMENT == "C1" ? early0 : D0, DDR_ALIGNMENT == "C0" ? early1 : D1, R, S);
endmodule

// The output is the exclusive or of a register on each clock, so either can set it with no glitch.
module porch_ddr #(parameter [0:0] INIT = 0, ASYNC = 0) (
    output q, input clock0, clock1, enable, d0, d1, reset, set
);
    reg a = INIT, b = 0;
    always @(posedge clock0) if (reset || set || enable) a <= (!reset && (set || d0)) ^ b;
    always @(posedge clock1) if (reset || set || enable) b <= (!reset && (set || d1)) ^ a;
    assign q = ASYNC && (reset || set) ? !reset : a ^ b;
endmodule

(* also = "DCM_SP DCM_BASE" *)
module DCM #(
    parameter real CLKDV_DIVIDE = 2.0,
    parameter CLKFX_DIVIDE = 1, CLKFX_MULTIPLY = 4, CLKIN_DIVIDE_BY_2 = "FALSE"
) (
    output CLK0, CLK180, CLK270, CLK2X, CLK2X180, CLK90, CLKDV, CLKFX, CLKFX180, LOCKED, PSDONE,
    output [7:0] STATUS,
    input CLKFB, CLKIN, DSSEN, PSCLK, PSEN, PSINCDEC, RST
);
    localparam IN = CLKIN_DIVIDE_BY_2 == "TRUE" || CLKIN_DIVIDE_BY_2 == "true" || CLKIN_DIVIDE_BY_2 == 1 ? 2 : 1;
    porch_pll_output #(1, IN) once (CLKIN, CLK0);
    porch_pll_output #(2, IN) twice (CLKIN, CLK2X);
    porch_pll_output #(2, IN * $rtoi(CLKDV_DIVIDE * 2.0)) divided (CLKIN, CLKDV);
    porch_pll_output #(CLKFX_MULTIPLY, IN * CLKFX_DIVIDE) synthesised (CLKIN, CLKFX);
    porch_pll_lock lock (RST, LOCKED);
    assign CLK90 = CLK0;
    assign {CLK180, CLK270, CLK2X180, CLKFX180} = {!CLK0, !CLK0, !CLK2X, !CLKFX};
    assign {PSDONE, STATUS} = 0;
endmodule

module DCM_CLKGEN #(parameter CLKFX_DIVIDE = 1, CLKFX_MULTIPLY = 4, CLKFXDV_DIVIDE = 2) (
    output CLKFX, CLKFX180, CLKFXDV, LOCKED, PROGDONE, output [2:1] STATUS,
    input CLKIN, FREEZEDCM, PROGCLK, PROGDATA, PROGEN, RST
);
    porch_pll_output #(CLKFX_MULTIPLY, CLKFX_DIVIDE) synthesised (CLKIN, CLKFX);
    porch_pll_output #(CLKFX_MULTIPLY, CLKFX_DIVIDE * CLKFXDV_DIVIDE) divided (CLKIN, CLKFXDV);
    porch_pll_lock lock (RST, LOCKED);
    assign CLKFX180 = !CLKFX;
    assign {PROGDONE, STATUS} = 0;
endmodule

// An MMCM has the two factors that end in _F, in eighths; a PLL has whole ones in their place.
(* also = "MMCME2_BASE MMCM_ADV MMCM_BASE PLLE2_ADV PLLE2_BASE PLL_BASE" *)
module MMCME2_ADV #(
    parameter real CLKFBOUT_MULT_F = 0.0, CLKOUT0_DIVIDE_F = 0.0,
    parameter CLKFBOUT_MULT = 5, DIVCLK_DIVIDE = 1, CLKOUT4_CASCADE = "FALSE",
    parameter CLKOUT0_DIVIDE = 1, CLKOUT1_DIVIDE = 1, CLKOUT2_DIVIDE = 1, CLKOUT3_DIVIDE = 1,
    parameter CLKOUT4_DIVIDE = 1, CLKOUT5_DIVIDE = 1, CLKOUT6_DIVIDE = 1,
    parameter real CLKOUT0_PHASE = 0.0, CLKOUT1_PHASE = 0.0, CLKOUT2_PHASE = 0.0, CLKOUT3_PHASE = 0.0,
    parameter real CLKOUT4_PHASE = 0.0, CLKOUT5_PHASE = 0.0, CLKOUT6_PHASE = 0.0
) (
    output CLKFBOUT, CLKFBOUTB, CLKFBSTOPPED, CLKINSTOPPED, DRDY, LOCKED, PSDONE, output [15:0] DO,
    output CLKOUT0, CLKOUT1, CLKOUT2, CLKOUT3, CLKOUT4, CLKOUT5, CLKOUT6,
    output CLKOUT0B, CLKOUT1B, CLKOUT2B, CLKOUT3B,
    input CLKFBIN, CLKIN, CLKIN1, CLKIN2, CLKINSEL, PWRDWN, RST,
    input [6:0] DADDR, input [15:0] DI, input DCLK, DEN, DWE, PSCLK, PSEN, PSINCDEC
);
    localparam M = CLKFBOUT_MULT_F > 0.0 ? $rtoi(CLKFBOUT_MULT_F * 8.0 + 0.5) : CLKFBOUT_MULT * 8;
    localparam O0 = CLKOUT0_DIVIDE_F > 0.0 ? $rtoi(CLKOUT0_DIVIDE_F * 8.0 + 0.5) : CLKOUT0_DIVIDE * 8;
    localparam D = DIVCLK_DIVIDE * 8;
    localparam O4 = CLKOUT4_DIVIDE * (CLKOUT4_CASCADE == "TRUE" ? CLKOUT6_DIVIDE : 1);
    wire in = CLKIN | CLKIN1; // the families differ in which of the two they have
    porch_pll_output #(1, DIVCLK_DIVIDE) feedback (in, CLKFBOUT);
    porch_pll_output #(M, DIVCLK_DIVIDE * O0, $rtoi(CLKOUT0_PHASE)) out0 (in, CLKOUT0);
    porch_pll_output #(M, D * CLKOUT1_DIVIDE, $rtoi(CLKOUT1_PHASE)) out1 (in, CLKOUT1);
    porch_pll_output #(M, D * CLKOUT2_DIVIDE, $rtoi(CLKOUT2_PHASE)) out2 (in, CLKOUT2);
    porch_pll_output #(M, D * CLKOUT3_DIVIDE, $rtoi(CLKOUT3_PHASE)) out3 (in, CLKOUT3);
    porch_pll_output #(M, D * O4, $rtoi(CLKOUT4_PHASE)) out4 (in, CLKOUT4);
    porch_pll_output #(M, D * CLKOUT5_DIVIDE, $rtoi(CLKOUT5_PHASE)) out5 (in, CLKOUT5);
    porch_pll_output #(M, D * CLKOUT6_DIVIDE, $rtoi(CLKOUT6_PHASE)) out6 (in, CLKOUT6);
    porch_pll_lock lock (RST || PWRDWN, LOCKED);
    assign {CLKOUT0B, CLKOUT1B, CLKOUT2B, CLKOUT3B} = {!CLKOUT0, !CLKOUT1, !CLKOUT2, !CLKOUT3};
    assign CLKFBOUTB = !CLKFBOUT;
    assign {CLKFBSTOPPED, CLKINSTOPPED, DRDY, PSDONE, DO} = 0;
endmodule
