// @NAME@: a square that four buttons steer over a chequered floor, at 640x480.
`default_nettype none

module @NAME@ (
    input  wire       clk,  // 25.175 MHz: one clock is one pixel
    input  wire       reset,
    input  wire       up,
    input  wire       down,
    input  wire       left,
    input  wire       right,
    output reg        vga_hs = 1'b1,
    output reg        vga_vs = 1'b1,
    output wire [3:0] vga_r,
    output wire [3:0] vga_g,
    output wire [3:0] vga_b
);
    localparam [9:0] SIZE = 32, SPEED = 4;  // pixels, and pixels a frame
    localparam [9:0] X_MAX = 640 - SIZE, Y_MAX = 480 - SIZE;

    // The beam: 800 clocks a line and 525 lines a frame.
    reg [9:0] beam_x = 0, beam_y = 0;
    wire line_tick = beam_x == 799;
    wire frame_tick = line_tick && beam_y == 480;
    wire video_on = beam_x < 640 && beam_y < 480;

    always @(posedge clk)
        if (reset) begin
            beam_x <= 0;
            beam_y <= 0;
        end else if (line_tick) begin
            beam_x <= 0;
            beam_y <= beam_y == 524 ? 10'd0 : beam_y + 10'd1;
        end else begin
            beam_x <= beam_x + 10'd1;
        end

    // The square's top left corner moves once a frame, below the screen, so that nothing tears.
    reg [9:0] x = X_MAX / 2, y = Y_MAX / 2;

    always @(posedge clk)
        if (reset) begin
            x <= X_MAX / 2;
            y <= Y_MAX / 2;
        end else if (frame_tick) begin
            if (left && !right && x > 0) x <= x - SPEED;
            if (right && !left && x < X_MAX) x <= x + SPEED;
            if (up && !down && y > 0) y <= y - SPEED;
            if (down && !up && y < Y_MAX) y <= y + SPEED;
        end

    // Sync and colour go through registers together. A colour is 12'hRGB.
    wire on_square = beam_x >= x && beam_x < x + SIZE && beam_y >= y && beam_y < y + SIZE;
    reg [11:0] pixel = 0;
    assign {vga_r, vga_g, vga_b} = pixel;

    always @(posedge clk) begin
        vga_hs <= !(beam_x >= 656 && beam_x < 752);
        vga_vs <= !(beam_y >= 490 && beam_y < 492);
        if (!video_on) pixel <= 12'h000;
        else if (on_square) pixel <= 12'hF80;
        else if (beam_x[5] ^ beam_y[5]) pixel <= 12'h124;
        else pixel <= 12'h235;
    end
endmodule

`default_nettype wire
