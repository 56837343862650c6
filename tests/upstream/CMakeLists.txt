# Upstream's own examples on the instrumented libraries. Their source is beside each variant.
if(NOT SUNDIALS_FOUND OR CMAKE_CROSSCOMPILING)
  return()
endif()
include(../solvers/programs.cmake)

if(EXISTS "${SUNDIALS_ROOT}/../source/examples")
  find_path(KLU_HEADERS klu.h PATH_SUFFIXES suitesparse REQUIRED)
  set(preload "")
  if(TARGET suntimer_preload)
    set(preload "$<TARGET_FILE:suntimer_preload>")
  endif()
  solvers_python_test(upstream-examples test_examples.py PRISTINE LABELS solver full nosan
                      ENVIRONMENT "UPSTREAM_INSTRUMENTED=${SUNDIALS_ROOT}"
                                  "UPSTREAM_COMPILER=${CMAKE_C_COMPILER}"
                                  "UPSTREAM_KLU_HEADERS=${KLU_HEADERS}"
                                  "UPSTREAM_PRELOAD=${preload}")
endif()
