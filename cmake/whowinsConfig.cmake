include("${CMAKE_CURRENT_LIST_DIR}/whowinsDependencies.cmake")
whowins_report_missing()
include("${CMAKE_CURRENT_LIST_DIR}/whowinsTargets.cmake")
