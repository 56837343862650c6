"""Ranks on other hosts, which are namespaces that each test makes for itself."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import strips
import support
from launch import LOCAL

WITH_HOSTS = Path(__file__).with_name("with_hosts.py")


class Hosts(strips.Case):
    def setUp(self):
        super().setUp()
        network = tempfile.TemporaryDirectory(prefix="suntimer-hosts-")  # Open MPI takes no space
        self.addCleanup(network.cleanup)
        self.network = Path(network.name)
        (self.network / "home").mkdir()
        self.mpirun = [*strips.mpirun(4), "--host", "10.0.0.2:2,10.0.0.3:2"]
        self.variables = {**LOCAL, "OMPI_MCA_plm": "rsh", "OMPI_MCA_btl": "self,tcp",
                          "OMPI_MCA_plm_rsh_agent": self.network / "agent",
                          "OMPI_MCA_plm_rsh_no_tree_spawn": 1, "OMPI_MCA_rtc": "^hwloc",
                          "OMPI_MCA_oob_tcp_if_include": "wire",
                          "OMPI_MCA_btl_tcp_if_include": "wire", "HOME": self.network / "home"}

    def across(self, *arguments, status=0, **variables):
        return self.execute(sys.executable, WITH_HOSTS, self.network, support.COMMAND, *arguments,
                            status=status, **self.variables, **variables)

    def assertReached(self, *command, **variables):
        done = self.across("run", "--solver", "spgmr+ilu", "-o", "run.json", "--", *command,
                           **variables)
        run = self.load("run.json")
        self.assertEqual([location["host"] for location in run["locations"]],
                         ["host2", "host2", "host3", "host3"])
        self.assertEqual([solver["preconditioner"] for solver in run["solvers"]], ["ilu"])
        self.assertEqual(json.loads(done.stdout)["flags"], [0] * 4)

    def test_the_users_own_variables_arrive_too(self):
        check = ["sh", "-c", 'test "$MINE" = 1 && exec "$0" 1', strips.program()]
        self.assertReached(*self.mpirun, "-x", "MINE", *check, MINE=1)
        self.assertReached(*self.mpirun, "--mca", "mca_base_env_list", "MINE", *check, MINE=1)
        self.assertReached(*self.mpirun, *check, OMPI_MCA_mca_base_env_list="MINE=1")

    def test_a_command_of_two_parts(self):
        self.assertReached(*strips.mpirun(2), "--host", "10.0.0.2:2", strips.program(), 1, ":",
                           "-n", 2, "--host", "10.0.0.3:2", strips.program(), 1)

    def test_a_sweep_judges_remote_ranks(self):
        self.across("sweep", "--solver", "own,spgmr+ilu", "--repeat", 1, "--warmup", 0, "--by",
                    "solver", "-o", "runs", "--", *self.mpirun, strips.program(), 1)
        text = self.suntimer("compare", "runs", "--by", "solver", "-o", "comparison.json").stdout
        self.assertIn("in the solver on the slowest rank", text)
        for configuration in self.load("comparison.json")["configurations"]:
            self.assertGreater(configuration["values"]["solution_error"], 0)

    def test_no_rank_is_changed_where_one_cannot_see_the_folder(self):
        unshared = self.network / "local"
        seen = set()
        # The command soon ends a refused run, so on a loaded machine a rank may leave no solver.
        for _ in range(5):
            done = self.across("run", "--solver", "spgmr+ilu", "--shared-folder", unshared, "--",
                               *strips.mpirun(3), "--host", "localhost:2,10.0.0.3:1",
                               strips.program(), 1, status=2, SUNTIMER_OUTPUT="rank.json")
            self.assertIn("only 2 of 3 ranks were reached", done.stderr)
            seen |= {(path.name, solver["preconditioner"])
                     for path in self.folder.glob("rank.?.json")
                     for solver in self.load(path.name).get("solvers", [])}
            if len(seen) >= 3:
                break
        self.assertEqual(seen, {(f"rank.{rank}.json", "none") for rank in range(3)})

    def test_a_rank_whose_script_drops_the_probes_is_missed(self):
        done = self.suntimer("run", "--", *strips.mpirun(2), strips.program(), 1, ":", "-n", 1,
                             "env", "-u", "LD_PRELOAD", strips.program(), 1, **LOCAL)
        self.assertIn("1 of 3 ranks was not reached", done.stderr)

    def test_a_command_for_each_rank_needs_no_other(self):
        done = self.execute(*strips.mpirun(2), support.COMMAND, "run", "--solver", "spgmr+ilu",
                            "--", strips.program(), 2, **LOCAL)
        self.assertEqual(done.stderr.count("ilu preconditioner"), 2)
        self.assertNotIn("reached", done.stderr)


class OtherLaunchers(support.Case):
    """A copy of echo or env under a launcher's name shows what that would be given."""

    def given(self, program, launcher, *words, **variables):
        shutil.copy(shutil.which(program), self.folder / launcher)
        return self.suntimer("run", "--solver", "own", "--", "./" + launcher, *words, status=None,
                             **variables).stdout.split()

    def test_slurm_gets_our_names_in_a_list(self):
        self.assertEqual(self.given("echo", "srun", "--export=ALL,A=1"), ["--export=ALL,A=1"])
        for words, start in ((["--export=NONE"], "--export="), (["--export", "A=1"], "A=1,")):
            listed = self.given("echo", "srun", *words)[-1]
            self.assertTrue(listed.startswith(start) and "NONE" not in listed, listed)
            self.assertLessEqual({"LD_PRELOAD", "SUNTIMER_SOLVER", "SUNTIMER_RUN_DIR"},
                                 set(listed[len(start):].split(",")))
        inherited = self.given("printenv", "srun", "SRUN_EXPORT_ENV", SLURM_EXPORT_ENV="NONE")
        self.assertIn("SUNTIMER_SOLVER", inherited[0].split(","))

    def test_mpich_gets_them_where_it_is_told_to_pass_on_none(self):
        self.assertEqual(self.given("echo", "mpiexec.hydra", "model"), ["model"])
        self.assertIn("-genv SUNTIMER_SOLVER own",
                      " ".join(self.given("echo", "mpiexec.hydra", "-genvnone", "model")))
