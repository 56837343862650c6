suntimer_add_fuzzer(choice "${PROJECT_SOURCE_DIR}/integrators/choice/parse.c")
