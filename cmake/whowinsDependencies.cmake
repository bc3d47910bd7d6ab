# What the library links. Both the build and the installed package read this, and then report what is missing.
find_package(PkgConfig REQUIRED)

# Names every library that is missing at once, where REQUIRED would stop at the first.
function(whowins_report_missing)
  if(whowins_missing)
    list(JOIN whowins_missing "\n  " lines)
    message(FATAL_ERROR "whowins needs these libraries, with their headers:\n  ${lines}\n"
      "docs/installing.md says how to get them.")
  endif()
endfunction()

# Each takes the library's name in Debian last.
macro(whowins_find_package name debian)
  find_package(${name} QUIET)
  if(NOT ${name}_FOUND)
    list(APPEND whowins_missing "${name} (in Debian, ${debian})")
  endif()
endmacro()
macro(whowins_find_module target module debian)
  pkg_check_modules(WHOWINS_${target} QUIET IMPORTED_TARGET GLOBAL ${module})
  if(NOT WHOWINS_${target}_FOUND)
    list(APPEND whowins_missing "${module} (in Debian, ${debian})")
  endif()
endmacro()

set(whowins_missing "")
whowins_find_package(TBB libtbb-dev)
whowins_find_package(fmt libfmt-dev)
whowins_find_package(Iconv libc6-dev)
whowins_find_module(GMP gmpxx libgmp-dev)
whowins_find_module(HIGHWAY libhwy>=1.0.3 libhwy-dev)
whowins_find_module(SORTER libhwy-contrib libhwy-dev)
whowins_find_module(CLP clp coinor-libclp-dev)
whowins_find_module(COIN_UTILS coinutils coinor-libclp-dev)
whowins_find_module(UTF8PROC libutf8proc libutf8proc-dev)
whowins_find_module(ZIP libzip libzip-dev)
whowins_find_module(ZSTD libzstd libzstd-dev)
whowins_find_module(XML pugixml libpugixml-dev)
if(TARGET whowins::clp)
  return()
endif()

# Loading Clp's shared libraries would slow the start of every command, so a program gets its archives where the
# system has both. A shared module cannot hold those, as they are not position-independent.
find_library(WHOWINS_CLP_ARCHIVE libClp.a HINTS ${WHOWINS_CLP_LIBDIR})
find_library(WHOWINS_COIN_UTILS_ARCHIVE libCoinUtils.a HINTS ${WHOWINS_CLP_LIBDIR})
set(whowins_clp_shared ${WHOWINS_CLP_LINK_LIBRARIES} ${WHOWINS_COIN_UTILS_LINK_LIBRARIES})
set(whowins_clp_libraries ${whowins_clp_shared})
if(WHOWINS_CLP_ARCHIVE AND WHOWINS_COIN_UTILS_ARCHIVE)
  set(whowins_clp_libraries ${WHOWINS_CLP_STATIC_LDFLAGS})
  list(REMOVE_ITEM whowins_clp_libraries -lClpSolver -lClp -lCoinUtils)
  list(PREPEND whowins_clp_libraries "${WHOWINS_CLP_ARCHIVE}" "${WHOWINS_COIN_UTILS_ARCHIVE}")
endif()
add_library(whowins::clp INTERFACE IMPORTED GLOBAL)
target_include_directories(whowins::clp INTERFACE ${WHOWINS_CLP_INCLUDE_DIRS})
target_link_libraries(whowins::clp INTERFACE
  "$<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,${whowins_clp_libraries},${whowins_clp_shared}>")
