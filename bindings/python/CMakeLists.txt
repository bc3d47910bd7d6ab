# The Python package. pip configures this through pyproject.toml, which turns the program off.
set(WHOWINS_PYTHON_LIBRARY "" CACHE FILEPATH "A libwhowins.a of these sources, to link in place of building one")

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

# `python -m whowins` is the program itself, with its `main` under another name.
file(GLOB program CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/cli/*.cpp")
add_library(whowins_python_program OBJECT ${program})
set_target_properties(whowins_python_program PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(whowins_python_program PRIVATE main=whowins_main)
target_compile_options(whowins_python_program PRIVATE -O1) # CLI11 takes twice as long to compile at -O3.
target_link_libraries(whowins_python_program PRIVATE CLI11::CLI11 PkgConfig::WHOWINS_EDIT)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS NB_DOMAIN whowins ${sources})
target_link_libraries(_core PRIVATE whowins_python_program)
target_link_options(_core PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>")
foreach(target _core whowins_python_program)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(${target} PRIVATE PkgConfig::WHOWINS_GMP fmt::fmt)
endforeach()
if(WHOWINS_PYTHON_LIBRARY)
  get_target_property(its_libraries whowins INTERFACE_LINK_LIBRARIES)
  target_link_libraries(_core PRIVATE "${WHOWINS_PYTHON_LIBRARY}" ${its_libraries})
else()
  target_link_libraries(_core PRIVATE whowins)
endif()

# The module holds the table of commands, from which the functions and their stubs are written.
set(functions "${CMAKE_CURRENT_BINARY_DIR}/_commands.py" "${CMAKE_CURRENT_BINARY_DIR}/_commands.pyi")
add_custom_command(OUTPUT ${functions}
  COMMAND Python::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/tools/write_commands.py" "$<TARGET_FILE:_core>" ${functions}
  DEPENDS _core tools/write_commands.py)
add_custom_target(whowins_python DEPENDS ${functions})

install(TARGETS _core DESTINATION whowins COMPONENT python)
install(FILES ${functions} DESTINATION whowins COMPONENT python)
