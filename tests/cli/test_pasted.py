"""Solutions as they are pasted from a judge's editor, and functions in Python and JavaScript."""

import json
import os
import re
import shlex

from harness import BRIEFLY, EXAMPLES, WALKBENCH, Case

PATHS_PY = """class Solution:
    seen = None
    def uniquePathsWithObstacles(self, obstacleGrid: List[List[int]]) -> int:
        assert not self.seen and all(cell >= 0 for row in obstacleGrid for cell in row)
        self.seen = defaultdict(int)
        print("ok 7", pow(2, 3, 5), inf)
        @cache
        def go(i, j):
            if i == len(obstacleGrid) or j == len(obstacleGrid[0]) or obstacleGrid[i][j]: return 0
            return go(i + 1, j) + go(i, j + 1) if i + j + 2 < len(obstacleGrid) + len(obstacleGrid[0]) else 1
        paths = go(0, 0)
        obstacleGrid[0][0] = -1
        return paths
"""
PATHS_JS = """var uniquePathsWithObstacles = function (grid) {
    console.log("ok 7");
    const go = (i, j) => {
        if (i === grid.length || j === grid[0].length || grid[i][j] === 1) return 0;
        if (grid[i][j] === 0) grid[i][j] = [i + j + 2 < grid.length + grid[0].length ? go(i + 1, j) + go(i, j + 1) : 1];
        return grid[i][j][0];
    };
    return go(0, 0);
};
"""
PATHS_C = """static int add(int a, int b) { return (int)(((unsigned)a + b) REDUCED); }
int uniquePathsWithObstacles(int **g, int rows, int *columns) {
    printf("ok 7\\n");
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns[i]; j++)
            g[i][j] = g[i][j] ? 0 : add(i ? g[i - 1][j] : j == 0, j ? g[i][j - 1] : 0);
    return g[rows - 1][columns[0] - 1];
}
"""
WAYS_CPP = """class Solution {
    int calls;
    int numWays(const set<pair<int, int>> &edges, int from, int to, int k) {
        int ways = k == 0 && from == to;
        for (auto [a, b] : edges)
            if (k > 0 && a == from) ways += numWays(edges, b, to, k - 1);
        return ways;
    }
public:
    int numWays(int n, vector<vector<int>>& relation, int k) {
        set<pair<int, int>> edges;
        for (auto &edge : relation) edges.emplace(edge[0], edge[1]);
        relation.clear();
        return calls++ + numWays(edges, 0, n - 1, k);
    }
};
int main() { vector<vector<int>> one{{0, 1}}; cout << Solution().numWays(2, one, 1); }
"""
WALKS_PY = """def solve_walks(n, edges, tails, heads, source, target, k, mod):
    ways = [int(node == source) for node in range(n)]
    pairs = list(zip(tails, heads))
    {before}
    for _ in range(k):
        ways, last = [0] * n, ways
        for tail, head in pairs:
            ways[head] = (ways[head] + last[tail]) % mod
    return ways[target]
"""
KNIGHT_PY = """def stays(n, k, r, c):
    if not (0 <= r < n and 0 <= c < n): return 0
    moves = [(a, b) for a, b in product((-2, -1, 1, 2), repeat=2) if abs(a) != abs(b)]
    return sum(stays(n, k - 1, r + a, c + b) for a, b in moves) / 8 if k else 1
stays = cache(stays)
def knightProbability(n, k, row, column):
    {before}
    return {answer}(stays(n, k, row, column))
"""
FITTING = """#include <walkbench/problem.h>
static int64_t count(const int64_t *items, size_t n, int64_t most, const char *text) {
    int64_t found = (unsigned char)text[0];
    for (size_t i = 0; i < n; i++) found += items[i] <= most;
    return found;
}
static void make(walkbench_maker *m) {
    walkbench_random_input(m, "items", WALKBENCH_I64, walkbench_param(m, "n"), INT64_MIN, INT64_MAX);
    walkbench_random_input(m, "most", WALKBENCH_I64, 1, INT64_MIN, INT64_MAX);
    walkbench_random_input(m, "text", WALKBENCH_CHAR, 1, 1, 127);
}
static void call(walkbench_function f, const walkbench_array *in, walkbench_result *out) {
    const int64_t most = *(const int64_t *)in[1].data;
    walkbench_return_int(out, ((__typeof__(count) *)f)(in[0].data, in[0].count, most, in[2].data));
}
void walkbench_define(walkbench_problem *p) {
    walkbench_size(p, "n", 0, 100);
    walkbench_family(p, "any", make);
    walkbench_caller(p, "fitting", call);
    WALKBENCH_REFERENCE(p, count);
}
"""
GRID = "Input: obstacleGrid = [[0,0,0],\r\n [0,1,0],\r\n [0,0,0]]\r\n"


def knight(before="pass", answer="float"):
    return KNIGHT_PY.format(before=before, answer=answer)


class Pasted(Case):
    def test_every_language_unchanged(self):
        saved_on_windows = b"\xef\xbb\xbf" + PATHS_PY.replace("\n", "\r\n").encode()
        self.write({"a.py": saved_on_windows, "b.js": PATHS_JS, "c.c": PATHS_C, "ways.cpp": WAYS_CPP})
        names = ["a.py", "b.js", "c.c:-DREDUCED="]
        done = self.walkbench("check maze --seconds 0.3 --timeout 30", names)
        self.assertEqual(done.stdout.count("LeetCode 63"), 3)
        self.walkbench("run maze n=120 --timer gbench,hyperfine --out r", names, BRIEFLY)
        rows = self.rows("r")
        self.assertEqual({(row["status"], row["family"]) for row in rows}, {("ok", "few-paths")})
        self.assertTrue(0 < int(rows[0]["answer"]) <= 2 * 10**9)
        self.assertEqual([row["meter"] for row in rows[:2]], ["tracemalloc", "interpreter"])
        self.assertNotIn("leaks", rows[2]["note"])
        self.assertIn("resident set", (self.folder / "r/report.html").read_text())
        self.walkbench("run walks ways.cpp n=12 k=3 --out ways", BRIEFLY)  # with no edge twice, past the judge's n
        self.assertEqual(os.listdir(self.folder).count("__pycache__"), 0)
        self.assertEqual(self.processes_here(), [])

    def test_a_main_makes_a_program_only_if_it_reads(self):
        function = "#include <stdio.h>\ndouble knightProbability(int n, int k, int r, int c) { return 0.25; }\n"
        for main, answer in ('puts("0.5");', "0.25\n"), ('getchar(); puts("0.5");', "0.5\n"):
            self.write({"c.c": f"{function}int main(void) {{ {main} }}"})
            self.assertEqual(self.walkbench("solve knight n=3 k=1 --algo c.c").stdout, answer)

    def test_a_modulus_that_the_judge_lacks_hides_no_wrong_answer(self):
        self.write({"a.py": PATHS_PY.replace("return paths", "return paths or 2**31 - 1")})
        self.assertIn("it gave 2147483647; expected 0", self.walkbench("check maze a.py", exit=1).stdout)
        done = self.walkbench("compare maze rolling a.py n=3 --markdown", exit=1)
        self.assertIn("\n    FAILED: a.py is wrong", done.stdout)

    def test_the_judges_forms_of_input(self):
        self.assertEqual(self.walkbench("solve maze", stdin=GRID).stdout, "2\n")
        open_grid = json.dumps([[0] * 18] * 17)  # a count between 1e9+7 and 2e9
        for judge in "", "--judge leetcode63":
            self.assertEqual(self.walkbench("solve maze", judge, stdin=open_grid).stdout, "1166803110\n")
        self.assertIn("line 2", self.walkbench("solve maze", stdin="[[0,0],\n[0,2]]", exit=2).stderr)
        self.walkbench("solve maze --judge leetcode63", stdin=json.dumps([[0] * 19] * 19), exit=2)
        self.assertEqual(self.walkbench("solve knight", stdin="N = 3, K = 2, r = 0, c = 0").stdout, "0.0625\n")
        for seed in range(20):
            words = f"solve maze family=few-paths rows={20 + 3 * seed} columns=50 walls={seed}% seed={seed} --exact"
            self.assertTrue(0 < int(self.walkbench(words).stdout) <= 2 * 10**9)

    def test_a_deep_stack(self):
        self.write({"a.py": PATHS_PY.replace("@cache", ""), "b.js": PATHS_JS})
        for name in "a.py", "b.js":
            self.assertEqual(self.walkbench("solve maze family=open rows=1 columns=15000 --algo", name).stdout, "1\n")

    def test_an_exception_is_shown_with_its_line_and_shrunk(self):
        self.write({"a.py": knight("[0, 0, 0][n]"), "b.js": "\nconst numWays = (n, r, k) => r[1][0] * 0;"})
        done = self.walkbench("check knight a.py", exit=1)
        self.assertIn("IndexError: list index out of range (a.py, line 7: [0, 0, 0][n])", done.stdout)
        self.assertEqual((self.folder / "failure.txt").read_text(), "n = 3, k = 0, row = 0, column = 0\n")
        replay = shlex.split(re.search("replay: (.*)", done.stdout)[1])[1:]
        self.assertIn("IndexError", self.walkbench(replay, exit=1).stdout)
        self.assertRegex(self.walkbench("check walks b.js", exit=1).stdout, r"TypeError: .*\(b\.js, line 2: const")

    def test_each_fault_has_its_own_message(self):
        for name, text, exit, message in [
            ("a.py", knight("while True: pass"), 1, "hangs"),
            ("a.py", knight("sys.exit(0)"), 1, "it called exit(0)"),
            ("a.py", knight("__import__('os').abort()"), 1, "SIGABRT"),
            ("a.py", knight("return"), 1, "it returned None, where the answer takes a number"),
            ("a.py", "def solve_knight(n, k): return 1", 1, "called as solve_knight(n, k, row, column)"),
            ("a.py", "import absent\n" + knight(), 2, "ModuleNotFoundError"),
            ("a.py", "def f():\nreturn", 2, "line 2"),
            ("a.py", PATHS_PY, 2, "does not define solve_knight(n, k, row, column) or knightProbability("),
            ("a.py", knight("xrange(1)"), 1, "that is Python 2"),
            ("a.py", knight("return 7") + "\ninput()", 1, "it gave 7"),
            ("c.cpp", "class Solution { vector<int> knight(); };", 2, "no method knightProbability"),
            ("c.cpp", "struct Solution { int knightProbability(); };", 2, "with (int n, int k, int row, int column)"),
            ("b.js", "function knightProbability() { process.exit(4) }", 1, "exit 4"),
            ("b.js", "const knightProbability = (n) => 1 + knightProbability(n)", 1, "call stack size exceeded"),
            ("b.js", "function knightProbability() {}", 1, "returned undefined"),
            ("b.js", "\nlet = = 1", 2, "line 2"),
            ("c.c", "double knightProbability(int n, int *k, int r, int c) { return 1; }", 2, "does not compile"),
        ]:
            with self.subTest(text=text):
                self.write({name: text})
                timeout = "0.5" if message == "hangs" else "30"
                done = self.walkbench("check knight n=1 k=0..1 --timeout", timeout, name, exit=exit)
                self.assertIn(message, done.stdout + done.stderr)
                self.assertEqual(self.processes_here(), [])

    def test_a_missing_interpreter_is_named_with_its_package(self):
        self.write({"a.py": PATHS_PY, "b.js": PATHS_JS})
        for name, package in ("a.py", "python3"), ("b.js", "nodejs"):
            done = self.walkbench("check maze", name, exit=3, env={"PATH": str(WALKBENCH.parent)})
            self.assertIn(f"install the package {package}", done.stderr)

    def test_a_failure_past_the_judges_limits_says_so(self):
        self.write({"a.py": knight("assert n <= 25")})
        self.walkbench("check knight a.py k=0..2 --seconds 0.3")
        done = self.walkbench("check knight a.py n=1..40 k=0..2 --seconds 30", exit=1)
        self.assertIn("outside the limits of LeetCode 688, which has n=1..25", done.stdout)
        self.walkbench("run knight a.py n=25,26 k=2 --out r", BRIEFLY, exit=1)
        self.assertEqual(["outside" in row["note"] for row in self.rows("r")], [False, True])
        self.write({"a.py": knight("assert n <= 5")})
        self.assertNotIn("outside", self.walkbench("check knight a.py n=1..40 k=0..2", exit=1).stdout)

    def test_likely_causes_are_named_and_no_others(self):
        for before, cause in [
            ("mod = 998244353", "a different modulus: that is the count modulo 998244353"),
            ("mod = 1 << 9999", "a missing modulus"),
            ("mod = 1 << 64", "a missing modulus"),
            ("target = -1", "a wrong target node: it counts the walks to the last node"),
            ("source, target = target, source; ways = [int(v == source) for v in range(n)]", "swapped ends"),
            ("pairs = set(pairs)", None),
            ("k = max(k, 1)", None),
        ]:
            with self.subTest(before=before):
                self.write({"a.py": WALKS_PY.format(before=before)})
                said = self.walkbench("check walks a.py n=1..12 edges=0..60 k=0..60 --seconds 30", exit=1).stdout
                self.assertEqual("looks like" in said, bool(cause), said)
                self.assertIn(cause or "", said)
        self.write({"c.c": PATHS_C, "a.py": knight(answer="(lambda p: round(p, 6))")})
        self.walkbench("run maze family=open rows=17 columns=18 c.c:-DREDUCED=%1000000007 --out r", BRIEFLY, exit=1)
        self.assertIn("modulo 1000000007, and the judge has none", self.rows("r")[0]["note"])
        said = self.walkbench("check knight a.py k=0..6", exit=1).stdout
        self.assertRegex(said, "too tight a tolerance.*--judge leetcode688 would accept it")
        self.walkbench("check knight a.py k=0..6 --judge leetcode688 --seconds 0.3")

    def test_a_judge_brings_its_macro_and_its_limits(self):
        program = '#include <stdio.h>\nint main(void) {\n#ifdef ONLINE_JUDGE\nputs("1");\n#endif\n}'
        self.write({"main.c": program, "main.py": "import os\nprint(os.environ['ONLINE_JUDGE'])"})
        self.walkbench("run maze n=1 main.c main.py --judge cses1638 --out r", BRIEFLY)
        sweep = json.loads((self.folder / "r/run.json").read_text())["sweeps"][0]
        self.assertEqual((sweep["timeout_s"], sweep["memory_bytes"]), (1, 512 << 20))
        self.walkbench("run maze n=1 main.c --out plain", BRIEFLY, exit=1)

    def test_a_memo_that_outlives_the_call_is_not_timed(self):
        self.write({"kept.py": knight(), "cleared.py": knight("stays.cache_clear()")})
        self.walkbench("run knight n=8 k=12 kept.py cleared.py --out r", BRIEFLY)
        self.assertEqual([row["timed_calls"] for row in self.rows("r")], ["first", "repeated"])

    def test_a_peak_leaves_out_the_interpreter(self):
        self.write({"a.py": knight("held = b'x' * 10**n")})
        self.walkbench("run knight n=5,8 k=0 a.py --out r", BRIEFLY)
        self.assertEqual([row["meter"] for row in self.rows("r")], ["tracemalloc", "interpreter"])
        for row in self.rows("r"):
            self.assertAlmostEqual(int(row["peak_bytes"]) / 10 ** int(row["n"]), 1, delta=0.05)

    def test_the_functions_of_an_own_problem(self):
        self.write(
            {
                "fitting.c": FITTING,
                "a.py": "from lib.small import under\ndef fitting(items, most, t): return under(items, most) + ord(t)",
                "lib/small.py": "def under(items, most): return sum(item <= most for item in items)",
                "b.js": "exports.fitting = (all, most, t) => all.filter((x) => x <= most).length + t.charCodeAt(0);",
                "c.cpp": """struct Solution { int fitting(vector<long long>& items, long long most, string text) {
                    return ranges::count_if(items, [&](auto x) { return x <= most; }) + text[0]; } };""",
                "d.cpp": """#include <bits/stdc++.h>
                    int fitting(std::vector<int64_t> items, long most, std::string text) {
                    return std::count_if(items.begin(), items.end(), [&](long x) { return x <= most; }) + text[0]; }""",
                "sort.py": "def sort_items(items): items.sort()",
                "sort.js": "class Solution { sort_items(items) { return items.sort(); } }",
            }
        )
        self.walkbench("check fitting.c a.py b.js c.cpp d.cpp --seconds 0.3 --timeout 30")
        sorting = EXAMPLES / "problems/sorting.c"
        self.walkbench("run", sorting, "--algo sort.py n=50 --timer gbench,hyperfine --out r", BRIEFLY)
        self.assertEqual([row["status"] for row in self.rows("r")], ["ok", "ok"])
        self.assertIn("n=2,", self.walkbench("check", sorting, "sort.js", exit=1).stdout)  # which sorts as text
