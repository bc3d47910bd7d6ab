file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(whowins_terminal OBJECT ${sources})
target_compile_options(whowins_terminal PRIVATE $<${is_usual_release}:-O1>)
target_include_directories(whowins_terminal PUBLIC ..)
target_link_libraries(whowins_terminal PUBLIC whowins fmt::fmt CLI11::CLI11 PkgConfig::WHOWINS_EDIT)

function(whowins_program target name source)
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE whowins_terminal ${ARGN})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endfunction()
whowins_program(whowins_cli whowins main.cpp)

# A separate program, so that whowins itself never loads MPI.
if(WHOWINS_MPI AND NOT WHOWINS_PYTHON AND NOT CMAKE_CROSSCOMPILING)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
  if(MPI_CXX_FOUND)
    whowins_program(whowins_mpi whowins-mpi mpi/main.cpp MPI::MPI_CXX)
  endif()
endif()

# The program writes its own man page and completions.
set(described "${PROJECT_BINARY_DIR}/whowins")
add_custom_command(OUTPUT "${described}.1" "${described}.bash" "${described}.zsh"
  COMMAND whowins_cli --describe man > "${described}.1"
  COMMAND whowins_cli --describe bash > "${described}.bash"
  COMMAND whowins_cli --describe zsh > "${described}.zsh"
  DEPENDS whowins_cli)
add_custom_target(whowins_descriptions ALL DEPENDS "${described}.1")
