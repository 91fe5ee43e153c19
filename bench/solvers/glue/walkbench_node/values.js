// Arguments from JSON, and answers as text.
"use strict";

class ListNode {
  /** @param {ListNode | null} next */
  constructor(val = 0, next = null) {
    this.val = val;
    this.next = next;
  }
}

class TreeNode {
  /**
   * @param {TreeNode | null} left
   * @param {TreeNode | null} right
   */
  constructor(val = 0, left = null, right = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  }
}

const BEYOND_JSON = /"(?:\\.|[^"\\])*"|(?<![\d.])-?(?:\d{16,}(?![\d.e])|NaN|Infinity)/g;

/**
 * The JSON may have NaN, Infinity and integers of any size. A list with any integer beyond 2^53 has only BigInts.
 * @param {string} json
 * @returns {() => any[]} what makes fresh arguments of it
 */
function argumentMaker(json) {
  const plain = (/** @type {string} */ word) => word[0] === '"' || Number.isSafeInteger(Number(word));
  const tagged = json.replace(BEYOND_JSON, (word) => (plain(word) ? word : `{"\\u0000":"${word}"}`));
  if (tagged === json) return () => JSON.parse(json);
  /** @type {(key: string, value: any) => unknown} */
  const untag = (key, value) => {
    if (value && value["\0"]) return /\d/.test(value["\0"]) ? BigInt(value["\0"]) : Number(value["\0"]);
    const large = Array.isArray(value) && key !== "" && value.some((item) => typeof item === "bigint");
    return large ? value.map((/** @type {any} */ item) => (Number.isInteger(item) ? BigInt(item) : item)) : value;
  };
  return () => JSON.parse(tagged, untag);
}

/**
 * Makes the nodes that a type such as TreeNode or ListNode[] asks for. A tree comes level by level.
 * @param {any} value
 * @param {string | undefined} type
 * @returns {any}
 */
function withNodes(value, type = "") {
  if (!/(List|Tree)Node/.test(type) || !Array.isArray(value)) return value;
  if (/\[\]|Array</.test(type)) return value.map((item) => withNodes(item, type.replace(/\[\]|Array</, "")));
  if (type.includes("ListNode")) return value.reduceRight((next, item) => new ListNode(item, next), null);
  const nodes = value.map((item) => (item === null ? null : new TreeNode(item)));
  let taken = 1;
  for (const node of nodes) if (node) [node.left, node.right] = [nodes[taken++] || null, nodes[taken++] || null];
  return nodes[0] || null;
}

/** @param {any} head */
function itemsOf(head) {
  const linked = "next" in head;
  const all = [head];
  const seen = new Set();
  for (const node of all) {
    if (!node) continue;
    // A tree may well share a subtree, but one that has grown this much from few nodes has no end.
    if (seen.has(node) && (linked || all.length > 100000 + 64 * seen.size))
      throw new Error("its answer has a node that leads back to itself");
    seen.add(node);
    all.push(...(linked ? [node.next] : [node.left, node.right]));
  }
  while (!all[all.length - 1]) all.pop();
  return all.map((node) => (node ? node.val : null));
}

/** @param {any} value */
const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

/** @param {any} value */
const digitsOf = (value) => String(Number.isInteger(value) && !Number.isSafeInteger(value) ? BigInt(value) : value);

/**
 * The answer to a problem in Python, as Python would write it. No node at all is the empty list.
 * @param {any} value
 * @param {string} type
 * @returns {string}
 */
function written(value, type = "") {
  const inner = type.replace(/\[\]|Array</, "");
  if (value === null || value === undefined) return inner === type && /(List|Tree)Node/.test(type) ? "[]" : "null";
  if (typeof value !== "object") return typeof value === "string" ? JSON.stringify(value) : digitsOf(value);
  if (isList(value)) return `[${Array.from(value, (item) => written(item, inner))}]`;
  if (value instanceof Set) return value.size > 0 ? `{${Array.from(value, (item) => written(item))}}` : "set()";
  if ("val" in value && ("next" in value || "left" in value)) return written(itemsOf(value));
  const entries = value instanceof Map ? Array.from(value) : Object.entries(value);
  return `{${entries.map(([key, item]) => `${written(key)}:${written(item)}`)}}`;
}

/**
 * The answer to any other problem, as a command would print it.
 * @param {any} value
 * @returns {string}
 */
function printed(value) {
  if (typeof value === "boolean") return String(Number(value));
  if (typeof value === "string") {
    const escaped = (/** @type {string} */ c) => `\\x${c.charCodeAt(0).toString(16).padStart(2, "0")}`;
    return `"${value.replace(/[^ -~]|["\\]/g, escaped)}"`;
  }
  return isList(value) ? `[${Array.from(value, printed)}]` : digitsOf(value).replace(/\s+/g, " ");
}

module.exports = { ListNode, TreeNode, argumentMaker, printed, withNodes, written };
