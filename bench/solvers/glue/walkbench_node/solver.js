// Running a user's file, as CommonJS or as an ES module, and finding the solver in it.
"use strict";

const { createRequire, Module } = require("module");
const { dirname, resolve } = require("path");
const { fileURLToPath, pathToFileURL } = require("url");
const vm = require("vm");
const { MODULE_SCOPE, functionNames, isModule, sourceOf } = require("./source.js");
const { ListNode, TreeNode } = require("./values.js");

/**
 * What LeetCode offers unasked. Here each works if its package is installed.
 * @type {Record<string, (load: (name: string) => any) => unknown>}
 */
const OFFERED = { _: (load) => load("lodash"), Queue: (load) => load("@datastructures-js/queue").Queue };
for (const name of ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"])
  OFFERED[name] = (load) => load("@datastructures-js/priority-queue")[name];
OFFERED.ListNode = () => ListNode;
OFFERED.TreeNode = () => TreeNode;

/**
 * `import`, as Node.js itself would do it in that file.
 * @param {string} path
 * @param {string} specifier
 */
function importFrom(path, specifier) {
  const importer = new Module(path);
  importer._compile("module.exports = (specifier) => import(specifier);", `${path}.cjs`);
  return importer.exports(specifier);
}

/**
 * Runs an ES module, and returns its exports. Node.js would keep it for ever, with its state and that of the user's
 * other modules that it imports.
 * @param {string} path
 * @param {string} source
 */
async function runModule(path, source) {
  /** @type {Map<string, vm.Module>} */
  const modules = new Map();
  const add = (/** @type {string} */ file, /** @type {string} */ text) => {
    const about = { url: pathToFileURL(file).href, filename: file, dirname: dirname(file) };
    const made = new vm.SourceTextModule(text, {
      identifier: file,
      initializeImportMeta: (meta) => Object.assign(meta, about),
      importModuleDynamically: (specifier) => importFrom(file, specifier),
    });
    modules.set(file, made);
    return made;
  };
  const main = add(path, source);
  await main.link(async (specifier, { identifier }) => {
    const file = specifier.startsWith(".") ? fileURLToPath(new URL(specifier, pathToFileURL(identifier).href)) : "";
    if (file && isModule(file, sourceOf(file))) return modules.get(file) || add(file, sourceOf(file));
    const found = file.endsWith(".json") ? { default: require(file) } : await importFrom(identifier, specifier);
    const wrapper = new vm.SyntheticModule(Object.keys(found), () => {
      for (const key of Object.keys(found)) wrapper.setExport(key, found[key]);
    });
    return wrapper;
  });
  await main.evaluate();
  return main.namespace;
}

class Ambiguous extends Error {}

/**
 * The name of the public one that the others serve, and then theirs.
 * @param {[string, Function][]} functions
 * @param {number} arity
 * @param {boolean} areMethods
 */
function entryPoint(functions, arity, areMethods) {
  const text = (/** @type {Function} */ f) => f.toString().replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
  const defined = functions.filter(([, f]) => !/^class\b/.test(text(f)) && !/^[^(=]*\(\s*\)/.test(text(f)));
  const named = defined.filter(([name]) => !/^(_|ListNode$|TreeNode$)/.test(name));
  /** @type {(code: string, name: string) => boolean} A variable that has a function's name is not that function. */
  const uses = (code, name) => {
    const word = name.replace(/\$/g, "\\$");
    if (areMethods) return new RegExp(`\\bthis\\.${word}\\b(?!\\s*[-+]?=[^=])`).test(code);
    const variable = new RegExp(`\\b(let|var|const|function)\\s+${word}\\b|(?<!\\.)\\b${word}\\s*[-+]?=[^=]`);
    return new RegExp(`(?<![.\\w$])${word}(?![\\w$])`).test(code) && !variable.test(code);
  };
  const serves = (/** @type {string} */ name, /** @type {Function} */ f) =>
    defined.some(([, other]) => other !== f && uses(text(other), name));
  const unused = named.filter(([name, f]) => !serves(name, f));
  const fitting = (unused.length > 0 ? unused : named).filter(([, f]) => f.length === arity);
  const choices = [fitting, unused, named].find((each) => each.length > 0) || [];
  if (new Set(choices.map(([, f]) => f)).size === 1)
    return [choices[0][0], ...named.filter(([, f]) => f !== choices[0][1]).map(([name]) => name)];
  const listed = choices.map(([name]) => name).join(", ");
  throw new Ambiguous(listed ? `has several functions that could be the solver: ${listed}` : "has no public function");
}

/**
 * The types in the comment before a function, as LeetCode writes them: those of its parameters, and then its result's.
 * @param {string} source
 * @param {string} name
 */
function documentedTypes(source, name) {
  const before = /\/\*\*((?:(?!\*\/)[^])*)\*\/\s*(?:(?:export|default|static|function|var|let|const)\s+)*([\w$]+)/g;
  const comments = source.matchAll(before);
  const comment = (Array.from(comments).find((match) => match[2] === name) || ["", ""])[1];
  const typesAfter = (/** @type {RegExp} */ tag) => Array.from(comment.matchAll(tag), (match) => match[1]);
  return { parameters: typesAfter(/@param\s*\{([^}]*)\}/g), result: typesAfter(/@returns?\s*\{([^}]*)\}/g)[0] || "" };
}

/**
 * Returns what runs the file afresh, and gives the solver: a function, or the class whose method it is.
 * @param {Record<string, string>} options
 */
function loader(options) {
  const path = resolve(options.path);
  const wanted = options.function.split("(")[0];
  const usersRequire = createRequire(path);
  for (const [offered, load] of Object.entries(OFFERED))
    Object.defineProperty(globalThis, offered, {
      configurable: true,
      get: () => load(usersRequire),
      set: (value) => Object.defineProperty(globalThis, offered, { value, writable: true }),
    });
  const ours = new Set([...Object.keys(globalThis), ...Object.keys(require.cache)]);
  const names = ["Solution", ...(wanted === "*" ? functionNames(path) : [wanted])];
  const declarations = `{${names.map((each) => `${each}: typeof ${each} === "function" && ${each}`)}}`;
  const source = sourceOf(options.copy);
  const script = isModule(path, source)
    ? null
    : vm.compileFunction(`${source}\n;return ${declarations};`, MODULE_SCOPE, { filename: path });

  /** Returns what it exports, and the functions that it declares. */
  async function run() {
    if (!script) {
      const exported = await runModule(path, `${source}\n;export const walkbenchFound = ${declarations};`);
      return [exported[wanted] || exported.Solution ? exported : exported.default || {}, exported.walkbenchFound];
    }
    const made = { exports: {} };
    const found = script.call(made.exports, usersRequire, made, made.exports, path, dirname(path)) || {};
    return [made.exports, found];
  }

  /** @type {(owner: any) => [string, Function][]} */
  const functionsOf = (owner) =>
    Object.getOwnPropertyNames(owner)
      .filter((name) => name !== "constructor" && typeof owner[name] === "function")
      .map((name) => [name, owner[name]]);

  return async () => {
    for (const key of Object.keys(globalThis)) if (!ours.has(key)) Reflect.deleteProperty(globalThis, key);
    for (const key of Object.keys(require.cache))
      if (!ours.has(key) && !key.includes("node_modules")) delete require.cache[key];
    const [exported, declared] = await run();
    const solution = declared.Solution || exported.Solution;
    const members = typeof exported === "function" ? { [exported.name || "default"]: exported } : exported;
    const functions = functionsOf(solution ? solution.prototype : { ...declared, ...members });
    const choices = wanted === "*" ? entryPoint(functions, Number(options.arity), Boolean(solution)) : [wanted];
    const name = choices[0];
    const owner = [solution, exported].find((c) => c && c.prototype && c.prototype[name]);
    const callee = declared[name] || owner || exported[name] || exported;
    if (typeof callee !== "function") throw new Error(`there is no function ${options.function}`);
    return { callee, choices, method: !declared[name] && owner ? name : "", types: documentedTypes(source, name) };
  };
}

/**
 * What inspect is to say of a file in which any function may be the solver. Only running it tells which that is.
 * @param {Record<string, string>} options
 */
async function chooseSolver(options) {
  process.stdout.write = () => true; // inspect writes to the descriptor itself
  try {
    return (await loader({ ...options, function: "*", copy: options.path })()).choices.join(" ");
  } catch (error) {
    return error instanceof Ambiguous ? `(ambiguous) ${error.message}` : "*"; // which fails again later
  }
}

module.exports = { chooseSolver, loader };
