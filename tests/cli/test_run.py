import itertools
import json
import os
import resource
import signal
import subprocess

from harness import BRIEFLY, FAULTY, WALKBENCH, Case, words_of

LONG = ["run maze n=4..15:+1 --algo rolling,table", BRIEFLY]
UNTIMED = ["median_s", "low_s", "high_s", "cpu_s", "busy_cores", "disturbance"]


class Run(Case):
    def stable_rows(self, folder):
        return [{key: row[key] for key in row if key not in UNTIMED} for row in self.rows(folder)]

    def test_rows_are_verified_by_something_independent(self):
        self.walkbench(
            "run walks family=complete n=4 k=3,60 --algo dfs,table,rolling --timer gbench,hyperfine --out r", BRIEFLY
        )
        rows = self.rows("r")
        self.assertEqual([row["status"] for row in rows], ["ok"] * 6 + ["skipped", "ok", "ok"] * 2)
        for row in rows:
            if row["status"] == "ok":
                self.assertNotIn(
                    row["verified_by"], ["", "dfs"] if row["algorithm"] == "dfs" else ["", "table", "rolling"]
                )
                self.assertTrue(0 < float(row["low_s"]) <= float(row["median_s"]) <= float(row["high_s"]))
            else:
                self.assertEqual((row["median_s"], row["note"][:12]), ("", "estimated at"))
        self.assertEqual(rows[2]["peak_bytes"], "64")
        self.assertEqual(len(self.rows("r", "samples.csv")), 10 * 6)
        self.assertEqual(json.loads((self.folder / "r/run.json").read_text())["format"], 1)

    def test_a_wrong_answer_gets_no_time_and_a_command_that_repeats_it(self):
        done = self.walkbench(
            "run walks family=complete n=3 k=5,6 source=0 target=1 --algo wrong --out r",
            BRIEFLY,
            program=FAULTY,
            exit=1,
        )
        right, wrong = self.rows("r")
        self.assertEqual((right["status"], wrong["status"], wrong["median_s"]), ("ok", "wrong", ""))
        self.assertIn("it gave 22; expected 21", done.stderr)
        self.assertEqual(self.shell(done.stderr.split("repeat it: ")[1].splitlines()[0]).stdout, "22\n")

    def test_each_fault_becomes_a_row(self):
        words = "run walks k=3 --algo fickle,crash,hang,hungry,rolling --timeout 1 --memory 8M --out r"
        self.walkbench(words, BRIEFLY, program=FAULTY, exit=1)
        self.assertEqual([row["status"] for row in self.rows("r")], ["wrong", "crash", "timeout", "memory", "ok"])
        self.assertIn("SIGILL", self.rows("r")[1]["note"])
        self.assertEqual(self.processes_here(), [])

    def test_a_rivals_exact_answer_is_no_leak(self):
        self.walkbench("run walks family=complete n=5 k=5000 --exact --algo foreign --out r", BRIEFLY, program=FAULTY)
        self.assertEqual([(row["status"], row["note"]) for row in self.rows("r")], [("ok", "")])

    def test_a_timeout_skips_along_sizes_only(self):
        self.walkbench("run walks k=3,4 mod=5,7 --algo hang --timeout 0.1 --out r", BRIEFLY, program=FAULTY)
        self.assertEqual([row["status"] for row in self.rows("r")], ["timeout", "timeout", "skipped", "skipped"])

    def test_problems_show_before_any_work(self):
        self.assertIn("off the board", self.walkbench("run knight n=9,3 row=5 --out r", exit=2).stderr)
        self.assertIn("gnuplot-nox", self.walkbench("run knight n=3 --out r", env={"PATH": "/nowhere"}, exit=3).stderr)
        (self.folder / "s").write_text("# sweeps\r\nknight n=3\r\nknight m=3\r\n")
        self.assertIn("s, line 3: unknown parameter", self.walkbench("run --suite s --out r", exit=2).stderr)
        self.assertFalse((self.folder / "r").exists())

    def start(self, folder):
        command = [WALKBENCH, *words_of([*LONG, "--out", folder])]
        environment = {**os.environ, "TMPDIR": str(self.folder)}
        process = subprocess.Popen(
            command, cwd=self.folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        self.addCleanup(process.stderr.close)
        for _ in range(3):  # a line for each instance that starts
            process.stderr.readline()
        return process

    def test_a_stopped_run_resumes_to_the_same_rows(self):
        self.walkbench(*LONG, "--out whole")
        for number in signal.SIGINT, signal.SIGKILL:
            process = self.start(number.name)
            process.send_signal(signal.SIGSTOP)
            self.assertIn("another walkbench", self.walkbench(*LONG, "--resume --out", number.name, exit=3).stderr)
            process.send_signal(number)
            process.send_signal(signal.SIGCONT)
            self.assertEqual(process.wait(), -number)
            self.assertEqual(self.processes_here(), [])
            self.assertLess(len(self.rows(number.name)), 24)
            self.assertIn(
                "different command", self.walkbench(*LONG, "seed=2 --resume --out", number.name, exit=2).stderr
            )
            self.walkbench(*LONG, "--resume --out", number.name)
            self.assertEqual(self.stable_rows(number.name), self.stable_rows("whole"))

        def small_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000))

        self.assertIn("cannot write", self.walkbench(*LONG, "--out full", exit=3, preexec_fn=small_disk).stderr)
        self.assertTrue(all(row["seconds"] for row in self.rows("full", "samples.csv")))
        self.assertIn("different build", self.walkbench(*LONG, "--resume --out full", exit=2, program=FAULTY).stderr)
        self.walkbench(*LONG, "--resume --out full")
        self.assertEqual(self.stable_rows("full"), self.stable_rows("whole"))
        self.assertEqual(len(self.rows("full", "samples.csv")), 24 * 6)
        self.assertIn("already holds", self.walkbench(*LONG, "--out whole", exit=3).stderr)

    def test_refining_adds_values_before_a_limit_and_resumes(self):
        words = ["run maze family=open n=2,4,1000 seed=1..3 --algo dfs,rolling --timeout 0.05 --refine", BRIEFLY]
        process = subprocess.Popen(
            [WALKBENCH, *words_of(words), "--out", "r"],
            cwd=self.folder,
            stderr=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
        )
        with process:
            for _ in range(11):  # into the first value that it adds
                process.stderr.readline()
            process.kill()
        self.assertNotIn("incomplete", self.walkbench(*words, "--out r --resume").stdout)
        rows = self.rows("r")
        added = json.loads((self.folder / "r/run.json").read_text())["sweeps"][0]["refined"]["values"]
        cases = itertools.product(["2", "4", "1000", *added], "123", ["dfs", "rolling"])
        self.assertCountEqual([(row["n"], row["seed"], row["algorithm"]) for row in rows], cases)
        self.assertGreater(len({row["n"] for row in rows if (row["algorithm"], row["status"]) == ("dfs", "ok")}), 3)
        self.walkbench(*words, "--out r --resume")
        self.assertEqual(self.rows("r"), rows)
        self.walkbench(words[0].removesuffix("--refine"), BRIEFLY, "--out plain")
        self.assertIn(" 0 lost", self.walkbench("diff r plain").stdout)

    def test_a_row_names_the_code_that_ran(self):
        self.walkbench("run walks n=8 k=15,16 --algo recurrence,fast=rolling-fast --out r", BRIEFLY)
        self.assertEqual([row["ran"] for row in self.rows("r")], ["rolling-fast", "rolling-fast", "", "rolling-fast"])

    def test_either_name_of_the_recurrence_takes_any_modulus(self):
        for problem in "walks n=8 k=1e9", "maze n=4 repeat=1e9":
            self.walkbench("run", problem, "mod=1e9,1e9+7 --algo recurrence,reeds-sloane --out r --overwrite", BRIEFLY)
            self.assertEqual([row["status"] for row in self.rows("r")], ["ok"] * 4)
            self.assertEqual([row["ran"] for row in self.rows("r")], ["reeds-sloane", "", "", "recurrence"])

    def test_shards_from_gnu_parallel_merge_into_the_whole(self):
        (self.folder / "s").write_text(
            "".join(f"{p} n=4,5 --algo rolling --samples 6 --instances 3\n" for p in ["walks", "knight", "maze"])
        )
        self.walkbench("run --suite s --out whole")
        words = [
            "--will-cite",
            "-q",
            WALKBENCH,
            "run",
            "--suite",
            "s",
            "--shard",
            "{}/2",
            "--out",
            "part-{}",
            ":::",
            "1",
            "2",
        ]
        self.walkbench(words, program="parallel")
        message = self.walkbench("merge part-1 part-1 --out merged", exit=2).stderr
        self.assertRegex(message, "shard 1/2 is doubled.*shard 2/2 is missing")
        self.walkbench("merge part-2 part-1 --out merged")
        self.assertEqual(self.stable_rows("merged"), self.stable_rows("whole"))
