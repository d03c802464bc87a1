# @STAMP@. The clock of @NAME@ on the @BOARD@.
create_clock -name board_clk -period @PERIOD_NS@ [get_ports board_clk]
derive_pll_clocks
derive_clock_uncertainty
