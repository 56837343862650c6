"""run --check-jacobian, on a model whose Jacobian has a known flaw or none."""

from models import JACOBIANS, WAVES, ModelCase

CASES = [(package, form) for package in ["cvode", "ida", "arkode", "kinsol"]
         for form in ["dense", "band", "sparse", "product"]]


class Jacobian(ModelCase):
    def check(self, *arguments, status=0):
        """The result of the check, once the program's own is seen to be that of a plain run."""
        plain = self.execute(JACOBIANS, *arguments, status=status).stdout.splitlines()
        self.done = self.launch("run", "--check-jacobian", "-o", "run.json", "--", JACOBIANS,
                                *arguments, status=status)
        self.assertEqual(self.done.stdout.splitlines()[:1], plain[:1])
        return self.load("run.json")["jacobian_check"]

    def test_a_right_one_is_right(self):
        for package, form in CASES:
            for flaw in ["none", "kink"]:
                with self.subTest(package=package, form=form, flaw=flaw):
                    check = self.check(package, form, flaw)
                    self.assertEqual(check["verdict"], "right")
                    self.assertTrue(1 <= check["points"] <= 12, check["points"])

    def test_a_wrong_sign_is_named_with_both_values(self):
        for package, form in CASES:
            with self.subTest(package=package, form=form):
                check = self.check(package, form, "sign")
                self.assertEqual(check["verdict"], "wrong")
                [entry] = check["entries"]
                self.assertEqual((entry["row"], entry["column"]), (4, 3))
                self.assertAlmostEqual(entry["given"] / entry["differences"], -1, delta=1e-3)
                if package != "kinsol":
                    expected = -2000 if package == "ida" else 2000
                    self.assertAlmostEqual(entry["differences"], expected, delta=20)
                self.assertEqual(self.load("run.json")["findings"][0]["kind"], "wrong_jacobian")

    def test_the_entry_is_found_in_a_large_matrix(self):
        [entry] = self.check("cvode", "band", "sign", "1000")["entries"]
        self.assertEqual((entry["row"], entry["column"]), (4, 3))

    def test_an_approximation_is_listed_but_not_called_wrong(self):
        for package, form in CASES:
            with self.subTest(package=package, form=form):
                check = self.check(package, form, "approximate")
                self.assertEqual(check["verdict"], "approximate")
                self.assertTrue(check["entries"])
                for entry in check["entries"]:
                    self.assertEqual((entry["column"], entry["given"]), (entry["row"] + 1, 0))
                kinds = [finding["kind"] for finding in self.load("run.json")["findings"]]
                self.assertNotIn("wrong_jacobian", kinds)

    def test_without_the_option_there_is_no_further_call(self):
        arguments = [JACOBIANS, "cvode", "dense", "sign"]
        done = self.launch("run", "-o", "run.json", "--", *arguments)
        self.assertEqual(done.stdout, self.execute(*arguments).stdout)
        self.assertNotIn("jacobian_check", self.load("run.json"))

    def test_says_so_where_there_is_nothing_to_check(self):
        done = self.launch("run", "--check-jacobian", "--", WAVES, "cvode", "outputs")
        self.assertIn("the program gives it no Jacobian", done.stderr)
