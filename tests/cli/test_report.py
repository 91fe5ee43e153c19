import csv
import re
import shutil
import xml.dom.minidom

from folders import KS, skipped, timed, write_folder, write_own_folder
from harness import BRIEFLY, EXAMPLES, ROOT, Case


class Report(Case):
    def test_findings_follow_the_data(self):
        write_folder(self.folder / "r")
        summary = self.walkbench("report r --png --pdf").stdout
        self.assertIn("linear leads up to k ≈ 300, and steady from there to k = 1e6.", summary)
        self.assertIn("linear needs 76.3 MiB of memory at k = 1e6, and steady only 160 B.", summary)
        (crossover,) = self.rows("r", "crossovers.csv")
        self.assertAlmostEqual(float(crossover["at"]), 300, delta=1)
        fits = [(row["model"], round(float(row["value"]), 4)) for row in self.rows("r", "fits.csv")]
        self.assertEqual(fits, [("power", 1), ("constant", 0.0003)])
        for ending in "svg", "png", "pdf", "gp", "dat":
            self.assertGreater((self.folder / f"r/charts/laws-time.{ending}").stat().st_size, 100)
        self.assertIn("| 1 | **1 µs** | 300 µs |", self.walkbench("report r --markdown").stdout)

    def test_a_spreadsheet_changes_nothing_or_is_named(self):
        write_folder(self.folder / "r")
        self.walkbench("report r")
        page = (self.folder / "r/report.html").read_text()
        rows = self.rows("r")
        with open(self.folder / "r/results.csv", "w", newline="", encoding="utf-8-sig") as file:
            writer = csv.DictWriter(file, sorted(rows[0]), delimiter=";")
            writer.writeheader()
            for row in reversed(rows):
                writer.writerow(
                    {key: "1E+06" if cell == "1000000" else cell.replace(".", ",") for key, cell in row.items()}
                )
        self.walkbench("report r")
        self.assertEqual((self.folder / "r/report.html").read_text(), page)
        results = self.folder / "r/results.csv"
        results.write_text(results.read_text("utf-8").replace(";1e-06;", ";0,00;"), "utf-8")
        self.assertRegex(self.walkbench("report r", exit=2).stderr, r"line \d+: median_s.*rounded")

    def test_nothing_to_draw_is_a_note(self):
        write_folder(self.folder / "r", status="timeout")
        self.walkbench("report r")
        self.assertIn("nothing to draw", (self.folder / "r/report.html").read_text())
        self.assertEqual(list((self.folder / "r/charts").glob("*.svg")), [])

    def test_names_stay_text(self):
        name = "=1+`touch made`'\"$(touch made)<script>&_.c"
        shutil.copy(EXAMPLES / "plain.c", self.folder / name)
        self.walkbench("run maze n=3,4 --timer gbench,hyperfine --out r --algo", [name, "--name", name], BRIEFLY)
        self.assertEqual({(row["algorithm"], row["status"]) for row in self.rows("r")}, {("'" + name, "ok")})
        self.assertEqual(list(self.folder.rglob("made")), [])
        self.assertEqual((self.folder / "r/report.html").read_text().count("<script>"), 1)
        for chart in (self.folder / "r/charts").glob("*.svg"):
            self.assertEqual(xml.dom.minidom.parse(str(chart)).getElementsByTagName("script"), [])

    def test_the_published_run_still_opens(self):
        shutil.copytree(ROOT / "results" / "reference", self.folder / "r")
        self.assertIn("0 timed but unverified, 0 wrong", self.walkbench("report r").stdout)
        self.assertTrue((self.folder / "r/charts/walks-map-winners.svg").exists())

    def test_diff(self):
        write_folder(self.folder / "old")
        write_folder(self.folder / "slow", slowdown=1.5, flags="-O0")
        write_folder(self.folder / "lost", status="timeout")
        self.assertIn("unpaired", self.walkbench("diff old old --fail-slower 5%").stderr)
        done = self.walkbench("diff old slow --fail-slower 5%", exit=1)
        self.assertIn("0 faster, 7 slower, 7 unclear", done.stdout)
        self.assertIn("NOT LIKE FOR LIKE: flags", done.stderr)
        self.assertIn("14 lost", self.walkbench("diff old lost --fail-slower 5%", exit=1).stdout)


def linear_or_steady(place, n, *_):
    return timed(3e-4 if place else n * 1e-6)


class OwnProblems(Case):
    def report(self, *arguments, **options):
        write_own_folder(self.folder / "r", *arguments, **options)
        return " ".join(self.walkbench("report r").stdout.split())

    def read(self, path):
        return (self.folder / "r" / path).read_text("utf-8")

    def texts(self, chart):
        """What a reader sees in a chart."""
        drawing = xml.dom.minidom.parseString(self.read(f"charts/{chart}.svg"))
        nodes = [*drawing.getElementsByTagName("text"), *drawing.getElementsByTagName("tspan")]
        texts = ["".join(child.data for child in node.childNodes if child.nodeName == "#text") for node in nodes]
        return [text.strip().replace("\u2060", "") for text in texts if text.strip()]

    def test_the_source_stands_for_what_built_in_problems_state(self):
        summary = self.report(["insertion", "radix"], {"n": KS}, linear_or_steady)
        self.assertIn("insertion leads up to n ≈ 300, and radix from there to n = 1e6.", summary)
        markdown = self.walkbench("report r --markdown").stdout
        self.assertIn("| algorithm | measured |\n", markdown)
        for text in markdown, self.read("report.html"):
            self.assertIn("sorting.c (SHA-256 0123456789ab), compiled by cc (Debian 12.2.0) 12.2.0 with -O2.", text)
            self.assertNotRegex(text, "It asks for|stated|plain")
        self.assertIn("speed-up over insertion", self.texts("sorting-speedup"))

    def test_a_common_meter_is_said_once(self):
        self.report(["insertion", "radix"], {"n": KS}, linear_or_steady)
        for chart in "sorting-memory", "sorting-tradeoff":
            self.assertEqual(" ".join(self.texts(chart)).count("resident"), 1)

    def test_meters_that_differ_are_named(self):
        self.report(["a"], {"n": KS}, lambda place, n: timed(1, meter=["resident", "process"][place]), ["b"])
        self.assertLessEqual({"a (resident)", "b (process)"}, set(self.texts("sorting-memory")))

    def test_every_solver_has_one_look_of_its_own(self):
        solvers, candidates = [f"own{i}" for i in range(20)], ["first.c", "second.c"]
        self.report(solvers, {"n": KS}, lambda place, n: timed(n * 1e-6 * (place + 1)), candidates)
        pattern = r"set label '(own\d+|\w+\.c)' .* textcolor linestyle (\d+)"
        styles = [
            dict(re.findall(pattern, self.read(f"charts/sorting-{kind}.gp"))) for kind in ("time", "memory", "tradeoff")
        ]
        self.assertEqual(styles, [styles[0]] * 3)
        shown = self.shell(
            "cd r/charts && gnuplot -e \"name='x'; width=height=99; paper=0; load 'style.gp'; show style line\""
        )
        pattern = r'linestyle (\d+),.* linecolor rgb "(\S+)".* pointtype (\d+)'
        defined = {style: (colour, int(marker)) for style, colour, marker in re.findall(pattern, shown.stderr)}
        looks = [defined[styles[0][name]] for name in solvers + candidates]
        self.assertEqual(len(set(looks)), 22)
        self.assertEqual([len(set(part)) for part in zip(*looks[10:])], [12, 12])

    def test_parameters_may_be_named_like_columns(self):
        axes = {"samples": KS, "threads": [8], "timer": [5]}
        self.report(["a", "b"], axes, linear_or_steady, fixed={"größe": "3"}, threads=(1, 2))
        self.assertEqual(
            {(row["parameter"], row["fixed"], row["at"]) for row in self.rows("r", "crossovers.csv")},
            {("samples", f"größe=3 threads=8 timer=5 --threads={count}", "300") for count in (1, 2)},
        )

    def test_negative_values_are_numbers_without_a_law(self):
        shifts = [-50_000, -40_000, -30_000, -20_000, -10_000, 0, 1, 10, 100, 1000, 10_000]
        summary = self.report(["a", "b"], {"shift": shifts}, lambda place, x: timed(35 if place else 60 + x / 1000))
        self.assertIn("a leads up to shift ≈ -25,000, and b from there to shift = 10,000.", summary)
        (crossover,) = self.rows("r", "crossovers.csv")
        self.assertTrue(-30_000 < float(crossover["low"]) < -25_000 < float(crossover["high"]) < -20_000, crossover)
        self.assertEqual(self.rows("r", "fits.csv"), [])
        self.assertNotIn("Growth", summary)
        self.assertNotIn("logscale x", self.read("charts/sorting-time.gp"))
        self.assertLessEqual({"-50,000", "-20,000", "0", "10,000"}, set(self.texts("sorting-time")))

    def test_families_are_words(self):
        families = ["1000000", "1", "1.0", "50%", "%s %d", "a, b", "x n=100000"]
        summary = self.report(["a"], {"family": families}, lambda *_: timed(1), fixed={"n": "100000"})
        self.assertIn("sorting (n=1e5)", summary)
        bars = [text for text in self.texts("sorting-time-by-family") if text.startswith("family")]
        self.assertEqual(bars, [f"family = {family}" for family in families])
        for family in families:
            self.assertIn(f">family={family}</td>", self.read("report.html"))

    def test_any_name_stays_text(self):
        names = ["=cmd()", "<script>", "`touch made`", '"; exit #', "std::sort<int>", "a[b[0]]>0", "&#x0;", "@µ_^{}"]
        self.report(names, {"n": KS, "family": names[:6]}, linear_or_steady, problem="]]>`touch made`<script>")
        self.assertEqual(list(self.folder.rglob("made")), [])
        self.assertEqual(self.read("report.html").count("<script>"), 1)
        self.assertNotRegex(self.walkbench("report r --markdown").stdout, r"(?<!\\)[<`]")
        self.assertIn("'=cmd()", {row["algorithm"] for row in self.rows("r", "fits.csv")})
        charts = list((self.folder / "r/charts").glob("*.svg"))
        self.assertEqual(len(charts), 12)
        for chart in charts:
            self.assertLessEqual(set(names), set(self.texts(chart.stem)))

    def test_a_grid_may_be_ragged(self):
        def outcome(place, n, m):
            return linear_or_steady(place, n) if (m, n == 1) != (2, True) and (m < 3 or n == 1000) else None

        summary = self.report(["a", "b"], {"n": KS, "m": [1, 2, 3]}, outcome)
        self.assertIn("With m=2: a leads up to n ≈ 300, and b from there to n = 1e6.", summary)
        self.assertIn("With m=3: b is fastest at n = 1000, in 300 µs.", summary)
        self.assertEqual([row["fixed"] for row in self.rows("r", "crossovers.csv")], ["m=1", "m=2"])
        cells = [
            line.split()[:2] for line in self.read("charts/sorting-winners.dat").splitlines() if line[:1].isdigit()
        ]
        self.assertEqual([column for column, row in cells if row == "1"], list("123456"))
        self.assertEqual([column for column, row in cells if row == "2"], ["3"])

    def test_a_fault_of_the_problem_is_no_limit(self):
        def outcome(place, n):
            if n == 10:
                return skipped("problem", "make_random ran out of memory")
            return skipped("time", "unsupported is only a word here") if n == KS[-1] else timed(1)

        summary = self.report(["a", "b"], {"n": KS}, outcome)
        for text in summary, self.read("report.html"), self.walkbench("report r --markdown").stdout:
            self.assertIn("0 wrong or crashed, 2 over a limit or unsupported, 2 lost to a fault in the problem.", text)
            self.assertRegex(text, "generator or checker failed: 2.*The first: make.*random ran out of memory")
        self.assertLessEqual({"a\u00a0†", "b\u00a0†"}, set(self.texts("sorting-time")))
