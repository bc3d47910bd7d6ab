# What the library links. Both the build and the installed package read this.
find_package(PkgConfig REQUIRED)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
if(TARGET whowins::clp)
  return()
endif()

pkg_check_modules(WHOWINS_GMP REQUIRED IMPORTED_TARGET GLOBAL gmpxx)
pkg_check_modules(WHOWINS_HIGHWAY REQUIRED IMPORTED_TARGET GLOBAL libhwy)
pkg_check_modules(WHOWINS_UTF8PROC REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
pkg_check_modules(WHOWINS_WORKBOOK REQUIRED IMPORTED_TARGET GLOBAL libzip pugixml)

# Loading Clp's shared libraries would slow the start of every command, so a program gets its archives where the
# system has both. A shared module cannot hold those, as they are not position-independent.
pkg_check_modules(WHOWINS_CLP REQUIRED clp)
find_library(WHOWINS_CLP_ARCHIVE libClp.a HINTS ${WHOWINS_CLP_LIBDIR})
find_library(WHOWINS_COIN_UTILS_ARCHIVE libCoinUtils.a HINTS ${WHOWINS_CLP_LIBDIR})
set(whowins_clp_libraries ${WHOWINS_CLP_LINK_LIBRARIES})
if(WHOWINS_CLP_ARCHIVE AND WHOWINS_COIN_UTILS_ARCHIVE)
  set(whowins_clp_libraries ${WHOWINS_CLP_STATIC_LDFLAGS})
  list(REMOVE_ITEM whowins_clp_libraries -lClpSolver -lClp -lCoinUtils)
  list(PREPEND whowins_clp_libraries "${WHOWINS_CLP_ARCHIVE}" "${WHOWINS_COIN_UTILS_ARCHIVE}")
endif()
add_library(whowins::clp INTERFACE IMPORTED GLOBAL)
target_include_directories(whowins::clp INTERFACE ${WHOWINS_CLP_INCLUDE_DIRS})
target_link_libraries(whowins::clp INTERFACE
  "$<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,${whowins_clp_libraries},${WHOWINS_CLP_LINK_LIBRARIES}>")
