# Two programs: the core that the page holds, and the command line for Node, through which the cases are run.
add_link_options(-O1 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB)
include_directories("${PROJECT_SOURCE_DIR}/src")
link_libraries(whowins headers)

# The page must stay small, so only the units in which long work is done are compiled for speed.
foreach(unit batch engine arithmetic)
  target_compile_options(whowins_${unit} PRIVATE -O2)
endforeach()
set_source_files_properties("${PROJECT_SOURCE_DIR}/src/families/secrets/iteration/pass_kernel.cpp"
  DIRECTORY "${PROJECT_SOURCE_DIR}/src" PROPERTIES COMPILE_OPTIONS -O2)

file(GLOB sources CONFIGURE_DEPENDS ../core/*.cpp)
add_executable(core ${sources})
set_target_properties(core PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/../core")
target_link_options(core PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString)

set(cli "${PROJECT_SOURCE_DIR}/src/cli")
add_executable(whowins_node EXCLUDE_FROM_ALL
  node.cpp "${cli}/arguments.cpp" "${cli}/keyboard.cpp" "${cli}/main.cpp" "${cli}/program.cpp"
  "${cli}/terminal.cpp")
target_link_options(whowins_node PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
