include("${CMAKE_CURRENT_LIST_DIR}/whowinsDependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/whowinsTargets.cmake")
