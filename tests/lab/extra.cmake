# The test design is linted like any other C, for which it needs a compile command.
add_library(wires_design OBJECT ${CMAKE_CURRENT_LIST_DIR}/wires/wires.c)
target_compile_options(wires_design PRIVATE -Wno-conversion -Wno-sign-conversion)
