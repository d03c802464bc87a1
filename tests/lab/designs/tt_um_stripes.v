// Scrolling stripes for Tiny Tapeout. The output registers need no reset. The offset does, and
// goes without if FORGETFUL is defined.
module tt_um_stripes (
    input wire [7:0] ui_in, uio_in,
    output wire [7:0] uo_out, uio_out, uio_oe,
    input wire ena, clk, rst_n
);
    reg [9:0] x, y;
    reg [5:0] offset = 0;
    reg hsync, vsync, lit;
    wire [9:0] shifted = x + offset;

    always @(posedge clk) begin
        x <= x == 799 ? 0 : x + 1;
        if (x == 799) y <= y == 524 ? 0 : y + 1;
        if (x == 799 && y == 480) offset <= offset + 1;
        hsync <= x < 656 || x >= 752;
        vsync <= y < 490 || y >= 492;
        lit <= x < 640 && y < 480 && shifted[5];
        if (!rst_n) begin
            x <= 0;
            y <= 0;
`ifndef FORGETFUL
            offset <= 0;
`endif
        end
    end

    assign uo_out = {hsync, 3'b0, vsync, {3{lit}}};
    assign uio_out = 0;
    assign uio_oe = 0;
endmodule
