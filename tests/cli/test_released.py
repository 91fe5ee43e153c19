"""What earlier releases wrote must still open, and what was written for them must still run.

tests/released/v1 holds files made by commit 7fd65a6, and tests/released/a1086b0 those made by that commit.
"""

import shutil

from harness import CANDIDATES, EXAMPLES, ROOT, WALKBENCH, Case

MEASURED = ["machine", "isa", "median_s", "low_s", "high_s", "peak_bytes", "note", "verified_by", "start_up_s", "meter"]


class Release(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests/released" / self.release, self.folder, dirs_exist_ok=True)

    def unmeasured(self, folder, columns):
        return [[row[key] for key in columns if key not in MEASURED] for row in self.rows(folder)]

    def assert_the_same_columns_and_rows(self, suite):
        self.walkbench("run --out now --suite", suite)
        for name in "results.csv", "samples.csv", "fits.csv", "crossovers.csv":
            before, now = ((self.folder / each / name).read_text().splitlines()[0] for each in ("whole", "now"))
            self.assertEqual(now.split(",")[: before.count(",") + 1], before.split(","))
        columns = list(self.rows("whole")[0])
        self.assertEqual(self.unmeasured("now", columns), self.unmeasured("whole", columns))
        summary = self.walkbench("diff whole now").stdout
        self.assertIn(" 0 lost", summary)
        self.assertNotIn("absent", summary)

    def assert_the_library_is_as_it_was(self):
        library, program = WALKBENCH.parent / "kernels/libwalkbench.a", ROOT / "tests/released/v1/program.c"
        for headers in self.folder / "include", ROOT / "include":
            flags = "-Wall -Werror -fsanitize=address,undefined -fopenmp -lgmp -lm"
            self.walkbench(program, "-I", headers, library, flags, program="cc")
            self.assertEqual(
                self.walkbench(program="./a.out").stdout.splitlines(),
                ["2 threads must be from 1 to 1024, not 0", "0 354224848179261915075"]
                + ["0 1", "0 0.0625", "0 1/16", "0 6", "3"],
            )


class FirstRelease(Release):
    release = "v1"

    def test_report(self):
        stored = self.rows("whole")
        self.assertIn("27 cases: 26 timed and verified", self.walkbench("report whole").stdout)
        self.assertEqual(self.rows("whole"), stored)
        self.assertIn("walks, by k", (self.folder / "whole/report.html").read_text())

    def test_merge_and_diff(self):
        self.walkbench("merge part-2 part-1 --out merged")
        columns = list(self.rows("whole")[0])
        self.assertEqual(self.unmeasured("merged", columns), self.unmeasured("whole", columns))
        self.assertIn("0 faster, 0 slower, 26 unclear, 0 lost", self.walkbench("diff whole whole").stdout)

    def test_the_suite_gives_the_same_columns_and_rows(self):
        self.assert_the_same_columns_and_rows("three.suite")

    def test_failures_replay(self):
        for problem, sound, faulty, files in [
            ("maze", EXAMPLES / "fast.c", EXAMPLES / "fast_buggy.c", ["failure.txt"]),
            ("knight", CANDIDATES / "knight.c", f"{CANDIDATES}/knight.c:-DBUG=2", ["failure.txt"]),
            ("walks", CANDIDATES / "walks.c", f"{CANDIDATES}/walks.c:-DBUG=1", ["failure-before.txt", "failure.txt"]),
        ]:
            inputs = [f"--input={problem}/{name}" for name in files]
            self.assertIn(f"{len(files)} right", self.walkbench("check", problem, [sound], inputs).stdout)
            self.assertIn("is wrong", self.walkbench("check", problem, [faulty], inputs, exit=1).stdout)

    def test_a_program_builds_against_either_header(self):
        self.assert_the_library_is_as_it_was()


class SecondRelease(Release):
    release = "a1086b0"

    def test_report_and_plot(self):
        for folder, said in ("whole", "24 cases: 23 timed"), ("charted", "6 cases: 6 timed"), ("imported", "seq {n}"):
            stored = self.rows(folder)
            self.assertIn(said, self.walkbench("report", folder).stdout)
            self.assertEqual(self.rows(folder), stored)
            self.walkbench("plot", folder, "--out figure.svg")

    def test_merge_and_diff(self):
        self.walkbench("merge part-2 part-1 --out merged")
        self.assertEqual(self.rows("merged"), self.rows("whole"))
        self.assertEqual(self.rows("merged", "samples.csv"), self.rows("whole", "samples.csv"))
        self.assertIn("0 faster, 0 slower, 23 unclear, 0 lost", self.walkbench("diff whole merged").stdout)
        self.assertIn("0 faster, 0 slower, 4 unclear, 0 lost", self.walkbench("diff imported imported").stdout)

    def test_the_suite_gives_the_same_columns_and_rows(self):
        self.assert_the_same_columns_and_rows("four.suite")

    def test_an_import_gives_the_same_rows(self):
        self.walkbench("import h.json --out now")
        for before, now in zip(self.rows("imported"), self.rows("now"), strict=True):
            self.assertEqual({column: now[column] for column in before}, before)

    def test_a_failure_replays(self):
        self.assertIn("1 right", self.walkbench("check largest.c largest.py --input failed/failure.txt").stdout)
        self.walkbench("check largest.c first_three.py --input failed/failure.txt", exit=1)

    def test_a_problem_builds_against_either_header(self):
        for headers in "", " -Iinclude":
            for flag, answer in ("", "3"), ("-DVALUE", "1"), ("-DARRAY", "[1]"):
                done = self.walkbench("solve", [f"largest.c:{flag}{headers}"], "failed/failure.txt")
                self.assertEqual(done.stdout.strip(), answer)

    def test_a_program_builds_against_either_header(self):
        self.assert_the_library_is_as_it_was()
