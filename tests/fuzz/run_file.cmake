if(TARGET suntimer_command)
  suntimer_add_fuzzer(run_file LIBRARIES suntimer_command)
endif()
