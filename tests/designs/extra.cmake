# What the built-in designs need beyond the common rules.

# Hardware in C stores into bit-fields, and dropping the high bits is what a register does. GCC
# cannot be told so by a cast, so tests that compile designs or their parts go without -Wconversion.
get_directory_property(hardware_targets BUILDSYSTEM_TARGETS)
list(FILTER hardware_targets INCLUDE REGEX "^(designs|library)_")
foreach(target IN LISTS hardware_targets)
  target_compile_options(${target} PRIVATE -Wno-conversion)
endforeach()

# Defines a design's PORCH_ROM arrays for its native tests, test_NAME.c and test_NAME_*.c.
function(link_design_roms design folder)
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${folder}/*)
  set(roms ${CMAKE_CURRENT_BINARY_DIR}/roms_${design}.c)
  add_custom_command(OUTPUT ${roms} DEPENDS porch ${inputs} VERBATIM
      COMMAND ${CMAKE_COMMAND} -E rm -f ${roms}
      COMMAND ${CMAKE_COMMAND} -E env ${PORCH_TEST_ENVIRONMENT}
          $<TARGET_FILE:porch> convert ${design} -o ${roms})
  add_library(roms_${design} STATIC EXCLUDE_FROM_ALL ${roms})
  list(FILTER hardware_targets INCLUDE REGEX "^designs_${design}(_|$)")
  foreach(target IN LISTS hardware_targets)
    target_link_libraries(${target} PRIVATE roms_${design})
  endforeach()
endfunction()

file(GLOB design_folders CONFIGURE_DEPENDS LIST_DIRECTORIES true ${CMAKE_SOURCE_DIR}/designs/*)
foreach(folder IN LISTS design_folders)
  cmake_path(GET folder FILENAME design)
  link_design_roms(${design} ${folder})
  if(IS_DIRECTORY ${folder}/tests)
    add_test(NAME scripts_${design} COMMAND porch test ${design})
    set_tests_properties(scripts_${design} PROPERTIES
        TIMEOUT 600 ENVIRONMENT "${PORCH_TEST_ENVIRONMENT}")
  endif()
endforeach()
