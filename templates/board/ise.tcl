# @STAMP@. Makes @TOP@.bit for the @BOARD@:
#   xtclsh build.tcl
cd [file dirname [file normalize [info script]]]
if {[file exists @NAME@.xise]} {
    project open @NAME@.xise
} else {
    project new @NAME@.xise
    project set family @FAMILY@
    project set device @DEVICE@
    project set package @PACKAGE@
    project set speed -@SPEED@
    foreach name [list@SOURCES@@DATA@@CONSTRAINTS@] {
        xfile add $name
    }
    project set top @TOP@
    project set "Verilog Include Directories" [join [list .@INCLUDES@] " | "] -process "Synthesize - XST"
    project set "Verilog Macros" [join [list@DEFINES@] " | "] -process "Synthesize - XST"
}
process run "Generate Programming File"
project close
