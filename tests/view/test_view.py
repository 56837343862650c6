"""The private view, as an overlay and as a copy, for a user who is not root."""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from support import BUILD, COMMAND, clean_environment

USER = 54321
ONCE = ["--solver", "own", "--no-reference", "--warmup", "0", "--repeat", "2"]
MPIRUN = ["mpirun", "--oversubscribe", "-n", "2", "--mca", "plm", "isolated", "--mca", "btl",
          "self,vader", "--mca", "oob_tcp_if_include", "lo"]
KIT = Path()


def setUpModule():
    """Copies the programs to where another user can read them, which is under /tmp."""
    global KIT
    KIT = Path(tempfile.mkdtemp(prefix="suntimer-kit-", dir="/tmp"))
    unittest.addModuleCleanup(shutil.rmtree, KIT)
    shutil.copytree(BUILD / "tools/run-prefix/libexec", KIT / "libexec")
    for folder in "bin", "lib":
        (KIT / folder).mkdir()
    names = ["without", "restart_file", "writes_results"]
    for program in [COMMAND, *(BUILD / f"tests/view/view_{name}" for name in names)]:
        shutil.copy(program, KIT / "bin" / Path(program).name.replace("view_", ""))
        needed = subprocess.check_output(["ldd", program], text=True)
        for path in re.findall(r"=> (.*/libsun[^/]*) \(", needed):
            for library in Path(path).parent.glob("libsun*.so*"):
                if not os.path.lexists(KIT / "lib" / library.name):
                    shutil.copy(library, KIT / "lib", follow_symlinks=False)
    subprocess.run(["chmod", "-R", "a+rX", KIT], check=True)


def become_user():
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if os.geteuid() == 0:
        os.setgroups([USER + 1])
        os.setgid(USER)
        os.setuid(USER)


def give_to_user(*paths):
    for path in paths if os.geteuid() == 0 else []:
        os.lchown(path, USER, USER)


def contents(folder):
    """All that a user could miss: names, bytes, links, modes and times."""
    def describe(path):
        status = path.lstat()
        if path.is_symlink():
            return os.readlink(path)
        return status.st_mode, path.is_file() and (path.read_bytes(), status.st_mtime_ns)
    return {str(path): describe(path) for path in folder.rglob("*")}


class ViewCase(unittest.TestCase):
    """The user works in `work`, under /tmp, and has `data` beside it. `elsewhere` is in no folder
    for temporary files."""
    lacking = "none"

    def new_folder(self, root):
        folder = Path(tempfile.mkdtemp(prefix="view,a:b ", dir=root))
        self.addCleanup(shutil.rmtree, folder)
        self.addCleanup(subprocess.run, ["chmod", "-R", "u+rwX", folder])
        give_to_user(folder)
        return folder

    def setUp(self):
        self.home, self.results = self.new_folder("/tmp"), self.new_folder("/tmp")
        self.elsewhere = self.new_folder("/opt" if os.geteuid() == 0 else Path.home())
        self.work = self.home / "work"
        for name in "work/results.csv", "work/out/old.txt", "data/mesh.txt":
            (self.home / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / name).write_text("precious\n")
        (self.elsewhere / "log.txt").write_text("precious\n")
        (self.work / "link").symlink_to(self.work / "results.csv")
        give_to_user(*self.home.rglob("*"), *self.elsewhere.rglob("*"))
        self.before = self.files()
        self.runs = self.results

    def files(self):
        return {**contents(self.home), **contents(self.elsewhere)}

    def start(self, verb, *arguments, **variables):
        self.runs = self.results / str(len(os.listdir(self.results)))
        environment = clean_environment(HOME=self.home, LD_LIBRARY_PATH=KIT / "lib",
                                        PATH=f"{KIT}/bin:/usr/bin:/bin",
                                        **{"TMPDIR": "/tmp", **variables})
        command = [KIT / "bin/without", self.lacking, "suntimer", verb, "-o", self.runs, *arguments]
        process = subprocess.Popen(command, cwd=self.work, env=environment, text=True,
                                   preexec_fn=become_user, stdin=subprocess.DEVNULL,
                                   stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.addCleanup(process.kill)
        return process

    def suntimer(self, *arguments, status=0, **variables):
        process = self.start(*arguments, **variables)
        text = process.communicate(timeout=300)[0]
        self.assertEqual(process.returncode, status, text)
        return text

    def script(self, script, *options, words=(), status=0, **variables):
        """Sweeps twice over a shell script, which must leave all files alone."""
        text = self.suntimer("sweep", *ONCE, *options, "--", "sh", "-ec", script, "sh", *words,
                             status=status, **variables)
        self.assertEqual(self.files(), self.before)
        return text

    def printed(self, name="own"):
        return (self.runs / name / "stdout.log").read_text()


class Overlay(ViewCase):
    def test_is_of_the_expected_kind_and_not_root(self):
        self.script("id -u; pwd -P")
        user, folder = self.printed().splitlines()
        self.assertEqual(int(user), os.geteuid() or USER)
        self.assertEqual(folder == str(self.work), self.lacking == "none")

    def test_each_run_starts_from_the_same_files_and_sees_its_own_changes(self):
        self.script("""cat results.csv out/old.txt ../data/mesh.txt; test ! -e new
            echo changed > link; cat results.csv; chmod 600 results.csv
            rm -r out; mkdir out; ls out; mkdir -p new/locked; chmod 0 new/locked
            echo end >> /dev/stdout""")
        self.assertEqual(self.printed(), 3 * "precious\n" + "changed\nend\n")

    def test_files_under_tmp_are_safe_by_any_path(self):
        self.script("""for path in ../data/mesh.txt ../new "$HOME/data/mesh.txt" \
            "$HOME/work/results.csv"; do echo lost > "$path" || true; done""")

    def test_a_write_elsewhere_is_named_with_the_option(self):
        log = self.elsewhere / "log.txt"
        script = 'echo lost 2>/dev/null > "$1"; cat "$1"'
        text = self.script(script, words=[log], status=1)
        for words in f"tried to write {log},", f"--private {self.elsewhere},", "--in-place":
            self.assertIn(words, text)
        self.assertNotIn("tried to", self.script(script, "--private", self.elsewhere, words=[log]))
        self.assertEqual(self.printed(), "lost\n")
        self.assertIn(f"tried to write {log},", self.script('rm "$1" || true', words=[log]))

    def test_compilers_caches_and_mpi_can_write(self):
        cache = self.new_folder("/tmp")
        text = self.script("""echo 'int main(void) { return 0; }' | "$CC" -x c -o made -; ./made
            echo kept > "$XDG_CACHE_HOME/entry"; "$@" sh -c 'echo rank > rank.$$'; cat rank.*""",
                           words=MPIRUN, XDG_CACHE_HOME=cache, CC=os.environ["TEST_CC"])
        self.assertEqual(self.printed(), "rank\nrank\n")
        self.assertEqual((cache / "entry").read_text(), "kept\n")
        self.assertNotIn("tried to", text)

    def test_files_are_safe_however_the_command_ends(self):
        temporary = self.new_folder("/tmp")
        for number in signal.SIGINT, signal.SIGKILL:
            script = ": > results.csv; echo $$; exec sleep 200"
            process = self.start("tune", "--", "sh", "-c", script, TMPDIR=temporary)
            log = self.runs / "own/stdout.log"
            while process.poll() is None and not (log.exists() and log.read_text()):
                time.sleep(0.01)
            process.send_signal(number)
            process.communicate()
            self.assertEqual(process.returncode, -number)
            self.assertEqual(self.files(), self.before)
            if number == signal.SIGKILL:
                os.kill(int(log.read_text()), signal.SIGKILL)
            else:
                self.assertEqual(os.listdir(temporary), [])

    def test_a_restart_file_does_not_make_runs_differ(self):
        text = self.suntimer("sweep", "--solver", "own,band", "--repeat", "1", "--", "restart_file",
                             "clock")
        self.assertNotRegex(text, "inaccurate|less accurate|not be judged")
        for name in "own", "band":
            self.assertEqual(json.loads(self.printed(name))["day"], 1)
        self.assertEqual(self.files(), self.before)

    def test_tune_keeps_the_results_and_its_budget_though_sigterm_is_ignored(self):
        """The runs after the first hang. Three seconds of grace for each would pass the bound."""
        script = """test "$SUNTIMER_SOLVER$SUNTIMER_TOLERANCE_FACTOR" = own && exec "$0" stubborn
            trap '' TERM; "$0" stubborn; exec sleep 200"""
        begin = time.monotonic()
        process = self.start("tune", "--budget", "4", "--", "sh", "-c", script, "writes_results")
        text = process.communicate(timeout=300)[0]
        self.assertLess(time.monotonic() - begin, 5.5, text)
        self.assertRegex(text, "cut off|longer than the whole --budget")
        self.assertEqual(self.files(), self.before)


class Copy(Overlay):
    lacking = "namespaces"

    def test_a_path_into_the_folder_leads_to_the_copy_if_it_is_an_argument(self):
        self.script('echo new > "${1#--out=}"; cat results.csv',
                    words=[f"--out={self.work}/results.csv"])
        self.assertEqual(self.printed(), "new\n")

    def test_a_folder_that_is_too_large_needs_in_place(self):
        with open(self.work / "large", "wb") as file:
            file.truncate(3 << 30)
        self.assertRegex(self.suntimer("tune", "true", status=2), "too much to copy.*--in-place")


class Choice(ViewCase):
    def test_tune_does_not_take_a_restart_file_for_a_fault_or_a_gain(self):
        text = self.suntimer("tune", "--", "restart_file", SUNTIMER_CLOCK="cpu")
        self.assertNotRegex(text, r"own solver is far less accurate|--solver band\s|not be judged")
        self.assertRegex(text, r"\nklu +(\d|cut off)")
        self.assertEqual(self.files(), self.before)

    def test_without_either_it_asks_for_in_place(self):
        self.lacking = "both"
        self.assertRegex(self.script(": > results.csv", status=2), "Landlock.*--in-place")
        self.suntimer("sweep", *ONCE, "--in-place", "--", "sh", "-c", "echo run >> results.csv")
        self.assertEqual((self.work / "results.csv").read_text(), "precious\nrun\nrun\n")

    def test_a_sweep_that_changes_no_solver_runs_in_place(self):
        self.suntimer("sweep", "--repeat", "1", "--", "touch", "made")
        self.assertTrue((self.work / "made").exists())

    def test_ranks_on_other_hosts_get_a_copy_in_the_shared_folder(self):
        self.script(": > results.csv; pwd -P", "--shared-folder", self.elsewhere)
        self.assertTrue(self.printed().startswith(f"{self.elsewhere}/"))

    def test_a_file_of_another_group_can_be_written(self):
        with contextlib.suppress(PermissionError):
            os.chown(self.work / "results.csv", -1, USER + 1)
        self.script("echo more >> results.csv; cat results.csv")
        self.assertEqual(self.printed(), "precious\nmore\n")

    def test_names_a_mistake_in_the_options(self):
        self.assertIn("'typo'", self.suntimer("tune", "--private", "typo", "true", status=2))
        self.assertIn("give one",
                      self.suntimer("tune", "--private", "out", "--in-place", "true", status=2))
