# A project of its own that uses whowins: installed, or fetched if WHOWINS_URL names a git repository.
cmake_minimum_required(VERSION 3.22)
project(whowins_examples LANGUAGES CXX)

if(WHOWINS_URL)
  include(FetchContent)
  FetchContent_Declare(whowins GIT_REPOSITORY "${WHOWINS_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(whowins)
elseif(NOT TARGET whowins::whowins)
  find_package(whowins 1.0 REQUIRED)
endif()

add_library(last_marble STATIC last_marble.cpp)
target_include_directories(last_marble PUBLIC .)
target_link_libraries(last_marble PRIVATE whowins::whowins)
add_executable(winning_chance winning_chance.cpp)
target_link_libraries(winning_chance PRIVATE last_marble)

enable_testing()
add_test(NAME example_winning_chance COMMAND winning_chance 1 2 0)
set_tests_properties(example_winning_chance PROPERTIES PASS_REGULAR_EXPRESSION "^0\\.333333333")

# A program, and what it must print.
function(example name output)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE whowins::whowins)
  add_test(NAME example_${name} COMMAND ${name})
  set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${output}")
endfunction()

example(solve_rules "^1 by take\\(2\\)")
example(solve_struct "Max wins")
example(solve_heaps "^win: take 5")
example(solve_matrix "^1/7 by 3/7 4/7")
example(solve_tree "^-1/13\\*x")
example(solve_casino "^stand: 2\n-1/19\\*x \\+ 9/19\\*y")
example(play_session "^Your move 1, take\\(1\\), threw the game away.*Max wins")
