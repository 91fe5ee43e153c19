"""What is timed, and that neither side can spoil it. No test here asserts a speed."""

import csv
import json
import shutil

from harness import BRIEFLY, CANDIDATES, EXAMPLES, PROBLEMS, ROOT, SANITIZED, Case

SAMPLES = "--samples 6 --sample-time 0.0001"
METERED = not SANITIZED


class Fairness(Case):
    def setUp(self):
        super().setUp()
        for source in CANDIDATES / "habits.cpp", PROBLEMS / "rare.c", EXAMPLES / "plain.c":
            shutil.copy(source, self.folder)

    def column(self, name, folder="r"):
        return [row[name] for row in self.rows(folder)]


class Pools(Fairness):
    def test_small_instances_get_company(self):
        self.walkbench("run rare.c n=1e4,1e6 --out r", SAMPLES)
        self.assertEqual(self.column("instances"), ["27", "27", "1", "1"])
        self.assertEqual(self.column("answer")[0], self.walkbench("solve rare.c n=1e4").stdout.strip())
        self.walkbench("run maze n=9 --algo plain.c --instances 50 --timer gbench,hyperfine --out m", SAMPLES)
        self.assertEqual(self.column("instances", "m"), ["50", "1"])
        self.walkbench("run knight n=5 k=3 --algo rolling --out k", SAMPLES)
        self.assertEqual((self.column("instances", "k"), self.column("note", "k")), (["1"], [""]))

    def test_one_instance_from_a_file_is_said(self):
        (self.folder / "in.txt").write_text("items = [1,2,3]")
        self.assertIn("one instance", self.walkbench("run rare.c --input in.txt --out r", SAMPLES).stderr)
        self.assertEqual(self.column("instances"), ["1", "1"])
        done = self.walkbench("compare rare.c forwards backwards --input in.txt --seconds 0.1")
        self.assertIn("one instance", done.stdout)

    def test_a_failure_on_any_of_them_costs_the_time(self):
        for flaw, status, exit in ("IS_WRONG", "wrong", 0), ("CRASHES", "crash", 1), ("WRITES", "wrong", 1):
            run = f"run rare.c:-DFLAW={flaw} n=5 --out r --overwrite"
            self.walkbench(run, SAMPLES, "--instances 1")
            done = self.walkbench(run, SAMPLES, "--instances 300", exit=1)
            self.assertEqual((self.column("status")[1], self.column("median_s")[1]), (status, ""))
            self.assertEqual(self.column("status")[0], "ok")
            repeat = done.stderr.split("repeat it: ")[1].splitlines()[0]
            self.assertEqual(self.shell(repeat).returncode, exit)
            self.assertIn("items = [7,", self.shell(repeat.replace(" solve ", " gen ").split(" --algo")[0]).stdout)


class Habits(Fairness):
    def compare(self, old, new):
        done = self.walkbench("compare knight n=20 k=40 --seconds 0.1 --json", [old, new])
        return json.loads(done.stdout)["points"][0]

    def test_state_is_noticed_wherever_it_is_kept(self):
        for habit in "CACHES", "MEMOISES", "FILLS_A_GLOBAL", "CACHES_BY_THREAD", "CACHES_WITH_A_THREAD":
            with self.subTest(habit=habit):
                done = self.walkbench(
                    f"run knight n=20 k=40 --algo rolling --algo habits.cpp:-DHABIT={habit} --out r --overwrite",
                    BRIEFLY,
                )
                self.assertIn("keeps state", done.stderr)
                self.assertEqual(self.column("timed_calls"), ["repeated", "first"])
                self.assertEqual(["keeps state" in note for note in self.column("note")], [False, True])

    def test_both_sides_are_then_timed_on_first_calls(self):
        point = self.compare("habits.cpp", "habits.cpp:-DHABIT=CACHES")
        self.assertEqual([point["first_calls"], point["old"]["keeps_state"], point["new"]["keeps_state"]], [1, 0, 1])

    def test_the_kind_of_call_can_be_chosen(self):
        run = "run knight n=20 k=40 --algo rolling --algo habits.cpp:-DHABIT=CACHES --out"
        for calls in "first", "repeated":
            self.assertIn("keeps state", self.walkbench(run, calls, "--calls", calls, BRIEFLY).stderr)
            self.assertEqual(self.column("timed_calls", calls), [calls] * 2)
        self.assertIn("timed first calls", self.walkbench("diff repeated first --fail-slower 5%", exit=3).stdout)

    def test_a_leak_is_named(self):
        point = self.compare("habits.cpp", "habits.cpp:-DHABIT=LEAKS")
        self.assertEqual([point["old"]["leaked_bytes"], point["new"]["leaked_bytes"] >> 10], [0, 10 * METERED])
        self.assertEqual("leaks 10 KiB a call" in point["new"]["note"], METERED)

    def test_neither_side_reaches_the_other(self):
        for other in "habits.cpp:-Ofast", "habits.cpp:-DHABIT=ROUNDS_UP":
            point = self.compare("habits.cpp:-DHABIT=IS_PICKY", other)
            self.assertEqual([point["old"]["status"], point["new"]["status"]], ["ok", "ok"])
        self.assertEqual(self.processes_here(), [])

    def test_a_hang_beyond_the_tiny_instances(self):
        found = self.walkbench("check rare.c:-DFLAW=HANGS_FROM_40 --seconds 20 --timeout 0.5", exit=1).stdout
        self.assertRegex(found, r"(?s)backwards hangs.*n=40,")
        self.walkbench("check rare.c:-DFLAW=HANGS_FROM_40 --input failure.txt --timeout 0.5", exit=1)
        self.walkbench("check rare.c:-DFLAW=IS_EXPONENTIAL --seconds 1")


class Diff(Fairness):
    """Each test writes its own times into a real folder, and into a copy."""

    def setUp(self):
        super().setUp()
        self.walkbench("run maze n=9 --algo rolling,plain.c:-O1 --timeout 1 --out old", BRIEFLY)
        self.rewrite("old", "samples.csv", lambda row: {"seconds": 1 + int(row["round"]) / 1000, "pace_s": 1})

    def rewrite(self, folder, name, change):
        rows = [row | change(row) for row in self.rows(folder, name)]
        with open(self.folder / folder / name, "w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)

    def later(self, factor=1, pace=1, **manifest):
        shutil.copytree(self.folder / "old", self.folder / "new", dirs_exist_ok=True)
        self.rewrite("new", "samples.csv", lambda row: {"seconds": factor * float(row["seconds"]), "pace_s": pace})
        path = self.folder / "new/run.json"
        path.write_text(json.dumps(json.loads(path.read_text()) | manifest))

    def diff(self, exit):
        done = self.walkbench("diff old new --fail-slower 20%", exit=exit)
        return done.stdout + done.stderr

    def test_a_change_must_be_beyond_the_drift(self):
        for factor, pace, build, exit, words in [
            (1.5, 1, "other", 1, "0 faster, 2 slower"),
            (0.5, 1, "other", 0, "2 faster, 0 slower"),
            (1.5, 1.4, "other", 3, "drifted too much to tell; the new takes 1.5 times as long, but a fixed loop"),
            (1, 0.6, "other", 3, "undecided"),
            (1.9, 1, None, 3, "but the code is the same"),
            (1.05, 1, None, 0, "gate passed"),
        ]:
            with self.subTest(factor=factor, pace=pace, build=build):
                self.later(factor, pace, id="later", **({"build": build} if build else {}))
                self.assertIn(words, self.diff(exit))

    def test_a_timeout_of_the_same_code_is_drift(self):
        self.rewrite("old", "samples.csv", lambda row: {"seconds": 0.1})
        for build, exit in ({}, 3), ({"build": "other"}, 1):
            self.later(id="later", **build)
            self.rewrite("new", "results.csv", lambda row: {"status": "timeout"})
            self.diff(exit)

    def test_another_method_or_compiler_is_named(self):
        self.later()
        self.assertNotIn("LIKE FOR LIKE", self.diff(0))
        manifest = json.loads((self.folder / "old/run.json").read_text())
        source = manifest["sweeps"][0]["algorithms"][1]["source"]
        self.assertRegex(source["compiler"], r"\d+\.\d+")
        self.assertRegex(source["command"], r"-O3 .* -O1$")
        source["compiler"], manifest["sweeps"][0]["instances"] = "tcc", 77
        self.later(sweeps=manifest["sweeps"])
        self.assertRegex(self.diff(0), r"(?s)timing method: .*--instances 77.*compiler of plain.c: .*'tcc' now")
        stored = ROOT / "tests/released/v1/whole"
        self.assertIn("'one instance, repeated' before", self.walkbench("diff", stored, "old", exit=3).stderr)
