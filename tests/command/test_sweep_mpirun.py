"""A sweep under Open MPI's launcher, on this host alone."""

import os

from processes import eventually, is_running, time_out
from runs import CompareCase

ACTOR = os.environ["TEST_ACTOR"]
MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", "2", "--mca", "plm", "isolated",
          "--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo"]


class Mpirun(CompareCase):
    def test_ranks_are_joined_and_each_must_meet_the_requirement(self):
        self.suntimer("sweep", "-L", "second", "2,-1", "--require", "error>0", "--repeat", "1",
                      "--warmup", "0", "-o", "runs", "--", *MPIRUN, ACTOR, "1", "{second}",
                      status=1)
        run = self.load("runs/second=2/001.json")
        self.assertEqual([location["rank"] for location in run["locations"]], [0, 1])
        self.assertEqual((run["executions"], run["timers"]["work"]["calls"]), (1, 2))
        self.assertIn("error is -1", self.failures("runs")["second=-1"])

    def test_the_time_limit_ends_the_ranks(self):
        def started():
            return [path.suffix[1:] for path in self.folder.glob("rank.*")]

        time_out(self, 5, [*MPIRUN, "sh", "-c", ": > rank.$$; exec sleep 200"],
                 lambda: len(started()) >= 2)
        ranks = started()
        self.assertGreaterEqual(len(ranks), 2)
        self.assertTrue(eventually(lambda: not any(map(is_running, ranks))))
