"""The generator finds every call in C source, whatever its spelling, and nothing else."""

import unittest

import trees  # noqa: F401 (sets the import path)
from generator.csource import Source


def calls(body, before="", parameters="Mem m"):
    """The text of each call in a function, and whether it goes through a pointer."""
    source = Source(f"{before}\nint run({parameters})\n{{\n{body}\n}}\n")
    return [(source.text[call.start:call.end], call.indirect)
            for call in source.calls(source.functions()[-1])]


class Scanner(unittest.TestCase):
    def test_finds_each_spelling_of_a_call_through_a_pointer(self):
        for call in ("m->f(t, y)", "(m->f)(t)", "(*m->f)(t)", "m->a->b.f (t)", "(*m)->f(t)",
                     "m->f[i](t)", "m->\n  f(t,\n    y)", "CONTENT(m)->f(t)", "((Mem)m)->f(t)"):
            for statement in ("r = @;", "return @;", "if (r) @;", "r = (int) @;", "return(@);"):
                with self.subTest(statement=statement, call=call):
                    self.assertIn((call, True), calls(statement.replace("@", call)))

    def test_knows_pointers_in_variables_parameters_and_macros(self):
        self.assertEqual(calls("RhsFn f = m->g; f(t);"), [("f(t)", True)])
        self.assertEqual(calls("RhsFn e, f; f(t);"), [("f(t)", True)])
        self.assertEqual(calls("f(t);", parameters="int (*f)(double)"), [("f(t)", True)])
        self.assertEqual(calls("f(t);", before="#define f (m->f)"), [("f(t)", True)])
        self.assertEqual(calls("f(t);"), [("f(t)", False)])

    def test_ignores_what_only_looks_like_a_call(self):
        self.assertEqual(calls('/* m->f(t) { */ s = "m->f(t) \\" }"; // m->f(t)\n'
                               "c = '('; x = (long int)(y); if (x) (y)++; n = sizeof(x);\n"
                               "#define G \\\n m->f(t)\n"), [])

    def test_a_call_ends_at_its_own_bracket(self):
        self.assertEqual(calls('m->f(g(a), ")") + (b);'),
                         [('m->f(g(a), ")")', True), ("g(a)", False)])

    def test_lists_definitions_only(self):
        source = Source("struct s { int a; };\nint one(void);\nint t[] = {1};\n"
                        "static int\ntwo (int a, int (*b)(int)) { if (a) { } }\nint three() {}")
        self.assertEqual([function.name for function in source.functions()], ["two", "three"])

    def test_names_the_line_of_an_unclosed_brace(self):
        with self.assertRaisesRegex(ValueError, "line 2"):
            Source("int f()\n{ if (a) { }").functions()
