"""Thirty solutions as they would be pasted from LeetCode, each with a generator and a plain reference."""

from typing import NamedTuple

HELPERS = """
import itertools, collections
def _list(rng, n): return [rng.randint(-20, 20) for _ in range(n)]
def _word(rng, n, letters="abc"): return "".join(rng.choice(letters) for _ in range(n))
def _tree(rng, n):
    items, open_places = [], 1
    while n and open_places:
        present = not items or rng.random() < 0.75
        items.append(rng.randint(-9, 9) if present else None)
        n, open_places = n - present, open_places - 1 + 2 * present
    while items and items[-1] is None: items.pop()
    return items
def _levels(items):
    levels, start, width = [], 0, 1
    while items[start : start + width]:
        levels.append(items[start : start + width] + [None] * (start + width - len(items)))
        start, width = start + width, 2 * sum(item is not None for item in levels[-1])
    return levels
sizes = {"n": (0, 40)}
"""


class Task(NamedTuple):
    generated: str  # from rng and n
    reference: str  # its parameters, and what it returns
    solutions: dict
    extra: str = ""

    def problem(self):
        generator = f"def generate(rng, n): return {self.generated}\n"
        return f"{HELPERS}{generator}reference = lambda {self.reference}\n{self.extra}"


TASKS = {
    "two_sum": Task(
        "_list(rng, n), rng.randint(-9, 9)",
        "nums, target: next((p for p in itertools.combinations(range(len(nums)), 2)"
        " if nums[p[0]] + nums[p[1]] == target), [])",
        {
            "py": """class Solution:
    def twoSum(self, nums: List[int], target: int) -> List[int]:
        seen = {}
        for i, x in enumerate(nums):
            if target - x in seen:
                return [seen[target - x], i]
            seen[x] = i
        return []
""",
            "js": """/**
 * @param {number[]} nums
 * @param {number} target
 * @return {number[]}
 */
var twoSum = function(nums, target) {
    const seen = new Map();
    for (let i = 0; i < nums.length; i++) {
        if (seen.has(target - nums[i])) return [seen.get(target - nums[i]), i];
        seen.set(nums[i], i);
    }
    return [];
};
console.log(twoSum([2, 7], 9));
""",
            "cpp": """class Solution {
public:
    vector<int> twoSum(vector<int>& nums, int target) {
        unordered_map<int, int> seen;
        for (int i = 0; i < nums.size(); i++) {
            if (seen.count(target - nums[i])) return {seen[target - nums[i]], i};
            seen[nums[i]] = i;
        }
        return {};
    }
};
""",
        },
        "def accepts(arguments, given, expected):\n    nums, target = arguments\n"
        "    return len(set(given)) == len(expected) and (not given or sum(nums[i] for i in given) == target)\n",
    ),
    "palindrome": Task(
        """_word(rng, n % 6, 'aA "\\\\\\n'),""",
        "s: (t := [c for c in s.lower() if c.isalnum() or c == '\"']) == t[::-1]",
        {
            "py": '''class Solution(object):
    def isPalindrome(self, s):
        """
        :type s: str
        :rtype: bool
        """
        t = re.sub('[^a-z"]', '', s.lower())
        return t == t[::-1]
''',
            "js": """const clean = (s) => s.toLowerCase().replace(/[^a-z"]/g, "");
const isPalindrome = (s) => clean(s) === [...clean(s)].reverse().join("");
""",
            "cpp": """class Solution {
    bool kept(char c) { return isalnum(c) || c == '"'; } // a brace in a comment: }
public:
    bool isPalindrome(string s) const {
        string t;
        for (char c : s) if (Solution().kept(c)) t += tolower(c);
        return equal(t.begin(), t.end(), t.rbegin());
    }
};
""",
        },
    ),
    "anagrams": Task(
        "[_word(rng, rng.randint(0, 3), 'ab\u00e9'[: 2 + (n < 2)]) for _ in range(n)]",
        "strs: [[t for t in strs if sorted(t) == sorted(s)] for i, s in enumerate(strs)"
        " if all(sorted(t) != sorted(s) for t in strs[:i])]",
        {
            "py": """class Solution:
    def groupAnagrams(self, strs: list[str]) -> list[list[str]]:
        groups = defaultdict(list)
        for s in strs:
            groups[tuple(sorted(s))].append(s)
        return groups.values()
""",
            "js": """function groupAnagrams(strs) {
    const groups = new Map();
    for (const s of strs) {
        const key = [...s].sort().join("");
        groups.set(key, [...(groups.get(key) || []), s]);
    }
    return [...groups.values()];
}
""",
            "cpp": """class Solution {
public:
    vector<vector<string>> groupAnagrams(const vector<string>& strs) {
        map<string, size_t> place;
        vector<vector<string>> groups;
        for (const string& s : strs) {
            string key = s;
            ranges::sort(key);
            if (place.emplace(key, groups.size()).second) groups.emplace_back();
            groups[place[key]].push_back(s);
        }
        return groups;
    }
};
""",
        },
    ),
    "rotate": Task(
        "[[rng.choice('.#') for _ in range(n % 7)] for _ in range(n % 7)]",
        "board: list(zip(*board[::-1]))",
        {
            "py": """class Solution:
    def rotate(self, board: List[List[str]]) -> None:
        board.reverse()
        for i in range(len(board)):
            for j in range(i):
                board[i][j], board[j][i] = board[j][i], board[i][j]
""",
            "js": """/**
 * @param {character[][]} board
 * @return {void} Do not return anything, modify board in-place instead.
 */
var rotate = function(board) {
    board.reverse();
    for (let i = 0; i < board.length; i++)
        for (let j = 0; j < i; j++) [board[i][j], board[j][i]] = [board[j][i], board[i][j]];
};
""",
            "cpp": """class Solution {
public:
    void rotate(vector<vector<char>>& board) {
        reverse(board.begin(), board.end());
        for (int i = 0; i < board.size(); i++)
            for (int j = 0; j < i; j++) swap(board[i][j], board[j][i]);
    }
};
""",
        },
    ),
    "power": Task(
        "rng.uniform(0.5, 2), n - 20",
        "x, n: x**n",
        {
            "py": """class Solution:
    def half(self, x, n):
        return 1.0 if n == 0 else self.half(x * x, n // 2) * (x if n % 2 else 1)

    def myPow(self, x: float, n: int) -> float:
        return self.half(x, n) if n >= 0 else 1 / self.half(x, -n)
""",
            "js": """class Solution {
    myPow(x, n) { return n < 0 ? 1 / this.half(x, -n) : this.half(x, n); }
    half(x, n) { return n === 0 ? 1 : this.half(x * x, n >> 1) * (n & 1 ? x : 1); }
}
""",
            "cpp": """class Solution {
public:
    double myPow(double x, long long n, double y) { return n ? myPow(x * x, n / 2, n % 2 ? y * x : y) : y; }
    double myPow(double x, int n) { return n < 0 ? 1 / myPow(x, -(long long)n, 1) : myPow(x, n, 1); }
};
""",
        },
        "tolerance = (1e-12, 0)\n",
    ),
    "largest": Task(
        "[rng.randint(2**54, 2**57) for _ in range(n + 1)], [rng.random() < 0.5 for _ in range(n + 1)]",
        "nums, wanted: [x == max(nums) and w for x, w in zip(nums, wanted)]",
        {
            "py": """def mark(nums, wanted):
    return map(and_, map(max(nums).__eq__, nums), wanted)


if __name__ == "__main__":
    print(list(mark([1], [True])))
""",
            "js": """export default function mark(nums, wanted) {
    const most = nums.reduce((a, b) => (a > b ? a : b));
    return nums.map((x, i) => typeof x === "bigint" && x === most && wanted[i]);
}
""",
            "cpp": """static int64_t largest(const vector<int64_t>& nums) { return ranges::max(nums); }
vector<bool> mark(vector<int64_t> nums, vector<bool> wanted) {
    for (size_t i = 0; i < nums.size(); i++) wanted[i] = wanted[i] && nums[i] == largest(nums);
    return wanted;
}
int main() { cout << mark({1}, {true})[0]; }
""",
        },
    ),
    "remove_elements": Task(
        "[rng.randint(0, 2) for _ in range(n)], rng.randint(0, 2)",
        "head, val: [x for x in head if x != val]",
        {
            "py": """# Definition for singly-linked list.
# class ListNode:
#     def __init__(self, val=0, next=None):
class Solution:
    def removeElements(self, head: Optional[ListNode], val: int) -> Optional[ListNode]:
        before = node = ListNode(0, head)
        while node.next:
            if node.next.val == val:
                node.next = node.next.next
            else:
                node = node.next
        return before.next
""",
            "js": """function ListNode(val, next) { this.val = val; this.next = next || null; }
/**
 * @param {ListNode} head
 * @param {number} val
 * @return {ListNode}
 */
var removeElements = function(head, val) {
    if (!head) return null;
    return head.val === val ? removeElements(head.next, val) : new ListNode(head.val, removeElements(head.next, val));
};
""",
            "cpp": """/**
 * struct ListNode {
 *     int val;
 * };
 */
class Solution {
public:
    ListNode* removeElements(ListNode* head, int val) {
        ListNode* before = new ListNode(0, head);
        for (ListNode* node = before; node->next;)
            if (node->next->val == val) delete exchange(node->next, node->next->next);
            else node = node->next;
        head = before->next;
        delete before;
        return head;
    }
};
""",
        },
    ),
    "merge_lists": Task(
        "[sorted(_list(rng, rng.randint(0, 3))) for _ in range(n)]",
        "lists: sorted(sum(lists, []))",
        {
            "py": """class ListNode:
    def __init__(self, x):
        self.val, self.next = x, None

class Solution:
    def mergeKLists(self, lists: List[Optional[ListNode]]) -> ListNode:
        heap = [(node.val, i, node) for i, node in enumerate(lists) if node]
        heapify(heap)
        before = last = ListNode(0)
        while heap:
            _, i, last.next = heappop(heap)
            last = last.next
            if last.next:
                heappush(heap, (last.next.val, i, last.next))
        return before.next
""",
            "js": """/**
 * @param {ListNode[]} lists
 * @return {ListNode}
 */
var mergeKLists = function(lists) {
    return lists.reduce((a, b) => merge(a, b), null);
};
function merge(a, b) {
    if (!a || !b) return a || b;
    return a.val <= b.val ? new ListNode(a.val, merge(a.next, b)) : new ListNode(b.val, merge(a, b.next));
}
""",
            "cpp": """struct ListNode { int val; ListNode* next; ListNode(int x) : val(x), next(NULL) {} };
class Solution {
public:
    ListNode* merge(ListNode* a, ListNode* b) {
        if (!a || !b) return a ? a : b;
        if (b->val < a->val) swap(a, b);
        a->next = merge(a->next, b);
        return a;
    }
    ListNode* mergeKLists(vector<ListNode*>& lists) {
        ListNode* all = nullptr;
        for (ListNode* list : lists) all = merge(all, list);
        return all;
    }
};
""",
        },
    ),
    "level_averages": Task(
        "_tree(rng, n)",
        "root: [sum(v) / len(v) for level in _levels(root) if (v := [x for x in level if x is not None])]",
        {
            "py": """class Solution:
    def averageOfLevels(self, root: Optional[TreeNode]) -> List[float]:
        level, found = [root] if root else [], []
        while level:
            found.append(fmean(node.val for node in level))
            level = [child for node in level for child in (node.left, node.right) if child]
        return found
""",
            "js": """/**
 * @param {TreeNode} root
 * @return {number[]}
 */
var averageOfLevels = function(root) {
    const found = [];
    for (let level = root ? [root] : []; level.length; level = level.flatMap((n) => [n.left, n.right]).filter(Boolean))
        found.push(level.reduce((sum, node) => sum + node.val, 0) / level.length);
    return found;
};
""",
            "cpp": """class Solution {
public:
    vector<double> sums, counts;
    void visit(TreeNode* node, size_t depth) {
        if (!node) return;
        if (depth == sums.size()) sums.push_back(0), counts.push_back(0);
        sums[depth] += node->val, counts[depth]++;
        visit(node->left, depth + 1), visit(node->right, depth + 1);
    }
    vector<double> averageOfLevels(TreeNode* root) {
        visit(root, 0);
        for (size_t i = 0; i < sums.size(); i++) sums[i] /= counts[i];
        return sums;
    }
};
""",
        },
    ),
    "invert": Task(
        "_tree(rng, n)",
        "root: list(itertools.dropwhile(lambda x: x is None, sum(reversed(_levels(root)), [])))[::-1]",
        {
            "py": '''class Solution(object):
    def invertTree(self, root):
        """
        :type root: Optional[TreeNode]
        :rtype: Optional[TreeNode]
        """
        return root and TreeNode(root.val, self.invertTree(root.right), self.invertTree(root.left))
''',
            "js": """/**
 * @param {TreeNode} root
 * @return {void} Do not return anything, modify root in-place instead.
 */
var invertTree = function(root) {
    if (!root) return;
    [root.left, root.right] = [root.right, root.left];
    invertTree(root.left);
    invertTree(root.right);
};
""",
            "cpp": """class Solution {
public:
    TreeNode* invertTree(TreeNode* root) {
        return root ? new TreeNode(root->val, invertTree(root->right), invertTree(root->left)) : nullptr;
    }
};
""",
        },
    ),
}
