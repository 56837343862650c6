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

# A driver whose link line names the choice library and SUNDIALS' libraries, but none of KLU's.
if(TARGET SUNDIALS::core_shared AND TARGET SUNDIALS::sunlinsolklu AND TARGET SUNDIALS::cvode)
  add_executable(released_link_line ../command/heat.c)
  add_dependencies(released_link_line suntimer_choice)
  target_include_directories(released_link_line PRIVATE
                             "$<TARGET_PROPERTY:suntimer_choice,INTERFACE_INCLUDE_DIRECTORIES>")
  target_link_libraries(released_link_line PRIVATE "$<TARGET_FILE:suntimer_choice>" m)
  foreach(name cvode sunlinsolklu sunlinsollapackdense sunlinsollapackband nvecserial core)
    if(TARGET SUNDIALS::${name}_shared)
      target_link_libraries(released_link_line PRIVATE "$<TARGET_FILE:SUNDIALS::${name}_shared>")
    endif()
  endforeach()
  add_test(NAME released-link-line COMMAND released_link_line)
endif()
