# Each <name>.cmake here declares one fuzz target, through suntimer_add_fuzzer.
file(GLOB fuzzers CONFIGURE_DEPENDS *.cmake)
foreach(fuzzer IN LISTS fuzzers)
  include("${fuzzer}")
endforeach()
