"""Stack samples of C++, of Fortran and of MPI's ranks."""

from sampling import Case, build, percent, sampled_seconds, shared

CXX = """#include <ctime>
namespace plant { template <int N> struct Pipe { double loss(double x) const {
  for (volatile int i = 0; i < N; i = i + 1) {} return x; } }; }
int main() { while (std::clock() < 0.3 * CLOCKS_PER_SEC) plant::Pipe<5000000>().loss(1); }
"""
FORTRAN = """module chemistry
contains
  subroutine rates(x)
    do i = 1, 5000000; x = x * 0.5 + 1; end do
  end
end
use chemistry
t = 0
do while (t < 0.3); call rates(t); call cpu_time(t); end do
end
"""


class Languages(Case):
    def check(self, compiler, file, source, name, line):
        (self.folder / file).write_text(source)
        _, run = self.sample(build(self.folder / file, "-O0", "-g", compiler=compiler))
        self.assertGreater(percent(run, name=name, file=str(self.folder / file), line=line), 80)

    def test_cxx(self):
        self.check("g++", "pipe.cpp", CXX, "plant::Pipe::loss", 3)

    def test_fortran(self):
        self.check("gfortran", "rates.f90", FORTRAN, "chemistry::rates", 4)

    def test_ranks(self):
        _, run = self.sample("mpiexec", "--allow-run-as-root", "--oversubscribe", "-n", 2,
                             build("delays.c", *shared()), 1)
        seconds = percent(run, name="viscosity") / 100 * sampled_seconds(run)
        self.assertAlmostEqual(seconds, 2 * 0.35, delta=0.15)
