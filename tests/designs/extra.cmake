# What the built-in designs need beyond the common rules.

# Hardware in C stores into bit-fields, and dropping the high bits is what a register does. GCC
# cannot be told so by a cast, so tests that compile designs or their parts go without -Wconversion.
get_directory_property(test_targets BUILDSYSTEM_TARGETS)
list(FILTER test_targets INCLUDE REGEX "^(designs|library)_")
foreach(target IN LISTS test_targets)
  target_compile_options(${target} PRIVATE -Wno-conversion)
endforeach()

file(GLOB design_folders CONFIGURE_DEPENDS LIST_DIRECTORIES true ${CMAKE_SOURCE_DIR}/designs/*)
foreach(folder IN LISTS design_folders)
  cmake_path(GET folder FILENAME design)
  if(IS_DIRECTORY ${folder}/tests)
    add_test(NAME scripts_${design} COMMAND porch test ${design})
    set_tests_properties(scripts_${design} PROPERTIES
        TIMEOUT 600 ENVIRONMENT "${PORCH_TEST_ENVIRONMENT}")
  endif()
endforeach()
