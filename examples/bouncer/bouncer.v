// A ball on a 640x480 screen, as a 16-bit Avalon-MM peripheral.
//
//   offset 0  X       the ball's centre
//   offset 2  Y
//   offset 4  COLOUR  0xRGB
//   offset 6  FRAMES  read: frames so far. Write: clears the interrupt
module bouncer (
    input  wire        clk,
    input  wire        reset,
    input  wire        chipselect,
    input  wire        write,
    input  wire        read,
    input  wire [ 1:0] address,
    input  wire [15:0] writedata,
    output reg  [15:0] readdata,
    output reg         irq,
    output reg         vga_hs,
    output reg         vga_vs,
    output reg  [ 3:0] vga_r,
    output reg  [ 3:0] vga_g,
    output reg  [ 3:0] vga_b
);
    localparam RADIUS = 24;

    reg [9:0] x = 0, y = 0;
    reg [9:0] ball_x = 0, ball_y = 0;
    reg [11:0] colour = 0;
    reg [15:0] frames = 0;

    always @(posedge clk) begin
        x <= x == 799 ? 10'd0 : x + 10'd1;
        if (x == 799) y <= y == 524 ? 10'd0 : y + 10'd1;

        if (chipselect && write)
            case (address)
                0: ball_x <= writedata[9:0];
                1: ball_y <= writedata[9:0];
                2: colour <= writedata[11:0];
                3: irq <= 0;
            endcase
        if (chipselect && read) readdata <= address == 3 ? frames : 16'd0;

        // The program runs as vertical blanking begins, so its writes tear nothing.
        if (x == 799 && y == 479) begin
            irq <= 1;
            frames <= frames + 16'd1;
        end
        if (reset) irq <= 0;
    end

    wire [9:0] dx = x > ball_x ? x - ball_x : ball_x - x;
    wire [9:0] dy = y > ball_y ? y - ball_y : ball_y - y;
    wire on_ball = dx < RADIUS && dy < RADIUS && dx[4:0] * dx[4:0] + dy[4:0] * dy[4:0] < RADIUS * RADIUS;

    always @(posedge clk) begin
        vga_hs <= !(x >= 656 && x < 752);
        vga_vs <= !(y >= 490 && y < 492);
        {vga_r, vga_g, vga_b} <= x >= 640 || y >= 480 ? 12'h000 : on_ball ? colour : 12'h124;
    end
endmodule
