#!/bin/bash
# What the stages share. Sourced from the top of the checkout.
set -eu

strict=-DCMAKE_COMPILE_WARNING_AS_ERROR=ON
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL CTEST_PARALLEL_LEVEL=$CMAKE_BUILD_PARALLEL_LEVEL

# build NAME CMAKE_ARGUMENT...: builds the project in build/ci/NAME, with warnings as errors.
build() {
  cmake -S . -B "build/ci/$1" -G Ninja --log-level=WARNING $strict "${@:2}"
  cmake --build "build/ci/$1" -- --quiet -k 0
}

# check NAME CTEST_ARGUMENT...: runs tests of that build, and fails if there are none.
check() {
  ctest --test-dir "build/ci/$1" --output-on-failure --no-tests=error --timeout 300 "${@:2}"
}

# build_sanitized VARIANT FLAGS CMAKE_ARGUMENT...: builds with Clang against a sanitized SUNDIALS.
build_sanitized() {
  local sundials flags="-O1 -gline-tables-only -fno-omit-frame-pointer $2"
  sundials=$(cmake/variant "$1")
  build "$1" -DSUNDIALS_ROOT="$sundials" -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
    -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags" "${@:3}"
}
