// Runs a user's JavaScript function for walkbench. It takes the same words as driver.py, which describes them, and
// bench/worker/interpreter.c has the protocol.
"use strict";

const fs = require("fs");
const { createRequire, Module } = require("module");
const { basename, dirname, resolve } = require("path");
const { fileURLToPath, pathToFileURL } = require("url");
const vm = require("vm");

const CHANNEL = 3;
const WARMING_SECONDS = 0.15; // V8 optimises on another thread, some tens of milliseconds after code has got hot
const MODULE_SCOPE = ["require", "module", "exports", "__filename", "__dirname"];

/**
 * What LeetCode offers unasked. Here each works if its package is installed.
 * @type {Record<string, (load: (name: string) => any) => unknown>}
 */
const OFFERED = { _: (load) => load("lodash"), Queue: (load) => load("@datastructures-js/queue").Queue };
for (const name of ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"])
  OFFERED[name] = (load) => load("@datastructures-js/priority-queue")[name];

/** @param {string} path */
const sourceOf = (path) => fs.readFileSync(path, "utf8").replace(/^\uFEFF/, "");

/**
 * The exception, with the last line of the user's own that led to it.
 * @param {any} error
 * @param {string} path
 */
function describe(error, path) {
  let text = String(error).slice(0, 300);
  for (const line of String(error && error.stack).split("\n")) {
    const start = line.indexOf(dirname(path).replace(/\/?$/, "/"));
    const place = start < 0 || line.includes("node_modules") ? null : /^(.*?):(\d+)(:\d+\)?)?$/.exec(line.slice(start));
    if (place && place[1] !== __filename && fs.existsSync(place[1])) {
      const code = sourceOf(place[1]).split(/\r\n?|\n/)[Number(place[2]) - 1] || "";
      text += ` (${basename(place[1])}, line ${place[2]}: ${code.trim().slice(0, 200)})`;
      break;
    }
  }
  return text.replace(/\s+/g, " ");
}

/** @param {() => unknown} parse */
function fails(parse) {
  try {
    parse();
    return false;
  } catch (error) {
    return true;
  }
}

/**
 * Whether it is an ES module. A .js file is one if only that form allows its syntax.
 * @param {string} path
 * @param {string} source
 */
function isModule(path, source) {
  if (!path.endsWith(".js")) return path.endsWith(".mjs");
  return fails(() => vm.compileFunction(source)) && /^\s*(import|export)\b|\bawait\b|\bimport\.meta\b/m.test(source);
}

/**
 * @param {string} path
 * @param {string} source
 */
function parse(path, source) {
  if (isModule(path, source)) new vm.SourceTextModule(source, { identifier: path });
  else vm.compileFunction(source, MODULE_SCOPE, { filename: path });
}

/**
 * Whether the file declares `name` at its top level, which shows in that it cannot be declared again.
 * @param {string} path
 * @param {string} name
 */
function declares(path, name) {
  return fails(() => parse(path, `${sourceOf(path)}\n;let ${name};`));
}

/**
 * @param {string} path
 * @param {string[]} found
 */
function requiredFiles(path, found) {
  for (const match of sourceOf(path).matchAll(/\b(?:require|import|from)\s*\(?\s*["'`](\.[^"'`]*)/g)) {
    const stem = resolve(dirname(path), match[1]);
    const file = [stem, `${stem}.js`, `${stem}.json`, `${stem}/index.js`].find(
      (each) => fs.existsSync(each) && fs.statSync(each).isFile(),
    );
    if (file && !found.includes(file)) {
      found.push(file);
      requiredFiles(file, found);
    }
  }
}

/**
 * @param {string} path
 * @param {string[]} names
 */
function kindOf(path, names) {
  const source = sourceOf(path);
  parse(path, source);
  const hasMembers = declares(path, "Solution") || /\bexports?\b/.test(source);
  const mentions = (/** @type {string} */ name) => new RegExp(`^(?!\\s*(//|/?\\*)).*\\b${name}\\b`, "m").test(source);
  const name = names.find((each) => /^[\w$]+$/.test(each) && (declares(path, each) || (hasMembers && mentions(each))));
  return name || (/\b(console|process|require|import)\b/.test(source) ? "program" : "nothing");
}

/**
 * @param {string} path
 * @param {string[]} names
 */
function inspect(path, names) {
  process.removeAllListeners("warning"); // that ES modules in vm are experimental
  const files = [path];
  try {
    const kind = kindOf(path, names);
    requiredFiles(path, files);
    console.log([process.execPath, `Node.js ${process.versions.node}`, kind, ...files.slice(1)].join("\n"));
  } catch (error) {
    console.error(describe(error, path));
    process.exitCode = 1;
  }
}

/** @param {any} value */
function untagged(value) {
  if (typeof value !== "object" || Array.isArray(value)) return value;
  const items = value.integers ? value.integers.map(BigInt) : value.reals.map(Number);
  return value.single ? items[0] : items;
}

/**
 * @param {any} value
 * @returns {string}
 */
function printed(value) {
  if (typeof value === "boolean") return String(Number(value));
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) return String(BigInt(value));
  if (typeof value === "string") {
    const escaped = (/** @type {string} */ c) => `\\x${c.charCodeAt(0).toString(16).padStart(2, "0")}`;
    return `"${value.replace(/[^ -~]|["\\]/g, escaped)}"`;
  }
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) return String(value).replace(/\s+/g, " ");
  return `[${Array.from(/** @type {any} */ (value), printed).join()}]`;
}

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

/** The next request, or "" at the end. Nothing follows one until it has its reply. */
function request() {
  const blocks = [];
  for (let ended = false; !ended; ) {
    const count = fs.readSync(CHANNEL, request.block, 0, request.block.length, null);
    blocks.push(request.block.toString("latin1", 0, count));
    ended = count === 0 || request.block[count - 1] === 10;
  }
  return blocks.join("").trim();
}
request.block = Buffer.alloc(1 << 16);

/**
 * @param {string} path
 * @param {string} copy
 * @param {string} declaration
 * @param {string} answer
 */
async function serve(path, copy, declaration, answer) {
  const name = declaration.split("(")[0];
  const usersRequire = createRequire(path);
  const ours = new Set([...Object.keys(globalThis), ...Object.keys(require.cache)]);
  const lookUp = (/** @type {string} */ each) => `typeof ${each} === "function" && ${each}`;
  const declarations = `[${lookUp(name)}, ${lookUp("Solution")}]`;
  const source = sourceOf(copy);
  const script = isModule(path, source)
    ? null
    : vm.compileFunction(`${source}\n;return ${declarations};`, MODULE_SCOPE, { filename: path });

  /** Runs the file, and returns what it exports, and the function and the Solution that it declares. */
  async function run() {
    if (!script) {
      const exported = await runModule(path, `${source}\n;export const walkbenchFound = ${declarations};`);
      return [exported[name] || exported.Solution ? exported : exported.default || {}, ...exported.walkbenchFound];
    }
    const made = { exports: {} };
    const found = script.call(made.exports, usersRequire, made, made.exports, path, dirname(path)) || [];
    return [made.exports, ...found];
  }
  /** @type {any} */
  let solver = null;
  let isMethod = false;
  /** @type {any[][]} */
  let batch = [];
  /** @type {any[]} */
  let results = [];

  /** @type {Record<string, (text: string) => unknown>} */
  const verbs = {
    async load() {
      for (const key of Object.keys(globalThis)) if (!ours.has(key)) Reflect.deleteProperty(globalThis, key);
      for (const key of Object.keys(require.cache))
        if (!ours.has(key) && !key.includes("node_modules")) delete require.cache[key];
      const [exported, declared, solution] = await run();
      const owner = [solution, exported.Solution, exported].find((c) => c && c.prototype && c.prototype[name]);
      isMethod = !declared && Boolean(owner);
      solver = declared || owner || exported[name] || exported;
      if (typeof solver !== "function") throw new Error(`there is no function ${declaration}`);
      return WARMING_SECONDS;
    },
    stage(text) {
      batch = JSON.parse(text).map((/** @type {any[]} */ given) => given.map(untagged));
      results = new Array(batch.length);
      return "";
    },
    call() {
      const before = process.cpuUsage();
      const start = process.hrtime.bigint();
      for (let i = 0; i < batch.length; i++)
        results[i] = isMethod ? new solver()[name](...batch[i]) : solver(...batch[i]);
      const seconds = Number(process.hrtime.bigint() - start) / 1e9;
      const cpu = process.cpuUsage(before);
      return `${seconds} ${(cpu.user + cpu.system) / 1e6}`;
    },
    trace: () => 0,
    answers() {
      const inPlace = (/** @type {number} */ i) =>
        results[i] === undefined && answer === "list" && Array.isArray(batch[i][0]);
      return batch.map((given, i) => (inPlace(i) ? `=${printed(given[0])}` : printed(results[i]))).join("\t");
    },
  };

  for (const [offered, load] of Object.entries(OFFERED))
    Object.defineProperty(globalThis, offered, {
      configurable: true,
      get: () => load(usersRequire),
      set: (value) => Object.defineProperty(globalThis, offered, { value, writable: true }),
    });
  fs.closeSync(1);
  fs.openSync("/dev/null", "w"); // which takes the lowest free descriptor
  for (let line = "load"; line; line = request()) {
    const verb = line.split(" ", 1)[0];
    let reply = "";
    try {
      reply = `ok ${await verbs[verb](line.slice(verb.length))}`;
    } catch (error) {
      reply = `failed ${describe(error, path)}`;
    }
    fs.writeFileSync(CHANNEL, `${reply}\n`);
  }
  process.exit();
}

const [mode, file, ...words] = process.argv.slice(2);
if (mode === "inspect") inspect(resolve(file), words);
else serve(resolve(file), words[0], words[1], words[2]);
