"""A listing of Fortran, through GCC."""

from listings import Case

PROGRAM = """program odd
  integer :: u, k
  k = 0
  do u = 1, 5000 ! loop
    if (mod(u, 2) == 1) then
      k = k + 1 ! odd
    end if
  end do
  if (k < 0) then
    print *, k ! never
  end if
end program
"""


class Fortran(Case):
    def test_counts(self):
        self.execute("gfortran", "--coverage", self.write("odd.f90", PROGRAM), "-o", "model")
        self.execute("./model")
        self.execute("./model")
        listing = self.listing("model")
        self.assertEqual([listing.tagged[tag].words() for tag in ("loop", "odd", "never")],
                         [[("do", 10002)], [("k", 5000)], [("print", 0)]])
        self.assertEqual(listing.figure("Executions"), 2)
