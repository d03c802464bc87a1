    // @BOARD_MHZ@ MHz * @MULTIPLY@ / @TOTAL_DIVIDE@ = @MHZ@ MHz
    wire [4:0] @OUTPUT@_raw;
    `define NO_CLEARBOX // Yosys declares altpll only with this
    altpll #(
        .intended_device_family("MAX 10"),
        .operation_mode("NORMAL"),
        .compensate_clock("CLK0"),
        .inclk0_input_frequency(@PERIOD_PS@),
        .clk0_multiply_by(@MULTIPLY@),
        .clk0_divide_by(@TOTAL_DIVIDE@),
        .width_clock(5)
    ) @OUTPUT@_pll (
        .inclk({1'b0, board_clk}),
        .clk(@OUTPUT@_raw),
        .locked(@LOCKED@)
    );
    assign @OUTPUT@ = @OUTPUT@_raw[0];
