    // @BOARD_MHZ@ MHz * @MULTIPLY@ / @TOTAL_DIVIDE@ = @MHZ@ MHz
    SB_PLL40_PAD #(
        .FEEDBACK_PATH("SIMPLE"),
        .DIVR(4'b@DIVR@),
        .DIVF(7'b@DIVF@),
        .DIVQ(3'b@DIVQ@),
        .FILTER_RANGE(3'b@FILTER_RANGE@)
    ) @OUTPUT@_pll (
        .PACKAGEPIN(board_clk),
        .PLLOUTGLOBAL(@OUTPUT@),
        .LOCK(@LOCKED@),
        .RESETB(1'b1),
        .BYPASS(1'b0)
    );
