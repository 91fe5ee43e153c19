"""Every sentence of the findings is true of its rows: folders are made from known laws, with noise, gaps and timeouts.

This reads the sentences back, and knows the rules only from the manual. One that it cannot read fails.
"""

import collections
import itertools
import math
import random
import re

from folders import TIMEOUT, skipped, timed, write_own_folder
from harness import Case

NAMES = ["ant", "bee", "cat", "dog", "eel"]
LIST = r"[a-z]{3}(?:, [a-z]{3})*(?: (?:and|or) [a-z]{3})?"
NUMBER = r"\d(?:[\d.e]|,\d)*"
CLAUSE = re.compile(
    rf"(?:(?P<again>again)|(?P<count>\d) algorithms|(?P<names>{LIST}))"
    r"(?P<verb> is fastest| leads| are level and fastest| are level| share the lead)?"
    rf"(?: at n = (?P<at>{NUMBER})|(?: up to n (?P<sign>[=≈]) | from there to n = | from n = (?P<start>{NUMBER}) to )"
    rf"(?P<about>about )?(?P<end>{NUMBER}))(?:, and |, |$)"
)
AXES = [[*range(1, 13)], [2, 5, 10, 20, 50, 100, 200, 500, 1000], [4**i for i in range(10)], [1, 2, 3, 10, 1000]]


def names_in(text):
    return re.split(", | and | or ", text)


def number(text):
    return float(text.replace(",", ""))


def draw_law(chance):
    """Its model, its exponent or base, and the function."""
    model, value = chance.choice(
        [("constant", 0), ("log", 0), ("power", 1), ("power", 1), ("power", 2), ("power", 3), ("exponential", 2)]
    )
    overhead, factor = 10 ** chance.uniform(-7, -5), 10 ** chance.uniform(-9, -5)
    growth = {"constant": lambda n: 1, "log": math.log2, "power": lambda n: n**value}.get(
        model, lambda n: 2 ** min(n, 99)
    )
    return model, value, lambda n: overhead + factor * growth(n)


class World:
    def __init__(self, seed):
        chance = random.Random(seed)
        self.names, self.xs = NAMES[: chance.randint(1, 5)], chance.choice(AXES)
        self.laws, self.rows = {}, {}
        noise = chance.choice([0.005, 0.03, 0.08])
        for name in self.names:
            twin = self.laws.get(chance.choice(NAMES[:3]))
            self.laws[name] = twin if twin and chance.random() < 0.4 else draw_law(chance)
            hands_over = chance.choice(self.xs) if name != "ant" and chance.random() < 0.2 else 0
            for x in self.xs:
                code = "ant" if x <= hands_over else name
                self.rows[name, x] = self.draw_row(chance, self.laws[code][2](x), noise, code)

    @staticmethod
    def draw_row(chance, seconds, noise, code):
        seconds = float(f"{seconds * math.exp(chance.gauss(0, noise)):.6g}")
        if seconds > TIMEOUT:
            return {**(skipped("time") if seconds > 5 * TIMEOUT else {"status": "timeout"}), "ran": code}
        if chance.random() < 0.04:
            return chance.choice([None, skipped("unsupported"), skipped("memory"), {"status": "wrong"}])
        width = 1 + chance.uniform(0, 3 * noise)
        status = "unverified" if chance.random() < 0.01 else "ok"
        peak = chance.choice([64, 100, 4096])
        return timed(seconds, low_s=seconds / width, high_s=seconds * width, ran=code, status=status, peak_bytes=peak)

    def time(self, name, x):
        return (self.rows[name, x] or {}).get("median_s")

    def too_slow(self, name, x):
        row = self.rows[name, x] or {}
        return row.get("status") == "timeout" or row.get("skipped_for") == "time"

    def differ(self, a, b, x):
        return self.rows[a, x]["ran"] != self.rows[b, x]["ran"]

    def beats(self, a, b, x):
        if not self.time(a, x) or not (self.time(b, x) or self.too_slow(b, x)) or not self.differ(a, b, x):
            return False
        apart = self.time(b, x) and self.rows[a, x]["high_s"] < self.rows[b, x]["low_s"]
        return self.too_slow(b, x) or (apart and 1.1 * self.time(a, x) < self.time(b, x))

    def rivals(self, name, x):
        return [b for b in self.names if (self.time(b, x) or self.too_slow(b, x)) and self.differ(name, b, x)]


class Claims(Case):
    def assert_leads(self, world, leader, x, shared, unverified):
        self.assertTrue(world.time(leader, x) and world.rivals(leader, x), (leader, x))
        self.assertTrue(unverified or world.rows[leader, x]["status"] == "ok")
        for rival in world.rivals(leader, x):
            if world.beats(rival, leader, x):
                self.assertTrue(shared and world.time(leader, x) <= 1.25 * world.time(rival, x), (leader, x))

    def check_leads(self, world, sentence):
        text = sentence.removesuffix("; the table has the rest").removesuffix(", by unverified times")
        clauses = list(CLAUSE.finditer(text))
        self.assertEqual("".join(clause[0] for clause in clauses), text)
        self.assertLessEqual(len(clauses), 3)
        self.assertLessEqual(len(set(re.findall("|".join(NAMES), text))), 3)
        following = min(x for x in world.xs if any(world.rows[name, x] for name in world.names))
        leaders = []
        for clause in clauses:
            start = number(clause["at"] or clause["start"] or str(following))
            following = number(clause["at"] or clause["end"])
            rough = bool(clause["sign"] == "≈" or clause["about"])  # the value is then the next leader's first
            points = [x for x in world.xs if start <= x <= following - rough]
            self.assertTrue(points)
            if clause["count"]:
                for x in points:
                    present = [name for name in world.names if world.time(name, x)]
                    rivals = [(a, b) for a in present for b in present if world.beats(a, b, x)]
                    far = {b for a, b in rivals if world.time(b, x) > 1.25 * world.time(a, x)}
                    self.assertGreaterEqual(len(present) - len(far), int(clause["count"]))
                continue
            leaders = leaders if clause["again"] else names_in(clause["names"])
            shared = len(leaders) > 1 and "level" not in clause[0]
            for x, leader in itertools.product(points, leaders):
                self.assert_leads(world, leader, x, shared, "unverified" in sentence)

    def check_laws(self, world, text):
        for part in text.split(";"):
            law, names, start, end = re.fullmatch(
                rf" about (\S+) for ({LIST}) \(n = ({NUMBER}) to ({NUMBER})\)", part
            ).groups()
            for name in names_in(names):
                shown = [x for x in world.xs if number(start) <= x <= number(end) and world.time(name, x)]
                self.assertTrue(shown and world.rows[name, shown[-1]])
                model, value, seconds = world.laws[world.rows[name, shown[-1]]["ran"]]
                rise = seconds(number(end)) / seconds(number(start))
                if law == "constant":
                    self.assertLess(rise, 1.6)
                elif law == "logarithmic":  # a power that has hardly left its overhead behind may pass for it
                    self.assertTrue(model == "log" or 1.2 < rise < 3, (model, rise))
                elif law.endswith("^n"):
                    self.assertEqual(model, "exponential")
                    self.assertAlmostEqual(float(law[:-2]), value, delta=0.4)
                else:
                    self.assertEqual(model, "power")
                    self.assertAlmostEqual(1 if law == "linear" else float(law[2:]), value, delta=0.3 * value)

    def check_limits(self, world, text):
        for kind, stops in re.findall(r"he (time|memory) limit stops ([^;]*)", text):
            for names, start in re.findall(rf"({LIST}) from n = ({NUMBER})", stops):
                for name in names_in(names):
                    self.assertEqual(world.too_slow(name, number(start)), kind == "time")
                    self.assertFalse(any(world.time(name, x) for x in world.xs if x >= number(start)))

    def check(self, world, sentence):
        """Returns the kind of sentence."""
        if found := re.fullmatch(
            rf"(\w+) is ({NUMBER}) times as fast as (\w+), the next best at n = ({NUMBER})", sentence
        ):
            fast, slow, x = found[1], found[3], number(found[4])
            self.assertTrue(world.beats(fast, slow, x))
            self.assertAlmostEqual(world.time(slow, x) / world.time(fast, x) / number(found[2]), 1, delta=0.051)
            quicker = [
                b for b in world.rivals(fast, x) if not world.too_slow(b, x) and world.time(b, x) < world.time(slow, x)
            ]
            self.assertEqual([b for b in quicker if world.rows[b, x]["ran"] == b], [])
            return "margin"
        if found := re.fullmatch(
            rf"(\w+) needs ({NUMBER}) times the memory of (\w+) at n = ({NUMBER}) \(.*\)", sentence
        ):
            most, least = (world.rows[name, number(found[4])]["peak_bytes"] for name in (found[1], found[3]))
            self.assertAlmostEqual(most / least / number(found[2]), 1, delta=0.051)
            return "memory"
        if sentence.startswith("Growth is"):
            self.check_laws(world, sentence.removeprefix("Growth is"))
            return "laws"
        if " limit stops " in sentence:
            self.check_limits(world, sentence)
            return "limits"
        if re.match(r"\w+ takes ", sentence) or sentence.startswith("No case has a time"):
            self.assertFalse(any(world.time(a, x) and world.rivals(a, x) for a in world.names for x in world.xs))
            return "alone"
        self.check_leads(world, sentence)
        return "crossover" if re.search("≈|about", sentence) else "leads"

    def test_every_sentence_is_true_of_its_rows(self):
        kinds = collections.Counter()
        for seed in range(500):
            world = World(seed)
            write_own_folder(
                self.folder / str(seed), world.names, {"n": world.xs}, lambda place, x, w=world: w.rows[NAMES[place], x]
            )
            for sentence in re.findall(r"^- (.*)\.$", self.walkbench(f"report {seed} --markdown").stdout, re.MULTILINE):
                with self.subTest(seed=seed, sentence=sentence):
                    kinds[self.check(world, sentence)] += 1
        self.assertEqual(len(kinds), 7)
        self.assertGreater(min(kinds.values()), 20, kinds)

    def test_that_false_sentences_fail(self):
        world = World(0)
        world.names, world.xs = ["ant", "bee"], [1, 2]
        world.rows = {("ant", 1): timed(1, ran="ant"), ("bee", 1): timed(2, ran="bee")}
        world.rows |= {("ant", 2): {"status": "timeout", "ran": "ant"}, ("bee", 2): timed(2, ran="bee")}
        self.check(world, "ant leads at n = 1, and bee at n = 2")
        for sentence in "ant is fastest from n = 1 to 2", "bee is fastest from n = 1 to 2", "ant is fastest throughout":
            self.assertRaises(AssertionError, self.check, world, sentence)

    def said(self, *arguments, **options):
        write_own_folder(self.folder / "r", *arguments, **options)
        return self.walkbench("report r --markdown").stdout

    def test_an_integer_crossover_is_whole(self):
        said = self.said(["a", "b"], {"k": [1, 2, 3, 4]}, lambda place, k: timed(8 if place else k**2.5))
        self.assertIn("a leads up to k = 2, and b from k = 3 to 4.", said)

    def test_the_same_code_neither_wins_nor_loses(self):
        said = self.said(["a", "b"], {"k": [1, 2]}, lambda place, k: timed([1, 5][place] ** (3 - 2 * k), ran="a"))
        self.assertNotRegex(said, r"is fastest|times as fast|\| \*\*")

    def test_seeds_that_disagree_are_not_level(self):
        said = self.said(
            ["a", "b"],
            {"n": [1, 2], "seed": [1, 2, 3]},
            lambda place, n, seed: timed(1 if place else [0.2, 5][seed == 2]),
        )
        self.assertIn("a and b share the lead from n = 1 to 2 (the winner depends on the seed).", said)

    def test_seeds_are_pooled(self):
        def outcome(place, n, seed):
            return (
                {"status": "timeout"} if (place, n, seed) == (0, 100, 7) else timed(n * seed * [1, 1.5][place] / 1000)
            )

        said = self.said(["a", "b"], {"n": [1, 10, 100], "seed": range(1, 10)}, outcome)
        self.assertIn("(seed=1..9)", said)
        self.assertIn("| 10 | **50 ms** | 75 ms |\n| 100 | timeout | 750 ms |", said)
        self.assertIn("54 cases: 53 timed", said)
        self.walkbench("report r")
        self.assertIn("\n10 0.05 0.01 0.09 ", (self.folder / "r/charts/sorting-time.dat").read_text())
