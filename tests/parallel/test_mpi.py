"""Real MPI ranks around a SUNDIALS that was built without MPI."""

from cubex import Cube
from launch import Launched
from solved import RHS_TIMERS, calls, counted, solve_seconds
from support import BUILD

PROGRAM = BUILD / "tests" / "parallel" / "parallel_ranks"


class Mpi(Launched):
    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def assertRowsMatchByPath(self, cube, ranks):
        self.assertEqual([location[1:] for location in cube.locations],
                         [(rank, 0) for rank in range(ranks)])
        self.assertEqual(cube.exclusive("visits", ("run", "shared", "CVode")),
                         list(range(1, ranks + 1)))
        for rank in range(ranks):
            self.assertEqual(cube.exclusive("visits", ("run", f"only {rank}", "shared")),
                             [other == rank for other in range(ranks)])

    def test_a_program_that_never_starts_mpi(self):
        done = self.execute(PROGRAM, "serial", SUNTIMER_OUTPUT="run.json")
        self.assertEqual(self.files(), ["run.json"])
        self.assertCounts(self.load("run.json"), counted(done.stdout))

    def test_a_task_of_a_slurm_step_is_a_rank_if_it_has_mpi(self):
        self.execute(PROGRAM, "serial", SUNTIMER_OUTPUT="run.json", SLURM_PROCID=2,
                     SLURM_STEP_NUM_TASKS=4)
        self.assertEqual(self.load("run.2.json")["meta"]["ranks"], 4)

    def test_each_rank_writes_its_own_file_after_mpi_has_ended(self):
        done = self.mpirun(3, PROGRAM, "late", SUNTIMER_OUTPUT="run.json,r%r.txt")
        self.assertEqual([name for name in self.files() if not name.startswith("late")],
                         ["r0.txt", "r1.txt", "r2.txt", "run.0.json", "run.1.json", "run.2.json"])
        late, = self.folder.glob("late*.json")
        self.assertEqual(self.load(late)["timers"]["CVode"]["calls"], 1)
        merged = self.suntimer("merge", *self.folder.glob("run.*.json"), "-o", "job.json", "-o",
                               "job.cubex")
        self.assertEqual((merged.stdout, merged.stderr),
                         ("Merged 3 files: 3 ranks, 1 execution.\n", ""))
        self.assertCounts(self.load("job.json"), counted(done.stdout))
        cube = Cube(self.folder / "job.cubex")
        self.assertRowsMatchByPath(cube, 3)
        self.assertEqual(cube.inclusive("steps", ("run",)),
                         sorted(steps for _, steps in counted(done.stdout)))

    def test_a_smaller_job_after_a_larger_one(self):
        self.mpirun(4, PROGRAM, "late", SUNTIMER_OUTPUT="run.json")
        jobs = {self.load(f"run.{rank}.json")["meta"]["job"] for rank in range(4)}
        done = self.mpirun(2, PROGRAM, "late", SUNTIMER_OUTPUT="run.json")
        self.suntimer("merge", *self.folder.glob("run.*.json"), "-o", "job.json")
        run = self.load("job.json")
        self.assertCounts(run, counted(done.stdout))
        self.assertEqual((len(jobs), run["meta"]["job"] in jobs, run["warnings"]), (1, False, {}))

    def test_one_rank_ends_early_inside_a_timer(self):
        done = self.mpirun(3, PROGRAM, "early", SUNTIMER_OUTPUT="run.json")
        self.suntimer("merge", ".", "-o", "job.json")
        run = self.load("job.json")
        self.assertCounts(run, counted(done.stdout))
        self.assertEqual([calls(location["tree"], "CVode") for location in run["locations"]],
                         [1, 0, 3])
        self.assertEqual([child["name"] for child in run["locations"][1]["tree"]["children"]],
                         ["TIMER_11"])
        report = self.suntimer("merge", "run.0.json", "run.2.json").stdout
        self.assertIn("1 x ranks that are missing", report)

    def test_write_all_on_32_ranks(self):
        done = self.mpirun(32, PROGRAM, "all")
        self.assertEqual(self.files(), ["all.cubex", "all.json", "even.json", "odd.json"])
        run, truths = self.load("all.json"), sorted(counted(done.stdout))
        self.assertCounts(run, truths)
        self.assertEqual([calls(location["tree"], *RHS_TIMERS) for location in run["locations"]],
                         [truth[0] for truth in truths])
        self.assertEqual((run["meta"]["ranks"], run["executions"], run["warnings"]), (32, 1, {}))

        self.assertEqual(done.stderr.count("Balance over 32 ranks"), 1)
        self.assertEqual(done.stderr.count("no folder/all.json"), 1)
        self.assertSlowestNamed(done.stderr, solve_seconds(run, "rank"))
        self.assertSharesFit(done.stderr)

        cube = Cube(self.folder / "all.cubex")
        self.assertRowsMatchByPath(cube, 32)
        self.assertEqual(cube.inclusive("steps", ("run",)), [truth[1] for truth in truths])
        self.assertEqual(cube.topologies, {"MPI Cartesian communicator": (
            [(4, True), (4, False), (2, True)],
            {(rank, 0): [rank // 8, rank // 2 % 4, rank % 2] for rank in range(32)})})

        odd = self.load("odd.json")
        self.assertEqual([(at["rank"], calls(at["tree"], "CVode")) for at in odd["locations"]],
                         [(rank, 2 * rank + 2) for rank in range(16)])
        self.assertEqual(odd["warnings"], {})

    def test_cpp_with_instrumentation_off(self):
        self.mpirun(2, PROGRAM.with_name("parallel_header"))
        self.assertEqual(self.files(), [])
