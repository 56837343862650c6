"""The command reads the members about failures, gaps and evidence as it writes them."""

from support import Case, node, run_data

SOLVER = {"package": "IDA", "method": "BDF", "linear_solver": "klu"}
TREE = node("IDASolve", 3, 0.5, solver=0)


class Members(Case):
    def rewritten(self, **members):
        self.save("in.json", run_data(1, TREE, **{"solvers": [SOLVER], **members}))
        self.suntimer("report", "in.json", "-o", "out.json")
        return self.load("out.json")

    def test_all_come_back(self):
        solver = {"evidence": {"jump": {"count": 9, "t": 1.5, "component": 2, "rank": 0, "lead": 7,
                                        "name": "valve", "value": 6}},
                  "pattern": {"unknowns": 4, "nonzeros": 7, "lower_bandwidth": 1,
                              "upper_bandwidth": 0, "colours": 2, "density": ["70", "39"],
                              "full_rows": [{"index": 3, "nonzeros": 4, "name": "T"}],
                              "full_columns": [{"index": 0, "nonzeros": 4}]}}
        members = {"complete": False, "sample": 32, "missing": ["timeline", "ATIMES"],
                   "unused_callbacks": ["jacobian"], "left_alone": ["KINSOL: it is small"],
                   "failures": [{"entry": "IDASolve", "solver": 0, "flag": -3,
                                 "name": "IDA_ERR_FAIL", "count": 2, "t": 0.25, "h": 1e-9}],
                   "jacobian_check": {"package": "IDA", "of": "jtimes", "verdict": "approximate",
                                      "points": 3, "entries": [
                                          {"row": 1, "given": "nan", "differences": 2}]}}
        run = self.rewritten(solvers=[{**SOLVER, **solver}], **members)
        self.assertEqual({name: run[name] for name in members}, members)
        self.assertEqual({name: run["solvers"][0][name] for name in solver}, solver)
        self.assertNotIn("timeline", run["solvers"][0])
        self.assertEqual(run["warnings"], {})

    def test_an_older_file_is_complete_and_yields_its_failures(self):
        run = self.rewritten(warnings={"solver failures: IDASolve returned -4": 3, "other": 1})
        self.assertTrue(run["complete"])
        self.assertEqual(run["failures"], [{"entry": "IDASolve", "solver": 0, "flag": -4,
                                            "name": "IDA_CONV_FAIL", "count": 3}])
        self.assertEqual([finding["kind"] for finding in run["findings"]], ["failed_solve"])

    def test_broken_members_are_refused(self):
        for members, word in (
                ({"complete": "no"}, "complete"), ({"missing": [1]}, "missing"),
                ({"failures": [{"solver": 1, "flag": -1}]}, "solver"),
                ({"failures": [{"solver": 0}]}, "flag"),
                ({"jacobian_check": {"verdict": "fine"}}, "verdict"),
                ({"solvers": [{**SOLVER, "pattern": {"density": ["12", "3"]}}]}, "density")):
            with self.subTest(word):
                self.save("in.json", run_data(1, TREE, **{"solvers": [SOLVER], **members}))
                self.assertRefused(["report", "in.json"], word)

    def test_a_merge_of_80000_labels_can_be_read(self):
        for part in range(8):
            labels = {f"{part} {i}": "x" for i in range(10000)}
            self.save(f"{part}.json", run_data(1, labels=labels))
        self.suntimer("merge", *(f"{part}.json" for part in range(8)), "-o", "all.json")
        self.suntimer("report", "all.json", "-o", "again.json")
        self.assertEqual(len(self.load("again.json")["labels"]), 80000)
