#!/bin/bash
# What the stages share. Sourced from the top of the checkout.
set -eu

strict=-DCMAKE_COMPILE_WARNING_AS_ERROR=ON
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL CTEST_PARALLEL_LEVEL=$CMAKE_BUILD_PARALLEL_LEVEL

# build NAME CMAKE_ARGUMENT...: builds the project in build/ci/NAME, with warnings as errors.
# The variable `target` limits it to some, with spaces between them.
build() {
  cmake -S . -B "build/ci/$1" -G Ninja --log-level=WARNING $strict "${@:2}"
  local targets
  read -ra targets <<<"${target:-all}"
  cmake --build "build/ci/$1" --target "${targets[@]}" -- --quiet -k 0
}

# check NAME CTEST_ARGUMENT...: runs tests of that build, and fails if there are none.
check() {
  ctest --test-dir "build/ci/$1" --output-on-failure --no-tests=error --timeout 300 "${@:2}"
}

# use_clang SANITIZERS: chooses the compilers of the builds that follow, in the array `clang`.
use_clang() {
  local flags="-O1 -gline-tables-only -fno-omit-frame-pointer -fno-sanitize-recover=all -fsanitize=$1"
  # shellcheck disable=SC2034 # The stages read it.
  clang=(-DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_C_FLAGS="$flags"
         -DCMAKE_CXX_FLAGS="$flags" -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld) # it links the runtimes faster
  export UBSAN_OPTIONS=print_stacktrace=1 TSAN_OPTIONS=halt_on_error=1
}
