"""suntimer_statements in a user's project, with the compiler in TEST_CC."""

import os

import support
from listings import CC, CLANG, Case

PROJECT = """cmake_minimum_required(VERSION 3.21)
project(user C)
add_subdirectory("${TRACER}" tracer)
foreach(mode COUNT TRACE)
  add_library(steps_${mode} STATIC steps.c)
  add_executable(${mode} flow.c)
  target_link_libraries(${mode} steps_${mode})
  suntimer_statements(${mode} ${mode})
  suntimer_statements(steps_${mode} ${mode})
endforeach()
if(MISTAKE)
  suntimer_statements(COUNT LIST)
endif()
"""


class Function(Case):
    def test_count_and_trace(self):
        cmake = os.environ["TEST_CMAKE"]
        self.sources("flow.c", "steps.c")
        self.write("CMakeLists.txt", PROJECT)
        self.execute(cmake, "-B", "out", "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_C_FLAGS=",
                     "-DCMAKE_EXE_LINKER_FLAGS=", f"-DTRACER={support.SOURCE}/tracer", CC=CC)
        self.execute(cmake, "--build", "out")
        for program in ("COUNT", "COUNT", "TRACE"):
            self.execute("out/" + program)
        tagged = self.listing("out/COUNT").tagged
        self.assertEqual([tagged[tag].margin for tag in ("odd", "early")], [2 * 5001, 2 * 3])
        tags, = self.trace().values()
        self.assertEqual(tags.count("add"), 36)

        # Whether a new build starts from zero is up to GCC.
        os.utime(self.folder / "flow.c")
        self.execute(cmake, "--build", "out", "--target", "COUNT")
        self.execute("out/COUNT")
        if CLANG:
            self.assertEqual(self.listing("out/COUNT").tagged["odd"].margin, 5001)

        self.assertIn("COUNT or TRACE", self.execute(cmake, "out", "-DMISTAKE=1", status=1).stderr)
