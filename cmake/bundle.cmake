# Builds the `release` variant of SUNDIALS now, imports its targets, and installs it with ours.

set(SUNTIMER_SUNDIALS_VERSION "$ENV{SUNDIALS_VERSION}" CACHE STRING "The release to download")
set(SUNTIMER_SUNDIALS_SOURCE "$ENV{SUNDIALS_SOURCE}" CACHE STRING "A release's folder or archive")
set(SUNTIMER_INSTRUMENTATION "$ENV{INSTRUMENTATION}" CACHE STRING "OFF builds the timer's stubs")
set(SUNTIMER_CMAKE_ARGS "$ENV{CMAKE_ARGS}" CACHE STRING "More arguments for SUNDIALS' build")
set(SUNTIMER_VARIANTS "${PROJECT_BINARY_DIR}/sundials" CACHE PATH "Where SUNDIALS is built")

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
execute_process(
  COMMAND "${CMAKE_COMMAND}" -E env "CC=${CMAKE_C_COMPILER}"
          "SUNDIALS_VERSION=${SUNTIMER_SUNDIALS_VERSION}"
          "SUNDIALS_SOURCE=${SUNTIMER_SUNDIALS_SOURCE}"
          "INSTRUMENTATION=${SUNTIMER_INSTRUMENTATION}" "CMAKE_ARGS=${SUNTIMER_CMAKE_ARGS}"
          "SUNTIMER_VARIANTS=${SUNTIMER_VARIANTS}"
          "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_LIST_DIR}/variant" release
  WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
  OUTPUT_VARIABLE SUNDIALS_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "SUNDIALS could not be built; the cause is above.")
endif()

set(SUNDIALS_DIR "${SUNDIALS_ROOT}/lib/cmake/sundials")
find_package(SUNDIALS REQUIRED)
# The project that includes this one links them too.
get_directory_property(imported IMPORTED_TARGETS)
list(FILTER imported INCLUDE REGEX "^SUNDIALS::")
set_target_properties(${imported} PROPERTIES IMPORTED_GLOBAL TRUE)

install(DIRECTORY "${SUNDIALS_ROOT}/" DESTINATION . USE_SOURCE_PERMISSIONS)
