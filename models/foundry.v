// The standard cells of SkyWater's sky130_fd_sc_hd and IHP's sg13g2, which Tiny Tapeout designs use.
// A name here lacks the drive strength: sky130_fd_sc_hd__inv stands for sky130_fd_sc_hd__inv_2 too.
// The importer adds the supply pins, which do nothing.

// Buffers, delays, inverters and constants.
(* also = "sky130_fd_sc_hd__bufbuf sky130_fd_sc_hd__clkbuf sky130_fd_sc_hd__dlygate4sd1 sky130_fd_sc_hd__dlygate4sd2 sky130_fd_sc_hd__dlygate4sd3 sky130_fd_sc_hd__dlymetal6s2s sky130_fd_sc_hd__dlymetal6s4s sky130_fd_sc_hd__dlymetal6s6s sky130_fd_sc_hd__clkdlybuf4s15 sky130_fd_sc_hd__clkdlybuf4s18 sky130_fd_sc_hd__clkdlybuf4s25 sky130_fd_sc_hd__clkdlybuf4s50 sg13g2_buf sg13g2_dlygate4sd1 sg13g2_dlygate4sd2 sg13g2_dlygate4sd3" *)
module sky130_fd_sc_hd__buf (output X, input A); assign X = A; endmodule
(* also = "sky130_fd_sc_hd__bufinv sky130_fd_sc_hd__clkinv sky130_fd_sc_hd__clkinvlp sg13g2_inv" *)
module sky130_fd_sc_hd__inv (output Y, input A); assign Y = !A; endmodule
module sky130_fd_sc_hd__conb (output HI, LO); assign {HI, LO} = 2'b10; endmodule
module sg13g2_tiehi (output L_HI); assign L_HI = 1'b1; endmodule
module sg13g2_tielo (output L_LO); assign L_LO = 1'b0; endmodule
(* also = "sg13g2_ebufn" *)
module sky130_fd_sc_hd__ebufn (output Z, input A, TE_B); assign Z = TE_B ? 1'bz : A; endmodule
(* also = "sg13g2_einvn" *)
module sky130_fd_sc_hd__einvn (output Z, input A, TE_B); assign Z = TE_B ? 1'bz : !A; endmodule
module sky130_fd_sc_hd__einvp (output Z, input A, TE); assign Z = TE ? !A : 1'bz; endmodule

// Gates. Each b in a name is an input that is inverted.
(* also = "sg13g2_and2" *)
module sky130_fd_sc_hd__and2 (output X, input A, B); assign X = A & B; endmodule
module sky130_fd_sc_hd__and2b (output X, input A_N, B); assign X = !A_N & B; endmodule
(* also = "sg13g2_and3" *)
module sky130_fd_sc_hd__and3 (output X, input A, B, C); assign X = A & B & C; endmodule
module sky130_fd_sc_hd__and3b (output X, input A_N, B, C); assign X = !A_N & B & C; endmodule
(* also = "sg13g2_and4" *)
module sky130_fd_sc_hd__and4 (output X, input A, B, C, D); assign X = A & B & C & D; endmodule
module sky130_fd_sc_hd__and4b (output X, input A_N, B, C, D); assign X = !A_N & B & C & D; endmodule
module sky130_fd_sc_hd__and4bb (output X, input A_N, B_N, C, D); assign X = !A_N & !B_N & C & D; endmodule
(* also = "sg13g2_nand2" *)
module sky130_fd_sc_hd__nand2 (output Y, input A, B); assign Y = !(A & B); endmodule
(* also = "sg13g2_nand2b" *)
module sky130_fd_sc_hd__nand2b (output Y, input A_N, B); assign Y = !(!A_N & B); endmodule
(* also = "sg13g2_nand3" *)
module sky130_fd_sc_hd__nand3 (output Y, input A, B, C); assign Y = !(A & B & C); endmodule
(* also = "sg13g2_nand3b" *)
module sky130_fd_sc_hd__nand3b (output Y, input A_N, B, C); assign Y = !(!A_N & B & C); endmodule
(* also = "sg13g2_nand4" *)
module sky130_fd_sc_hd__nand4 (output Y, input A, B, C, D); assign Y = !(A & B & C & D); endmodule
module sky130_fd_sc_hd__nand4b (output Y, input A_N, B, C, D); assign Y = !(!A_N & B & C & D); endmodule
module sky130_fd_sc_hd__nand4bb (output Y, input A_N, B_N, C, D); assign Y = !(!A_N & !B_N & C & D); endmodule
(* also = "sg13g2_or2" *)
module sky130_fd_sc_hd__or2 (output X, input A, B); assign X = A | B; endmodule
module sky130_fd_sc_hd__or2b (output X, input A, B_N); assign X = A | !B_N; endmodule
(* also = "sg13g2_or3" *)
module sky130_fd_sc_hd__or3 (output X, input A, B, C); assign X = A | B | C; endmodule
module sky130_fd_sc_hd__or3b (output X, input A, B, C_N); assign X = A | B | !C_N; endmodule
(* also = "sg13g2_or4" *)
module sky130_fd_sc_hd__or4 (output X, input A, B, C, D); assign X = A | B | C | D; endmodule
module sky130_fd_sc_hd__or4b (output X, input A, B, C, D_N); assign X = A | B | C | !D_N; endmodule
module sky130_fd_sc_hd__or4bb (output X, input A, B, C_N, D_N); assign X = A | B | !C_N | !D_N; endmodule
(* also = "sg13g2_nor2" *)
module sky130_fd_sc_hd__nor2 (output Y, input A, B); assign Y = !(A | B); endmodule
(* also = "sg13g2_nor2b" *)
module sky130_fd_sc_hd__nor2b (output Y, input A, B_N); assign Y = !(A | !B_N); endmodule
(* also = "sg13g2_nor3" *)
module sky130_fd_sc_hd__nor3 (output Y, input A, B, C); assign Y = !(A | B | C); endmodule
module sky130_fd_sc_hd__nor3b (output Y, input A, B, C_N); assign Y = !(A | B | !C_N); endmodule
(* also = "sg13g2_nor4" *)
module sky130_fd_sc_hd__nor4 (output Y, input A, B, C, D); assign Y = !(A | B | C | D); endmodule
module sky130_fd_sc_hd__nor4b (output Y, input A, B, C, D_N); assign Y = !(A | B | C | !D_N); endmodule
module sky130_fd_sc_hd__nor4bb (output Y, input A, B, C_N, D_N); assign Y = !(A | B | !C_N | !D_N); endmodule
(* also = "sg13g2_xor2" *)
module sky130_fd_sc_hd__xor2 (output X, input A, B); assign X = A ^ B; endmodule
(* also = "sg13g2_xnor2" *)
module sky130_fd_sc_hd__xnor2 (output Y, input A, B); assign Y = !(A ^ B); endmodule
module sky130_fd_sc_hd__xor3 (output X, input A, B, C); assign X = A ^ B ^ C; endmodule
module sky130_fd_sc_hd__xnor3 (output X, input A, B, C); assign X = !(A ^ B ^ C); endmodule
module sky130_fd_sc_hd__maj3 (output X, input A, B, C); assign X = A & B | A & C | B & C; endmodule
(* also = "sg13g2_mux2" *)
module sky130_fd_sc_hd__mux2 (output X, input A0, A1, S); assign X = S ? A1 : A0; endmodule
module sky130_fd_sc_hd__mux2i (output Y, input A0, A1, S); assign Y = !(S ? A1 : A0); endmodule
(* also = "sg13g2_mux4" *)
module sky130_fd_sc_hd__mux4 (output X, input A0, A1, A2, A3, S0, S1); assign X = S1 ? (S0 ? A3 : A2) : (S0 ? A1 : A0); endmodule
module sky130_fd_sc_hd__ha (output COUT, SUM, input A, B); assign {COUT, SUM} = A + B; endmodule
module sky130_fd_sc_hd__fa (output COUT, SUM, input A, B, CIN); assign {COUT, SUM} = A + B + CIN; endmodule

// An OR of ANDs and an AND of ORs, with a digit for the inputs of each group.
(* also = "sg13g2_a21o" *)
module sky130_fd_sc_hd__a21o (output X, input A1, A2, B1); assign X = A1 & A2 | B1; endmodule
(* also = "sg13g2_a21oi" *)
module sky130_fd_sc_hd__a21oi (output Y, input A1, A2, B1); assign Y = !(A1 & A2 | B1); endmodule
module sky130_fd_sc_hd__a21bo (output X, input A1, A2, B1_N); assign X = A1 & A2 | !B1_N; endmodule
module sky130_fd_sc_hd__a21boi (output Y, input A1, A2, B1_N); assign Y = !(A1 & A2 | !B1_N); endmodule
module sky130_fd_sc_hd__a22o (output X, input A1, A2, B1, B2); assign X = A1 & A2 | B1 & B2; endmodule
(* also = "sg13g2_a22oi" *)
module sky130_fd_sc_hd__a22oi (output Y, input A1, A2, B1, B2); assign Y = !(A1 & A2 | B1 & B2); endmodule
module sky130_fd_sc_hd__a2bb2o (output X, input A1_N, A2_N, B1, B2); assign X = !A1_N & !A2_N | B1 & B2; endmodule
module sky130_fd_sc_hd__a2bb2oi (output Y, input A1_N, A2_N, B1, B2); assign Y = !(!A1_N & !A2_N | B1 & B2); endmodule
module sky130_fd_sc_hd__a31o (output X, input A1, A2, A3, B1); assign X = A1 & A2 & A3 | B1; endmodule
module sky130_fd_sc_hd__a31oi (output Y, input A1, A2, A3, B1); assign Y = !(A1 & A2 & A3 | B1); endmodule
module sky130_fd_sc_hd__a32o (output X, input A1, A2, A3, B1, B2); assign X = A1 & A2 & A3 | B1 & B2; endmodule
module sky130_fd_sc_hd__a32oi (output Y, input A1, A2, A3, B1, B2); assign Y = !(A1 & A2 & A3 | B1 & B2); endmodule
module sky130_fd_sc_hd__a41o (output X, input A1, A2, A3, A4, B1); assign X = A1 & A2 & A3 & A4 | B1; endmodule
module sky130_fd_sc_hd__a41oi (output Y, input A1, A2, A3, A4, B1); assign Y = !(A1 & A2 & A3 & A4 | B1); endmodule
module sky130_fd_sc_hd__a211o (output X, input A1, A2, B1, C1); assign X = A1 & A2 | B1 | C1; endmodule
module sky130_fd_sc_hd__a211oi (output Y, input A1, A2, B1, C1); assign Y = !(A1 & A2 | B1 | C1); endmodule
module sky130_fd_sc_hd__a221o (output X, input A1, A2, B1, B2, C1); assign X = A1 & A2 | B1 & B2 | C1; endmodule
(* also = "sg13g2_a221oi" *)
module sky130_fd_sc_hd__a221oi (output Y, input A1, A2, B1, B2, C1); assign Y = !(A1 & A2 | B1 & B2 | C1); endmodule
module sky130_fd_sc_hd__a311o (output X, input A1, A2, A3, B1, C1); assign X = A1 & A2 & A3 | B1 | C1; endmodule
module sky130_fd_sc_hd__a311oi (output Y, input A1, A2, A3, B1, C1); assign Y = !(A1 & A2 & A3 | B1 | C1); endmodule
module sky130_fd_sc_hd__a2111o (output X, input A1, A2, B1, C1, D1); assign X = A1 & A2 | B1 | C1 | D1; endmodule
module sky130_fd_sc_hd__a2111oi (output Y, input A1, A2, B1, C1, D1); assign Y = !(A1 & A2 | B1 | C1 | D1); endmodule
module sky130_fd_sc_hd__o21a (output X, input A1, A2, B1); assign X = (A1 | A2) & B1; endmodule
(* also = "sg13g2_o21ai" *)
module sky130_fd_sc_hd__o21ai (output Y, input A1, A2, B1); assign Y = !((A1 | A2) & B1); endmodule
module sky130_fd_sc_hd__o21ba (output X, input A1, A2, B1_N); assign X = (A1 | A2) & !B1_N; endmodule
module sky130_fd_sc_hd__o21bai (output Y, input A1, A2, B1_N); assign Y = !((A1 | A2) & !B1_N); endmodule
module sky130_fd_sc_hd__o22a (output X, input A1, A2, B1, B2); assign X = (A1 | A2) & (B1 | B2); endmodule
module sky130_fd_sc_hd__o22ai (output Y, input A1, A2, B1, B2); assign Y = !((A1 | A2) & (B1 | B2)); endmodule
module sky130_fd_sc_hd__o2bb2a (output X, input A1_N, A2_N, B1, B2); assign X = (!A1_N | !A2_N) & (B1 | B2); endmodule
module sky130_fd_sc_hd__o2bb2ai (output Y, input A1_N, A2_N, B1, B2); assign Y = !((!A1_N | !A2_N) & (B1 | B2)); endmodule
module sky130_fd_sc_hd__o31a (output X, input A1, A2, A3, B1); assign X = (A1 | A2 | A3) & B1; endmodule
module sky130_fd_sc_hd__o31ai (output Y, input A1, A2, A3, B1); assign Y = !((A1 | A2 | A3) & B1); endmodule
module sky130_fd_sc_hd__o32a (output X, input A1, A2, A3, B1, B2); assign X = (A1 | A2 | A3) & (B1 | B2); endmodule
module sky130_fd_sc_hd__o32ai (output Y, input A1, A2, A3, B1, B2); assign Y = !((A1 | A2 | A3) & (B1 | B2)); endmodule
module sky130_fd_sc_hd__o41a (output X, input A1, A2, A3, A4, B1); assign X = (A1 | A2 | A3 | A4) & B1; endmodule
module sky130_fd_sc_hd__o41ai (output Y, input A1, A2, A3, A4, B1); assign Y = !((A1 | A2 | A3 | A4) & B1); endmodule
module sky130_fd_sc_hd__o211a (output X, input A1, A2, B1, C1); assign X = (A1 | A2) & B1 & C1; endmodule
module sky130_fd_sc_hd__o211ai (output Y, input A1, A2, B1, C1); assign Y = !((A1 | A2) & B1 & C1); endmodule
module sky130_fd_sc_hd__o221a (output X, input A1, A2, B1, B2, C1); assign X = (A1 | A2) & (B1 | B2) & C1; endmodule
module sky130_fd_sc_hd__o221ai (output Y, input A1, A2, B1, B2, C1); assign Y = !((A1 | A2) & (B1 | B2) & C1); endmodule
module sky130_fd_sc_hd__o311a (output X, input A1, A2, A3, B1, C1); assign X = (A1 | A2 | A3) & B1 & C1; endmodule
module sky130_fd_sc_hd__o311ai (output Y, input A1, A2, A3, B1, C1); assign Y = !((A1 | A2 | A3) & B1 & C1); endmodule
module sky130_fd_sc_hd__o2111a (output X, input A1, A2, B1, C1, D1); assign X = (A1 | A2) & B1 & C1 & D1; endmodule
module sky130_fd_sc_hd__o2111ai (output Y, input A1, A2, B1, C1, D1); assign Y = !((A1 | A2) & B1 & C1 & D1); endmodule

// Flip-flops.
module sky130_fd_sc_hd__dfxtp (output Q, input CLK, D);
    reg state = 0;
    always @(posedge CLK) state <= D;
    assign Q = state;
endmodule
module sky130_fd_sc_hd__dfxbp (output Q, Q_N, input CLK, D);
    reg state = 0;
    always @(posedge CLK) state <= D;
    assign Q = state, Q_N = !state;
endmodule
module sky130_fd_sc_hd__edfxtp (output Q, input CLK, D, DE);
    reg state = 0;
    always @(posedge CLK) if (DE) state <= D;
    assign Q = state;
endmodule
module sky130_fd_sc_hd__sdfxtp (output Q, input CLK, D, SCD, SCE);
    reg state = 0;
    always @(posedge CLK) state <= SCE ? SCD : D;
    assign Q = state;
endmodule
module sky130_fd_sc_hd__dfrtp (output Q, input CLK, D, RESET_B);
    reg state = 0;
    always @(posedge CLK or negedge RESET_B) if (!RESET_B) state <= 0; else state <= D;
    assign Q = state;
endmodule
module sky130_fd_sc_hd__dfrbp (output Q, Q_N, input CLK, D, RESET_B);
    reg state = 0;
    always @(posedge CLK or negedge RESET_B) if (!RESET_B) state <= 0; else state <= D;
    assign Q = state, Q_N = !state;
endmodule
module sky130_fd_sc_hd__dfrtn (output Q, input CLK_N, D, RESET_B);
    reg state = 0;
    always @(negedge CLK_N or negedge RESET_B) if (!RESET_B) state <= 0; else state <= D;
    assign Q = state;
endmodule
module sky130_fd_sc_hd__dfstp (output Q, input CLK, D, SET_B);
    reg state = 0;
    always @(posedge CLK or negedge SET_B) if (!SET_B) state <= 1; else state <= D;
    assign Q = state;
endmodule
module sg13g2_dfrbpq (output Q, input D, RESET_B, CLK);
    reg state = 0;
    always @(posedge CLK or negedge RESET_B) if (!RESET_B) state <= 0; else state <= D;
    assign Q = state;
endmodule
module sg13g2_dfrbp (output Q, Q_N, input D, RESET_B, CLK);
    reg state = 0;
    always @(posedge CLK or negedge RESET_B) if (!RESET_B) state <= 0; else state <= D;
    assign Q = state, Q_N = !state;
endmodule

// Latches.
(* also = "sg13g2_dlhq" *)
module sky130_fd_sc_hd__dlxtp (output Q, input D, GATE);
    reg state = 0;
    always @* if (GATE) state <= D;
    assign Q = state;
endmodule
module sky130_fd_sc_hd__dlxtn (output Q, input D, GATE_N);
    reg state = 0;
    always @* if (!GATE_N) state <= D;
    assign Q = state;
endmodule
module sky130_fd_sc_hd__dlrtp (output Q, input RESET_B, D, GATE);
    reg state = 0;
    always @* if (!RESET_B) state <= 0; else if (GATE) state <= D;
    assign Q = state;
endmodule
module sky130_fd_sc_hd__dlrtn (output Q, input RESET_B, D, GATE_N);
    reg state = 0;
    always @* if (!RESET_B) state <= 0; else if (!GATE_N) state <= D;
    assign Q = state;
endmodule
module sg13g2_dlhrq (output Q, input D, RESET_B, GATE);
    reg state = 0;
    always @* if (!RESET_B) state <= 0; else if (GATE) state <= D;
    assign Q = state;
endmodule
module sg13g2_dllrq (output Q, input D, RESET_B, GATE_N);
    reg state = 0;
    always @* if (!RESET_B) state <= 0; else if (!GATE_N) state <= D;
    assign Q = state;
endmodule

// Clock gates.
(* also = "sg13g2_lgcp" *)
module sky130_fd_sc_hd__dlclkp (output GCLK, input GATE, CLK);
    reg enabled = 0;
    always @* if (!CLK) enabled <= GATE;
    assign GCLK = CLK & enabled;
endmodule
module sky130_fd_sc_hd__sdlclkp (output GCLK, input SCE, GATE, CLK);
    reg enabled = 0;
    always @* if (!CLK) enabled <= GATE | SCE;
    assign GCLK = CLK & enabled;
endmodule
module sg13g2_slgcp (output GCLK, input GATE, SCE, CLK);
    reg enabled = 0;
    always @* if (!CLK) enabled <= GATE | SCE;
    assign GCLK = CLK & enabled;
endmodule
