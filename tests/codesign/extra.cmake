# The driver's parts, and the example's program on the Linux back end.
set(driver ${CMAKE_SOURCE_DIR}/driver)
add_library(driver_parts STATIC ${driver}/highscore.c ${driver}/uio.c ${driver}/virtual.c)
target_include_directories(driver_parts PUBLIC ${driver})
add_executable(bouncer_linux ${CMAKE_SOURCE_DIR}/examples/bouncer/main.c ${driver}/linux.c)
target_link_libraries(bouncer_linux PRIVATE driver_parts)
target_link_libraries(codesign_driver PRIVATE driver_parts)
target_compile_definitions(codesign_driver PRIVATE BOUNCER_LINUX="$<TARGET_FILE:bouncer_linux>")
add_dependencies(codesign_driver bouncer_linux)
