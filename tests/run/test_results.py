"""Results are kept, whatever becomes of the program's folder and the command's streams."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from runs import Case, with_both_probes


class Folders(Case):
    def run_in_work(self, script, *arguments, status=0, before=(), setup=":", **variables):
        """Runs a script in the folder `work`, beside the model."""
        self.build(self.sundials)
        (self.folder / "work").mkdir()
        return self.execute(*before, "sh", "-c", f'{setup} && cd work && exec "$@"', "sh",
                            self.command, "run", *arguments, "sh", "-c", script,
                            status=status, **variables)

    @with_both_probes
    def test_a_program_that_empties_its_folder(self):
        done = self.run_in_work("../model; find . -mindepth 1 -delete; ../model", "-o", "run.json",
                                TMPDIR=self.folder / "work")
        self.assertCounted(done.stdout, name="work/run.json")
        self.assertEqual(os.listdir(self.folder / "work"), ["run.json"])

    @with_both_probes
    def test_a_program_that_fills_its_folder(self):
        private = ["unshare", "--map-root-user", "--mount"]
        mount = "mount -t tmpfs -o size=64k none"
        if self.execute(*private, *mount.split(), ".", status=None).returncode:
            self.skipTest("cannot mount a small disk")
        done = self.run_in_work("cat /dev/zero > ballast; ../model", "-o", "../run.json",
                                before=private, setup=f"{mount} work")
        self.assertIn("No space left", done.stderr)
        self.assertCounted(done.stdout)

    @with_both_probes
    def test_a_file_that_can_no_longer_be_written_is_kept_elsewhere(self):
        done = self.run_in_work("../model; rmdir ../work", "-o", self.folder / "work/run.json",
                                status=2)
        kept = Path(re.search("the results are kept in (.*)", done.stderr)[1])
        self.addCleanup(kept.unlink)
        self.assertCounted(done.stdout, name=kept)

    @with_both_probes
    def test_a_shared_folder(self):
        shared = self.folder / "all hosts, 100%"
        shared.mkdir()
        done = self.run_in_work("../model; find .. -name '*.json' >&2", "-o", "../run.json",
                                "--shared-folder", "../all hosts, 100%")
        self.assertRegex(done.stderr, r"\A\.\./all hosts, 100%/.*\.json\n")
        self.assertCounted(done.stdout)
        self.execute(*self.sweep_line("--shared-folder", shared, "sh", "-c",
                                      './model; ls "$0"/.suntimer-*/*.json', shared))
        self.assertEqual(os.listdir(shared), [])

    def test_a_batch_job_collects_in_the_home_folder(self):
        with tempfile.TemporaryDirectory() as home:
            done = self.run_("sh", "-c", 'echo "$SUNTIMER_RUN_DIR"', SLURM_JOB_ID=7, HOME=home)
            self.assertEqual(Path(done.stdout).parent, Path(home).resolve())
            self.assertEqual(os.listdir(home), [])

    def test_missing_ranks_point_to_the_shared_folder(self):
        done = self.run_("env", "PMI_RANK=1", "PMI_SIZE=2", self.build(self.sundials))
        self.assertIn("--shared-folder", done.stderr)


class OwnWrites(Case):
    @with_both_probes
    def test_a_report_into_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        done = subprocess.run([self.command, "run", "-o", "run.json",
                               self.build(self.sundials), "3"], cwd=self.folder, text=True,
                              stdout=subprocess.PIPE, stderr=writer)
        self.assertEqual(done.returncode, 3)
        self.assertCounted(done.stdout)

    def test_a_limit_on_the_size_of_files(self):
        self.run_(self.build(self.sundials))
        done = self.execute("prlimit", "--fsize=1024", self.command, "report", "run.json", "-o",
                            "run.html", status=2)
        self.assertIn("File too large", done.stderr)
        self.assertEqual(list(self.folder.glob("run.html*")), [])

    def test_the_program_s_writes_raise_what_they_did(self):
        for script in ("yes | true; echo ${PIPESTATUS[0]}",
                       "ulimit -c 0 -f 1; head -c 9999 /dev/zero > big; echo $?"):
            self.assertEqual(self.run_("bash", "-c", script).stdout,
                             self.execute("bash", "-c", script).stdout)
