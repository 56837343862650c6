# suntimer_embed(symbol file) compiles a file into the command as `const char symbol[]`, with a
# final NUL. Give the file's absolute path. The build runs this script again to do the work.

if(CMAKE_SCRIPT_MODE_FILE)
  file(READ "${INPUT}" bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1',\n" bytes "${bytes}")
  file(WRITE "${OUTPUT}" "const char ${SYMBOL}[] = {\n${bytes}0};\n")
  return()
endif()

function(suntimer_embed symbol file)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.c")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DSYMBOL=${symbol}" "-DINPUT=${file}" "-DOUTPUT=${output}" -P
            "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS "${file}" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  target_sources(suntimer_command PRIVATE "${output}")
endfunction()
