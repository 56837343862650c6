set(choice "${PROJECT_SOURCE_DIR}/integrators/choice")
suntimer_add_fuzzer(choice "${choice}/names.c" "${choice}/spec.c" "${choice}/words.c")
