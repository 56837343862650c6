# What programs that were built with the first release rely on.
add_library(released_declarations OBJECT declarations.c)
target_link_libraries(released_declarations PRIVATE suntimer_timer)
set_target_properties(released_declarations PROPERTIES COMPILE_WARNING_AS_ERROR ON)

if(TARGET SUNDIALS::cvode)
  add_executable(released_program program.c)
  target_link_libraries(released_program PRIVATE SUNDIALS::cvode m)
  add_test(NAME released-program COMMAND released_program)
  set_tests_properties(released-program PROPERTIES LABELS solver)
endif()
