find_package(CLI11 REQUIRED)
pkg_check_modules(WHOWINS_EDIT REQUIRED IMPORTED_TARGET libedit)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(whowins_commands OBJECT ${sources})
target_include_directories(whowins_commands PUBLIC ..)
target_compile_definitions(whowins_commands PUBLIC WHOWINS_VERSION="${PROJECT_VERSION}")
target_link_libraries(whowins_commands PUBLIC whowins fmt::fmt PRIVATE CLI11::CLI11 PkgConfig::WHOWINS_EDIT)

add_executable(whowins_cli main.cpp)
target_link_libraries(whowins_cli PRIVATE whowins_commands)
set_target_properties(whowins_cli PROPERTIES OUTPUT_NAME whowins RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# The man page and the completions are written from the same descriptions as --help.
add_executable(whowins_describe describe/main.cpp describe/man_page.cpp describe/completions.cpp)
target_link_libraries(whowins_describe PRIVATE whowins_commands)
set(described "${PROJECT_BINARY_DIR}/whowins")
add_custom_command(OUTPUT "${described}.1" "${described}.bash" "${described}.zsh"
  COMMAND whowins_describe "${described}" DEPENDS whowins_describe)
add_custom_target(whowins_descriptions ALL DEPENDS "${described}.1")
