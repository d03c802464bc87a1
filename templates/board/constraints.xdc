# @STAMP@. Pins and clock of @NAME@ on the @BOARD@.
set_property CONFIG_VOLTAGE 3.3 [current_design]
set_property CFGBVS VCCO [current_design]
create_clock -name board_clk -period @PERIOD_NS@ [get_ports board_clk]

@PINS@
