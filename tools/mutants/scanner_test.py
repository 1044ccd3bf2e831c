"""Which faults the scanner finds, and what it leaves alone."""

import unittest

from mutants import scanner, tokens


def changes(source, kind=None):
    found = scanner.scan(source, scanner.functions_that_never_return([source]))
    return [
        (source[fault.start : fault.end], fault.becomes)
        for fault in found
        if kind in (None, fault.kind)
    ]


def in_body(statements, kind=None):
    return changes(f"[[noreturn]] void Fail(int);\nvoid F() {{\n  {statements}\n}}\n", kind)


class ScannerTest(unittest.TestCase):
    def test_an_ordering_is_flipped_and_moved_by_one(self):
        self.assertEqual(in_body("return a < b;"), [("a < b", "a >= b"), ("a < b", "a <= b")])

    def test_operands_end_at_looser_operators(self):
        found = in_body("x = F(p, *q << 2 != G<int>(r)->s | t) ? 1 : 2;", "flipped comparison")
        self.assertEqual(found, [("*q << 2 != G<int>(r)->s", "*q << 2 == G<int>(r)->s")])

    def test_each_operand_of_a_logical_operator_is_dropped(self):
        expected = [("a && b", "false"), ("a", "true"), ("b", "true"), ("c", "false")]
        self.assertEqual(in_body("return a && b || c;"), expected)

    def test_a_guard_never_holds_and_a_plain_condition_always_does(self):
        self.assertEqual(in_body("if (a) return;"), [("a", "false")])
        self.assertEqual(in_body("if (a) Fail(1);"), [("a", "false")])
        self.assertEqual(in_body("if (a) Go();"), [("a", "true"), ("Go()", "")])
        self.assertEqual(in_body("if (int n = 2; n) {\n}"), [("n", "false")])

    def test_a_step_of_one_and_the_start_of_a_loop(self):
        self.assertEqual(in_body("for (int i = 0;; i = i + 1) {\n}"), [("0", "1"), ("1", "0")])

    def test_statements_are_dropped_but_not_declarations(self):
        source = "T x = 2; T* p; auto&& [a, b] = c; *p = 2; x.Go(); switch (x) { case 1: ++x; }"
        self.assertEqual(in_body(source), [("*p = 2", ""), ("x.Go()", ""), ("++x", "")])

    def test_a_lambda_is_scanned_even_in_a_constant(self):
        source = "constexpr Entry kAll[] = {{kA == kB, [](int a) -> bool { return a == 2; }}};"
        self.assertEqual(changes(source), [("a == 2", "a != 2")])

    def test_methods_and_constructors_are_scanned(self):
        source = """namespace qe {
            template <class T> struct S : B<T> {
              S(int n = kA + 1) : n_{n} { Go(); }
              template <class U> bool operator<(U u) const { return u == n_; }
            };
            }"""
        self.assertEqual(changes(source), [("Go()", ""), ("u == n_", "u != n_")])

    def test_what_cannot_change_behaviour_is_left_alone(self):
        for source in [
            'Check(a < b, "sorted");',
            "rows.reserve(n + 1);",
            "if (a < b) __builtin_prefetch(p + 1);",
            "// a < b\n  /* a == b */",
            'auto s = "a < b \\" {", t = R"x(a == b)" )x", c = \'{\', n = 1\'000;',
            "static_assert(kA < kB);",
            "constexpr int kC = kA + 1;",
            "if constexpr (kA == kB) return;",
            "std::array<std::pair<int, int>, kA + 1> a;",
            "char buffer[kA + 1];",
            "if (auto* p = Find()) return;",
            "return (... && all);",
            "#define M(a) \\\n  a < b;\n#if A == 1\n#else\n  Go();\n#endif",
        ]:
            with self.subTest(source):
                self.assertEqual(in_body(source), [])

    def test_brackets_that_do_not_match_are_an_error(self):
        with self.assertRaisesRegex(tokens.UnbalancedError, "line 2"):
            scanner.scan("void F() {\n  return (a<b);\n}")
