include(../cmake/EmbedExamples.cmake)
whowins_embed_examples("${CMAKE_CURRENT_BINARY_DIR}/examples.inc")

add_library(whowins STATIC)
add_library(whowins::whowins ALIAS whowins)
target_compile_features(whowins PUBLIC cxx_std_20)
target_include_directories(whowins PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(whowins PUBLIC PkgConfig::WHOWINS_GMP PRIVATE fmt::fmt)

# One target for each folder, with those of its subfolders that have none yet. The arguments after its name
# are the libraries that it alone uses.
function(whowins_folder folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  list(REMOVE_ITEM sources ${claimed_sources} "")
  set(claimed_sources ${claimed_sources} ${sources} PARENT_SCOPE)
  string(REPLACE "/" "_" target "whowins_${folder}")
  add_library(${target} OBJECT ${sources})
  # So that a shared module can hold the library. Nothing may replace its functions, so they are still inlined.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  target_include_directories(${target} PRIVATE . "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(${target} PRIVATE PkgConfig::WHOWINS_GMP fmt::fmt ${ARGN})
  target_sources(whowins PRIVATE $<TARGET_OBJECTS:${target}>)
  target_link_libraries(whowins PRIVATE ${ARGN})
endfunction()

whowins_folder(base TBB::tbb Iconv::Iconv PkgConfig::WHOWINS_UTF8PROC)
whowins_folder(numbers)
whowins_folder(model)
whowins_folder(document $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
whowins_folder(rules/batch PkgConfig::WHOWINS_HIGHWAY)
whowins_folder(rules)
whowins_folder(engine/layers)
whowins_folder(engine/store PkgConfig::WHOWINS_SORTER)
whowins_folder(engine)
whowins_folder(lp PkgConfig::WHOWINS_HIGHWAY whowins::clp)
whowins_folder(formats/table)
whowins_folder(formats PkgConfig::WHOWINS_ZIP PkgConfig::WHOWINS_XML)
whowins_folder(check)
whowins_folder(families/turns)
whowins_folder(families/matrix)
whowins_folder(families/tree)
whowins_folder(families/heaps PkgConfig::WHOWINS_HIGHWAY)
whowins_folder(families/casino PkgConfig::WHOWINS_HIGHWAY)
whowins_folder(play)
whowins_folder(grade)
whowins_folder(api)
target_include_directories(whowins_api PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
whowins_folder(commands)
target_compile_definitions(whowins_commands PRIVATE WHOWINS_VERSION="${PROJECT_VERSION}")

# Highway has each of these include itself, once for each instruction set.
set_source_files_properties(rules/batch/kernels.cpp families/heaps/splitting/kernels.cpp lp/dense_simplex.cpp
  families/casino/dealer_kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(WHOWINS_PROGRAM)
  add_subdirectory(cli)
endif()
