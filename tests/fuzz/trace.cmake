# The reader of statement traces.
if(TARGET suntimer_command)
  suntimer_add_fuzzer(trace LIBRARIES suntimer_command)
endif()
