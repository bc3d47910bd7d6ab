find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/module/module\\.cpp$")
add_executable(whowins_tests ${sources})
target_include_directories(whowins_tests PRIVATE . "${PROJECT_SOURCE_DIR}/src")
target_compile_definitions(whowins_tests PRIVATE WHOWINS_ROOT="${PROJECT_SOURCE_DIR}")
# The time goes in the library, so optimising the tests would only slow the build.
target_compile_options(whowins_tests PRIVATE -O0)
target_link_libraries(whowins_tests PRIVATE whowins last_marble fmt::fmt whowins_fuzz_targets PkgConfig::WHOWINS_HIGHWAY
  GTest::gmock GTest::gtest_main)
gtest_discover_tests(whowins_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)

add_library(whowins_module MODULE module/module.cpp)
target_link_libraries(whowins_module PRIVATE whowins)
# Python can load neither a sanitizer's runtime so late, nor code for another processor.
if(NOT WHOWINS_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME module COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/module/load.py" $<TARGET_FILE:whowins_module>)
endif()

# Each Python test is given the program to run.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS *_test.py check_docs.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME ${name} COMMAND Python3::Interpreter "${script}" $<TARGET_FILE:whowins_cli>
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()
if(WHOWINS_SANITIZE)
  set_tests_properties(limits_test report_test PROPERTIES ENVIRONMENT WHOWINS_SANITIZED=1)
endif()
