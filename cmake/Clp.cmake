# Defines the target whowins_clp. Loading Clp's shared libraries would slow the start of every command, so
# its archives take their place where the system has both.
pkg_check_modules(CLP REQUIRED clp)
find_library(CLP_ARCHIVE libClp.a HINTS ${CLP_LIBDIR})
find_library(COIN_UTILS_ARCHIVE libCoinUtils.a HINTS ${CLP_LIBDIR})

set(clp_libraries ${CLP_LINK_LIBRARIES})
if(CLP_ARCHIVE AND COIN_UTILS_ARCHIVE)
  set(clp_libraries ${CLP_STATIC_LDFLAGS})
  list(REMOVE_ITEM clp_libraries -lClpSolver -lClp -lCoinUtils)
  list(PREPEND clp_libraries "${CLP_ARCHIVE}" "${COIN_UTILS_ARCHIVE}")
endif()

add_library(whowins_clp INTERFACE IMPORTED GLOBAL)
target_include_directories(whowins_clp INTERFACE ${CLP_INCLUDE_DIRS})
target_link_libraries(whowins_clp INTERFACE ${clp_libraries})
