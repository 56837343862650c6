"""ci/follow-manual notices a page that is wrong, and accepts other figures."""

from support import SOURCE, Case


class Follower(Case):
    def follow(self, *blocks, options=(), status=1):
        page = self.folder / "page.md"
        page.write_text("".join(f"```{head}\n{text}\n```\n" for head, text in blocks))
        return self.execute(SOURCE / "ci/follow-manual", page, *options, status=status)

    def test_figures_units_and_line_breaks_may_differ(self):
        self.follow(("sh", r"printf 'head\n  steps 12  3.5 ms\nklu is\n2 times as fast\n'"),
                    ("", "...\nsteps 179 348 us\nspgmr+ilut is 32.6 times ... fast"), status=0)

    def test_a_wrong_word_beside_a_figure(self):
        done = self.follow(("sh", "echo 'steps 12'"), ("", "steps 12\nstep 12"))
        self.assertIn("did not print:\nstep 12\n", done.stderr)

    def test_output_of_another_block(self):
        done = self.follow(("sh", "echo early"), ("sh", "echo late"), ("", "early"))
        self.assertIn("did not print:\nearly", done.stderr)

    def test_a_command_that_fails(self):
        for command in ("false\ntrue", "false | cat", "exit 0"):
            done = self.follow(("sh", "true"), ("sh", command))
            self.assertIn(f":\n{command}\n", done.stderr)

    def test_a_marked_block_runs_only_when_asked_for(self):
        blocks = ("sh", "echo plain"), ("sh conda", "echo marked"), ("", "marked")
        self.assertEqual(self.follow(*blocks, status=0).stdout, "plain\n")
        self.assertEqual(self.follow(*blocks, options=["--mark=conda"], status=0).stdout,
                         "marked\n")

    def test_no_block_escapes_by_its_head(self):
        for head in ("sh someday", "console", "bash"):
            self.assertIn(head, self.follow(("sh", "true"), (head, "false")).stderr)

    def test_nothing_to_run(self):
        self.assertIn("no such commands", self.follow(("c", "int i;")).stderr)
