import csv
import shutil
import xml.dom.minidom

from folders import write_folder
from harness import BRIEFLY, EXAMPLES, ROOT, Case


class Report(Case):
    def test_findings_follow_the_data(self):
        write_folder(self.folder / "r")
        summary = self.walkbench("report r --png --pdf").stdout
        self.assertIn("linear is fastest up to about k = 300, then steady.", summary)
        self.assertIn("linear needs 500,000 times the memory of steady at k = 1e6", summary)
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
