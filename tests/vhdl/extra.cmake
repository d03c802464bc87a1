# The bench of the Verilog tests, and the export's comparison with a simulator.
target_link_libraries(vhdl_helpers PUBLIC hdl_helpers export_helpers)
