    // @BOARD_MHZ@ MHz * @MULTIPLY_F@ / @DIVIDE@ / @OUTPUT_DIVIDE_F@ = @MHZ@ MHz
    wire @OUTPUT@_feedback, @OUTPUT@_raw;
    MMCME2_BASE #(
        .CLKIN1_PERIOD(@PERIOD_NS@),
        .CLKFBOUT_MULT_F(@MULTIPLY_F@),
        .DIVCLK_DIVIDE(@DIVIDE@),
        .CLKOUT0_DIVIDE_F(@OUTPUT_DIVIDE_F@)
    ) @OUTPUT@_pll (
        .CLKIN1(board_clk),
        .CLKFBIN(@OUTPUT@_feedback),
        .CLKFBOUT(@OUTPUT@_feedback),
        .CLKOUT0(@OUTPUT@_raw),
        .LOCKED(@LOCKED@),
        .PWRDWN(1'b0),
        .RST(1'b0)
    );
    BUFG @OUTPUT@_buffer (.I(@OUTPUT@_raw), .O(@OUTPUT@));
