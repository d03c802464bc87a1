# Every tests/FOLDER/test_NAME.c is a cmocka program, and a CTest test called FOLDER_NAME. The other
# .c files of its folder are its helpers. A folder's extra.cmake adds what these rules do not cover.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

if(PORCH_SANITIZE)
  target_sources(porch_core PRIVATE sanitized_intern.c)
  target_link_options(porch_core PUBLIC -Wl,--wrap=g_intern_string,-u,__wrap_g_intern_string)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${CMAKE_SOURCE_DIR} ${CMAKE_SOURCE_DIR}/include)
target_link_libraries(test_support PUBLIC porch_core PkgConfig::CMOCKA)
set(PORCH_TEST_ENVIRONMENT
    XDG_CACHE_HOME=${CMAKE_BINARY_DIR}/test-cache XDG_DATA_HOME=${CMAKE_BINARY_DIR}/test-data
    G_SLICE=always-malloc)

file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(program IN LISTS programs)
  string(REGEX REPLACE "(.*)/test_(.*)\\.c" "\\1_\\2" name ${program})
  cmake_path(GET program PARENT_PATH folder)
  add_executable(${name} ${program})
  # Beside porch, so that both find the same shared files.
  set_target_properties(${name} PROPERTIES
      OUTPUT_NAME test_${name} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

  file(GLOB helpers CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
  if(helpers AND NOT TARGET ${folder}_helpers)
    add_library(${folder}_helpers STATIC ${helpers})
    target_link_libraries(${folder}_helpers PUBLIC test_support)
  endif()
  target_link_libraries(${name} PRIVATE $<TARGET_NAME_IF_EXISTS:${folder}_helpers> test_support)

  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "${PORCH_TEST_ENVIRONMENT}")
endforeach()

# What porch compiles at run time is never built here, but scripts/lint needs a command for each.
file(GLOB_RECURSE run_time_sources CONFIGURE_DEPENDS ${CMAKE_SOURCE_DIR}/designs/*.c
     ${CMAKE_SOURCE_DIR}/driver/*.c ${CMAKE_SOURCE_DIR}/examples/*.c)
file(GLOB test_designs CONFIGURE_DEPENDS */*/*.c */*/*/*.c)
list(FILTER test_designs EXCLUDE REGEX "/aarch64/") # for another processor
add_library(linted_only OBJECT EXCLUDE_FROM_ALL ${run_time_sources} ${test_designs})
target_include_directories(linted_only PRIVATE ${CMAKE_SOURCE_DIR}/include ${CMAKE_SOURCE_DIR}/driver)
target_compile_options(linted_only PRIVATE -Wno-conversion -Wno-sign-conversion)

file(GLOB extras CONFIGURE_DEPENDS */extra.cmake)
foreach(extra IN LISTS extras)
  include(${extra})
endforeach()
