from harness import CANDIDATES, Case

MUTANTS = [("walks", f"-DMETHOD={int(bug > 7)} -DBUG={bug}") for bug in range(1, 16)]
MUTANTS += [("knight", f"-DBUG={bug}") for bug in range(1, 5)] + [("maze", f"-DBUG={bug}") for bug in range(1, 6)]


class Mutants(Case):
    def test_each_is_found_and_its_replay_fails_too(self):
        for problem, flags in MUTANTS:
            with self.subTest(problem=problem, flags=flags):
                found = self.walkbench("check", problem, [f"{CANDIDATES / problem}.c:{flags}"], "--seconds 20", exit=1)
                self.assertIn("is wrong", found.stdout)
                self.assertEqual(self.shell(found.stdout.split("replay: ")[1].splitlines()[0]).returncode, 1)

    def test_sound_solvers_are_not_accused(self):
        for problem, flags in [*(("walks", f"-DMETHOD={method}") for method in range(3)), ("knight", ""), ("maze", "")]:
            done = self.walkbench("check", problem, [f"{CANDIDATES / problem}.c:{flags}"], "--seconds 1.5")
            self.assertRegex(done.stdout, r"ok: .*: \d+ right, [1-9]\d* of them not 0")

    def test_the_sanitizers_see_what_answers_do_not(self):
        found = self.walkbench("check maze --sanitize", [f"{CANDIDATES}/maze.c:-DBUG=9"], exit=1)
        self.assertIn("heap-buffer-overflow", found.stdout)
