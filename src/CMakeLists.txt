include(../cmake/EmbedExamples.cmake)
whowins_embed_examples("${CMAKE_CURRENT_BINARY_DIR}/examples.inc")

add_library(whowins STATIC)
add_library(whowins::whowins ALIAS whowins)
target_compile_features(whowins PUBLIC cxx_std_20)
target_include_directories(whowins PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(whowins PUBLIC PkgConfig::WHOWINS_GMP PRIVATE fmt::fmt)

set(is_usual_release 0)
if(CMAKE_CXX_FLAGS_RELEASE MATCHES -O3)
  set(is_usual_release $<CONFIG:Release>)
endif()

# Units start to build in this order. The short ones come last, so that no core waits at the end. Those that are
# optimised most come first, since the linker keeps the first copy of a template.
foreach(name engine rules arithmetic hidden answers concepts files batch)
  add_library(whowins_${name} OBJECT)
  target_sources(whowins PRIVATE $<TARGET_OBJECTS:whowins_${name}>)
endforeach()

# whowins_unit(NAME LEVEL FOLDERS ... [LIBRARIES ...]): folders that are compiled together, with their subfolders
# that have no unit yet. Much of a build goes in templates that every file uses, so large units are quicker; and
# the rest in optimising, so a release build uses only the LEVEL that the unit's work repays.
function(whowins_unit name level)
  cmake_parse_arguments(PARSE_ARGV 2 unit "" "" "FOLDERS;LIBRARIES")
  list(TRANSFORM unit_FOLDERS APPEND "/*.cpp")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${unit_FOLDERS})
  list(REMOVE_ITEM sources ${claimed_sources} "")
  set(claimed_sources ${claimed_sources} ${sources} PARENT_SCOPE)
  set(target whowins_${name})
  target_sources(${target} PRIVATE ${sources})
  # So that a shared module can hold the library. Nothing may replace its functions, so they are still inlined.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  target_compile_options(${target} PRIVATE $<${is_usual_release}:${level}>)
  # Processors without SSE4 are too rare to repay one more copy of each kernel.
  target_compile_definitions(${target} PRIVATE HWY_DISABLED_TARGETS=HWY_SSSE3)
  target_include_directories(${target} PRIVATE . "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(${target} PRIVATE PkgConfig::WHOWINS_GMP fmt::fmt ${unit_LIBRARIES})
  target_link_libraries(whowins PRIVATE ${unit_LIBRARIES})
endfunction()

whowins_unit(batch -O2 FOLDERS rules/batch LIBRARIES PkgConfig::WHOWINS_HIGHWAY)
whowins_unit(files -O1 FOLDERS formats document
  LIBRARIES PkgConfig::WHOWINS_ZIP PkgConfig::WHOWINS_XML $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
whowins_unit(rules -O2 FOLDERS base model rules engine/saved engine/spill
  LIBRARIES TBB::tbb Iconv::Iconv PkgConfig::WHOWINS_UTF8PROC)
whowins_unit(engine -O3 FOLDERS engine
  LIBRARIES PkgConfig::WHOWINS_HIGHWAY PkgConfig::WHOWINS_SORTER PkgConfig::WHOWINS_ZSTD)
whowins_unit(arithmetic -O2 FOLDERS numbers lp families/heaps families/casino
  LIBRARIES PkgConfig::WHOWINS_HIGHWAY whowins::clp)
whowins_unit(hidden -O2 FOLDERS families/secrets families/together families/tree LIBRARIES PkgConfig::WHOWINS_HIGHWAY)
whowins_unit(concepts -O1 FOLDERS families/matrix families/coalitions families/combinatorial check)
whowins_unit(answers -O1 FOLDERS families play grade api commands)
# By default, g++ runs out of room for inlining in so large a unit before it reaches some inner loops.
target_compile_options(whowins_engine PRIVATE
  $<$<AND:${is_usual_release},$<CXX_COMPILER_ID:GNU>>:--param=inline-unit-growth=100>)
target_include_directories(whowins_answers PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(whowins_answers PRIVATE WHOWINS_VERSION="${PROJECT_VERSION}")

# Highway has each of these include itself, once for each instruction set.
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *kernel.cpp *kernels.cpp lp/dense_simplex.cpp)
set_source_files_properties(${kernels} PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<${is_usual_release}:-O3>)

if(WHOWINS_PROGRAM)
  add_subdirectory(cli)
endif()
