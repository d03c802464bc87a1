# @STAMP@. @NAME@ as a Platform Designer component.
#
# Connect `registers` to the lightweight HPS-to-FPGA bridge at offset 0, `irq` to f2h_irq0 as number
# 0, and `board_clock` to the 50 MHz clock. Export `pins`; @NAME@.qsf says where each goes.
# The component makes its own bus clock, and Platform Designer adds the clock crossing.
package require -exact qsys 16.1

set_module_property NAME @NAME@
set_module_property DISPLAY_NAME @NAME@
set_module_property VERSION 1.0

add_fileset synthesis QUARTUS_SYNTH "" ""
set_fileset_property synthesis TOP_LEVEL @TOP@
@FILES@
add_interface board_clock clock end
set_interface_property board_clock clockRate @BOARD_HZ@
add_interface_port board_clock board_clk clk Input 1

add_interface bus_clock clock start
set_interface_property bus_clock clockRate @HZ@
set_interface_property bus_clock clockRateKnown true
add_interface_port bus_clock bus_clk clk Output 1

add_interface bus_reset reset start
set_interface_property bus_reset associatedClock bus_clock
set_interface_property bus_reset associatedResetSinks none
add_interface_port bus_reset bus_reset reset Output 1

add_interface registers avalon end
set_interface_property registers associatedClock bus_clock
set_interface_property registers associatedReset bus_reset
set_interface_property registers addressUnits WORDS
set_interface_property registers readLatency 0
set_interface_property registers readWaitTime @READ_WAIT@
set_interface_property registers writeWaitTime 0

if {@HAS_IRQ@} {
    add_interface irq interrupt end
    set_interface_property irq associatedAddressablePoint registers
    set_interface_property irq associatedClock bus_clock
    set_interface_property irq associatedReset bus_reset
}

add_interface pins conduit end

@PORTS@
