cmake_minimum_required(VERSION 3.22)
project(whowins VERSION 1.0.0 DESCRIPTION "An exact game solver" LANGUAGES CXX)

option(WHOWINS_PROGRAM "Build the command line as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(WHOWINS_TESTS "Build the tests" OFF)
option(WHOWINS_FUZZ "Build the fuzzer; needs clang" OFF)
option(WHOWINS_WARNINGS_AS_ERRORS "Stop at any warning" OFF)
set(WHOWINS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Each folder is compiled as one unit, which takes half the time.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
include(GNUInstallDirs)

# Error bounds count each rounding, so no two operations may be fused. g++ 12 warns falsely about
# std::string (-Wrestrict) and std::optional (-Wmaybe-uninitialized).
add_compile_options(-Wall -Wextra -ffp-contract=off
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
if(CMAKE_UNITY_BUILD)
  add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>") # It takes included sources for headers.
endif()
if(WHOWINS_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()
if(WHOWINS_SANITIZE)
  add_compile_options(-fsanitize=${WHOWINS_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${WHOWINS_SANITIZE})
  # A sanitizer misses an index past the end that is still inside the allocation.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
if(WHOWINS_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(cmake/whowinsDependencies.cmake)
add_subdirectory(src)

if(WHOWINS_TESTS OR WHOWINS_FUZZ)
  add_subdirectory(fuzz)
endif()
if(WHOWINS_TESTS)
  enable_testing()
  add_subdirectory(examples/library)
  add_subdirectory(tests)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()
