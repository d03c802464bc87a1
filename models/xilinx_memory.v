// The insides of Xilinx's memory generators, after their product guides, PG058 and PG063. A core's
// description is turned into a module around one of these.

// A port's reset acts on its last register: with no output register, on the RAM's own.
module porch_block_memory #(
    parameter DEPTH = 16, FILE = "", FILL = 0,
    parameter WIDTH_A = 8, ADDRESS_A = 4, LANES_A = 1, MODE_A = 0, STAGES_A = 0, RESET_A = 0,
    parameter WIDTH_B = 8, ADDRESS_B = 4, LANES_B = 1, MODE_B = 0, STAGES_B = 0, RESET_B = 0,
    parameter HAS_REGCEA = 0, HAS_REGCEB = 0, RESET_FIRST_A = 0, RESET_FIRST_B = 0
) (
    input clka, rsta, regcea, input tri1 ena, input [LANES_A-1:0] wea, input [ADDRESS_A-1:0] addra,
    input [WIDTH_A-1:0] dina, output [WIDTH_A-1:0] douta,
    input clkb, rstb, regceb, input tri1 enb, input [LANES_B-1:0] web, input [ADDRESS_B-1:0] addrb,
    input [WIDTH_B-1:0] dinb, output [WIDTH_B-1:0] doutb,
    output rsta_busy, rstb_busy
);
    wire [WIDTH_A-1:0] a;
    wire [WIDTH_A-1:0] reset_a = RESET_A;
    wire [WIDTH_B-1:0] b;
    wire [WIDTH_B-1:0] reset_b = RESET_B;
    wire last_a = HAS_REGCEA ? regcea : ena, last_b = HAS_REGCEB ? regceb : enb;
    porch_ram #(WIDTH_A, DEPTH, FILE, FILL, WIDTH_A, ADDRESS_A, LANES_A, MODE_A,
                WIDTH_B, ADDRESS_B, LANES_B, MODE_B) ram (
        clka, ena, wea & {LANES_A{ena}}, addra, dina, STAGES_A == 0 && rsta && ena, reset_a, a,
        clkb, enb, web & {LANES_B{enb}}, addrb, dinb, STAGES_B == 0 && rstb && enb, reset_b, b);
    porch_pipeline #(WIDTH_A, STAGES_A, RESET_A) out_a (
        clka, ena, last_a, rsta && (RESET_FIRST_A || last_a), 1'b0, a, douta);
    porch_pipeline #(WIDTH_B, STAGES_B, RESET_B) out_b (
        clkb, enb, last_b, rstb && (RESET_FIRST_B || last_b), 1'b0, b, doutb);
    assign {rsta_busy, rstb_busy} = 0;
endmodule

// It reads with no clock. A simple dual-port RAM is a dual-port one that has no spo.
module porch_distributed_memory #(
    parameter WIDTH = 8, DEPTH = 16, ADDRESS = 4, FILE = "", FILL = 0,
    parameter INPUT_STAGES = 0, DPRA_STAGES = 0, OUTPUT_STAGES = 1, QUALIFY_WE = 0,
    parameter OWN_CLOCK = 0, COMMON_ENABLE = 0, RESET_FIRST = 0
) (
    input [ADDRESS-1:0] a, dpra, input [WIDTH-1:0] d, input clk, we, qdpo_clk,
    input qspo_rst, qdpo_rst, qspo_srst, qdpo_srst,
    input tri1 i_ce, input tri1 qspo_ce, input tri1 qdpo_ce,
    output [WIDTH-1:0] spo, dpo, qspo, qdpo
);
    reg [WIDTH-1:0] words [0:DEPTH-1];
    integer i;
    generate
        if (FILL != 0 || FILE != "") initial begin
            if (FILL != 0) for (i = 0; i < DEPTH; i = i + 1) words[i] = FILL;
            if (FILE != "") $readmemh(FILE, words);
        end
    endgenerate

    wire [ADDRESS-1:0] address, second;
    wire [WIDTH-1:0] data;
    wire write;
    wire dual_clock = OWN_CLOCK ? qdpo_clk : clk, dual_enable = COMMON_ENABLE ? qspo_ce : qdpo_ce;
    porch_pipeline #(ADDRESS, INPUT_STAGES) in_a (clk, 1'b1, i_ce, 1'b0, 1'b0, a, address);
    porch_pipeline #(WIDTH, INPUT_STAGES) in_d (clk, 1'b1, i_ce, 1'b0, 1'b0, d, data);
    porch_pipeline #(1, INPUT_STAGES) in_we (clk, 1'b1, i_ce || !QUALIFY_WE, 1'b0, 1'b0, we, write);
    porch_pipeline #(ADDRESS, DPRA_STAGES) in_dpra (dual_clock, 1'b1, dual_enable, 1'b0, 1'b0, dpra, second);
    always @(posedge clk) if (write && address < DEPTH) words[address] <= data;
    assign spo = address < DEPTH ? words[address] : {WIDTH{1'b0}};
    assign dpo = second < DEPTH ? words[second] : {WIDTH{1'b0}};
    porch_pipeline #(WIDTH, OUTPUT_STAGES) out_spo (
        clk, qspo_ce, qspo_ce, qspo_srst && (RESET_FIRST || qspo_ce), qspo_rst, spo, qspo);
    porch_pipeline #(WIDTH, OUTPUT_STAGES) out_dpo (
        dual_clock, dual_enable, dual_enable, qdpo_srst && (RESET_FIRST || dual_enable), qdpo_rst, dpo, qdpo);
endmodule
