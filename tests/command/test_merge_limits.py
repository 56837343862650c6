"""`merge` writes no run file that `report` would refuse."""

import os

from support import Case, node, run_data


class Limits(Case):
    def ranks(self, count, members):
        for rank in range(count):
            run = run_data(1, node("work", 1, 1), **members(rank))
            run["locations"][0]["rank"] = rank
            self.save(f"ranks/{rank}.json", run)

    def assertRefusedWhole(self, *words):
        (self.folder / "job.json").write_text("older")
        self.assertRefused(["merge", "ranks", "-o", "job.json"], "job.json", "not written", *words)
        self.assertEqual((self.folder / "job.json").read_text(), "older")
        self.assertEqual(sorted(os.listdir(self.folder)), ["job.json", "ranks"])

    def test_a_sum_past_the_size_limit(self):
        self.ranks(140, lambda rank: {"labels": {f"{rank}.{i}": f"{rank}.{i}".ljust(1000, "x")
                                                 for i in range(1000)}})
        self.assertRefusedWhole("128 MiB")

    def test_a_sum_past_another_limit(self):
        self.ranks(2, lambda rank: {"solvers": [
            {"package": "CVODE", "linear_solver": f"{rank}.{i}"} for i in range(600)]})
        self.assertRefusedWhole("solvers")
