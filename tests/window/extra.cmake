# What needs no window is linked into its test.
set(window ${CMAKE_SOURCE_DIR}/src/window)
target_sources(window_controls PRIVATE ${window}/controls.c ${window}/keymap.c ${window}/pads.c)
target_link_libraries(window_controls PRIVATE PkgConfig::SDL)
target_sources(window_sound PRIVATE ${window}/sound_queue.c)
