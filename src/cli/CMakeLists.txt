file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(whowins_cli ${sources})
target_include_directories(whowins_cli PRIVATE ..)
target_link_libraries(whowins_cli PRIVATE whowins fmt::fmt CLI11::CLI11 PkgConfig::WHOWINS_EDIT)
set_target_properties(whowins_cli PROPERTIES OUTPUT_NAME whowins RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# The program writes its own man page and completions.
set(described "${PROJECT_BINARY_DIR}/whowins")
add_custom_command(OUTPUT "${described}.1" "${described}.bash" "${described}.zsh"
  COMMAND whowins_cli --describe man > "${described}.1"
  COMMAND whowins_cli --describe bash > "${described}.bash"
  COMMAND whowins_cli --describe zsh > "${described}.zsh"
  DEPENDS whowins_cli)
add_custom_target(whowins_descriptions ALL DEPENDS "${described}.1")
