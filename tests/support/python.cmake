# suntimer_add_python_test(name file [LABELS label...] [ENVIRONMENT NAME=value...])
#
# Registers a unittest file of the current folder. It can `import support`, and finds the command
# in TEST_COMMAND and the build folder in TEST_BUILD.

find_package(Python3 3.8 REQUIRED COMPONENTS Interpreter)

function(suntimer_add_python_test name file)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "LABELS;ENVIRONMENT")
  get_filename_component(module "${file}" NAME_WE)
  add_test(NAME ${name} COMMAND "${Python3_EXECUTABLE}" -B -m unittest ${module}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set(environment "PYTHONPATH=${CMAKE_CURRENT_FUNCTION_LIST_DIR}" "TEST_BUILD=${PROJECT_BINARY_DIR}"
                  "TEST_COMMAND=$<TARGET_FILE:suntimer>" ${arg_ENVIRONMENT})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" LABELS "${arg_LABELS}")
endfunction()
