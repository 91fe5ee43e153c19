// Answers that run code of their own when they are read. Reading those is part of the solver's time.
"use strict";

const { isProxy } = require("util").types;

const { from } = Array;
const { getOwnPropertyDescriptors, getPrototypeOf } = Object;
const getterOf = Function.prototype.call.bind(Reflect.get(Object.prototype, "__lookupGetter__"));
const READERS = [Symbol.iterator, Symbol.toPrimitive, "toString", "valueOf", "length", "size"];
const TYPED = [Int8Array, Int16Array, Int32Array, BigInt64Array, Float32Array, Float64Array];
const UNSIGNED = [Uint8Array, Uint8ClampedArray, Uint16Array, Uint32Array, BigUint64Array];

/**
 * The built-in prototypes, each with the way in which it is iterated before any user's code has run.
 * @type {Map<unknown, unknown>}
 */
const BUILT_IN = new Map(
  [Object, Array, Set, Map, Buffer, ...TYPED, ...UNSIGNED].map((/** @type {any} */ { prototype }) => [
    prototype,
    prototype[Symbol.iterator],
  ])
);

/** @param {any} owner */
const hasGetter = (owner) => Object.values(getOwnPropertyDescriptors(owner)).some((property) => property.get);

/**
 * Apart from any that is in an item of a list.
 * @param {any} value
 */
function hasReaders(value) {
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  let owner = value;
  for (; owner && !BUILT_IN.has(owner); owner = getPrototypeOf(owner)) {
    if (isProxy(owner) || ((owner !== value || !isList) && hasGetter(owner))) return true;
    const own = (/** @type {PropertyKey} */ key) => Object.prototype.hasOwnProperty.call(owner, key);
    if (READERS.some((key) => own(key) && !(key === "length" && Array.isArray(owner)))) return true;
  }
  return Boolean(owner) && owner[Symbol.iterator] !== BUILT_IN.get(owner);
}

/**
 * Finds out without running any of that code.
 * @param {unknown} answer
 */
function isLazy(answer) {
  const all = new Set([answer]);
  const add = (/** @type {unknown} */ part) => Object(part) === part && all.add(part);
  for (const value of /** @type {Set<any>} */ (all)) {
    if (Object(value) !== value) continue;
    if (hasReaders(value)) return true;
    if (Array.isArray(value))
      for (let i = 0; i < value.length; i++) {
        if (getterOf(value, i)) return true;
        add(value[i]);
      }
    else if (value instanceof Set || value instanceof Map) from(value.entries()).flat().forEach(add);
    else if (!ArrayBuffer.isView(value)) Object.values(value).forEach(add);
  }
  return false;
}

/**
 * A lazy list as a plain one, whose items may still be lazy. Anything else stays as it is.
 * @param {any} value
 */
const evaluated = (value) => (Array.isArray(value) || ArrayBuffer.isView(value) ? from(/** @type {any} */ (value)) : value);

module.exports = { evaluated, isLazy };
