# The choice of linear solver by name.
if(CMAKE_CROSSCOMPILING)
  return()
endif()
add_compile_options(-Wno-unused-parameter) # of callbacks

add_executable(choice_parse parse_test.c "${PROJECT_SOURCE_DIR}/integrators/choice/parse.c")
target_link_libraries(choice_parse PRIVATE cmocka)
add_test(NAME choice-parse COMMAND choice_parse)

if(NOT SUNDIALS_FOUND)
  return()
endif()

# Each program links one package only.
foreach(package cvode cvodes ida idas arkode)
  if(NOT TARGET SUNDIALS::${package})
    continue()
  endif()
  string(REGEX REPLACE "s$" "" family ${package})
  add_executable(choice_${package} attach_test.c heat.c with_${family}.c)
  set_source_files_properties(attach_test.c PROPERTIES COMPILE_DEFINITIONS
                              "$<$<TARGET_EXISTS:SUNDIALS::sunlinsolklu>:WITH_KLU>")
  target_compile_definitions(choice_${package} PRIVATE PACKAGE_HEADER="${package}/${package}.h")
  target_link_libraries(choice_${package} PRIVATE suntimer::choice SUNDIALS::${package} cmocka m)
  add_test(NAME choice-${package} COMMAND choice_${package})
  set_tests_properties(choice-${package} PROPERTIES LABELS solver)
endforeach()
