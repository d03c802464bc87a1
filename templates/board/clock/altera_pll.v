    altera_pll #(
        .reference_clock_frequency("@BOARD_MHZ@ MHz"),
        .fractional_vco_multiplier("true"),
        .operation_mode("direct"),
        .number_of_clocks(1),
        .output_clock_frequency0("@MHZ@ MHz")
    ) @OUTPUT@_pll (
        .refclk(board_clk),
        .rst(1'b0),
        .fbclk(1'b0),
        .outclk(@OUTPUT@),
        .locked(@LOCKED@)
    );
