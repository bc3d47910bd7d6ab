# In a project of your own, call add_subdirectory(path/to/whowins) first.

add_library(last_marble STATIC last_marble.cpp)
target_include_directories(last_marble PUBLIC .)
target_link_libraries(last_marble PRIVATE whowins::whowins)

add_executable(winning_chance winning_chance.cpp)
target_link_libraries(winning_chance PRIVATE last_marble)

add_executable(solve_file solve_file.cpp)
target_link_libraries(solve_file PRIVATE whowins::whowins)
