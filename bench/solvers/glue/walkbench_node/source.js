// What can be told of a user's file from its text, and describing its exceptions.
"use strict";

const fs = require("fs");
const { basename, dirname, resolve } = require("path");
const vm = require("vm");

const MODULE_SCOPE = ["require", "module", "exports", "__filename", "__dirname"];
const OURS = dirname(dirname(__filename));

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
    if (place && !place[1].startsWith(OURS) && fs.existsSync(place[1])) {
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
 * The names that may be those of functions at its top level.
 * @param {string} path
 */
function functionNames(path) {
  const source = sourceOf(path).replace(/\/\*[^]*?\*\/|^\s*\/\/.*/gm, "");
  const declaration = /\bfunction\s*\*?\s*([\w$]+)|\b(?:var|let|const)\s+([\w$]+)\s*=|\bclass\s+(Solution)\b/g;
  const names = new Set(Array.from(source.matchAll(declaration), (match) => match[1] || match[2] || match[3]));
  return [...names].filter((name) => !MODULE_SCOPE.includes(name) && declares(path, name));
}

/**
 * The function to call, as inspecting.py has it. For a problem in Python, "*" stands for whichever the others serve.
 * @param {string} path
 * @param {Record<string, string>} options
 */
function kindOf(path, options) {
  const source = sourceOf(path);
  parse(path, source);
  const hasMembers = declares(path, "Solution") || /\bexports?\b/.test(source);
  const mentions = (/** @type {string} */ name) => new RegExp(`^(?!\\s*(//|/?\\*)).*\\b${name}\\b`, "m").test(source);
  const names = options.functions.split(" ");
  const name = names.find((each) => /^[\w$]+$/.test(each) && (declares(path, each) || (hasMembers && mentions(each))));
  const readsInput = /\bstdin\b|\breadline\b|\breadFileSync\(\s*0\b/.test(source);
  if (!name && options.arity && !readsInput && (hasMembers || functionNames(path).length > 0)) return "*";
  return name || (/\b(console|process|require|import)\b/.test(source) ? "(program)" : "(nothing)");
}

/**
 * @param {Record<string, string>} options
 * @param {(options: Record<string, string>) => Promise<string>} chooseSolver
 */
async function inspect(options, chooseSolver) {
  process.removeAllListeners("warning"); // that ES modules in vm are experimental
  const path = resolve(options.path);
  const files = [path];
  try {
    const found = kindOf(path, options);
    const kind = found === "*" ? await chooseSolver(options) : found;
    requiredFiles(path, files);
    const lines = [process.execPath, `Node.js ${process.versions.node}`, kind, "", ...files.slice(1), ""];
    fs.writeFileSync(1, lines.join("\n"));
    process.exit(); // whatever timers the file has set
  } catch (error) {
    console.error(describe(error, path));
    process.exit(1);
  }
}

module.exports = { MODULE_SCOPE, describe, functionNames, inspect, isModule, sourceOf };
