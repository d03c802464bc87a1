    assign @OUTPUT@ = board_clk;
    assign @LOCKED@ = 1'b1;
