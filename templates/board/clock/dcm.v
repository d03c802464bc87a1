    // @BOARD_MHZ@ MHz * @MULTIPLY@ / @DIVIDE@ = @MHZ@ MHz
    wire @OUTPUT@_raw;
    @PRIMITIVE@ #(
        .CLKIN_PERIOD(@PERIOD_NS@),
        .CLKFX_MULTIPLY(@MULTIPLY@),
        .CLKFX_DIVIDE(@DIVIDE@),
        .CLK_FEEDBACK("NONE")
    ) @OUTPUT@_pll (
        .CLKIN(board_clk),
        .CLKFX(@OUTPUT@_raw),
        .LOCKED(@LOCKED@),
        .RST(1'b0)
    );
    BUFG @OUTPUT@_buffer (.I(@OUTPUT@_raw), .O(@OUTPUT@));
