"""Starts ranks with Open MPI, on this machine's loopback and shared memory alone."""

import os

from solved import Solved

LOCAL = {"OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "self,vader", "OMPI_MCA_osc": "sm",
         "OMPI_MCA_plm": "isolated", "OMPI_MCA_oob_tcp_if_include": "lo",
         "PMIX_MCA_ptl_tcp_if_include": "lo", "OMPI_MCA_btl_vader_single_copy_mechanism": "none",
         "OMPI_MCA_mpi_yield_when_idle": "1", "OMPI_ALLOW_RUN_AS_ROOT": "1",
         "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}


class Launched(Solved):
    def mpirun(self, ranks, *argv, status=0, **variables):
        return self.execute(os.environ["TEST_MPIEXEC"], "--oversubscribe", "--timeout", 200, "-n",
                            ranks, *argv, status=status, **LOCAL, **variables)
