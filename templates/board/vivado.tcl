# @STAMP@. Makes @NAME@.bit for the @BOARD@:
#   vivado -mode batch -source build.tcl
cd [file dirname [file normalize [info script]]]
create_project -in_memory -part @PART@
add_files [list@SOURCES@@DATA@]
add_files -fileset constrs_1 [list@CONSTRAINTS@]
set_property include_dirs [list .@INCLUDES@] [current_fileset]
set_property verilog_define [list@DEFINES@] [current_fileset]
foreach core [get_ips -quiet] {
    synth_ip $core
}

synth_design -top @TOP@ -part @PART@
opt_design
place_design
route_design
report_utilization -file utilization.txt
report_timing_summary -file timing.txt
write_bitstream -force @NAME@.bit
