# Centipede's rules are ordinary C, and its hardware is compiled natively beside them.
set(software ${CMAKE_SOURCE_DIR}/designs/centipede/software)
add_library(centipede_software STATIC ${software}/game.c ${software}/crawl.c ${software}/pests.c
    ${software}/shapes.c ${software}/view.c ${software}/peripheral.c ${software}/main.c)
target_include_directories(centipede_software PRIVATE ${CMAKE_SOURCE_DIR}/driver)
target_link_libraries(centipede_helpers PUBLIC centipede_software roms_centipede)
target_compile_options(centipede_hardware PRIVATE -Wno-conversion)
