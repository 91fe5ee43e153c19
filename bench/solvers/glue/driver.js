// Runs a user's JavaScript function for walkbench. It takes the same words as driver.py, and answers the requests of
// bench/worker/interpreter.h.
"use strict";

const fs = require("fs");
const { resolve } = require("path");
const { evaluated, isLazy } = require("./walkbench_node/laziness.js");
const { chooseSolver, loader } = require("./walkbench_node/solver.js");
const { describe, inspect } = require("./walkbench_node/source.js");
const { argumentMaker, printed, withNodes, written } = require("./walkbench_node/values.js");

const CHANNEL = 3;
const LENGTH_BYTES = 8;
const WARMING_SECONDS = 0.15; // V8 optimises on another thread, some tens of milliseconds after code has got hot
const MOST_CALLS = 128; // in a batch
const FRESH_BYTES = 16 << 10; // of JSON for one batch, so that its arguments are still in the cache
const MOST_NEW_ANSWERS = 512;
const BATCH_SECONDS = 2e-4;
const SHORTEST_WAIT = 2e-5; // a shorter call has been on its core throughout
const IN_PLACE = "=";

// The user's file may replace these.
const clock = process.hrtime.bigint;
const { Number } = globalThis;

/** @param {bigint} start */
const secondsSince = (start) => Number(clock() - start) / 1e9;

/** @param {number} length */
function read(length) {
  const bytes = Buffer.alloc(length);
  for (let done = 0, count = 0; done < length; done += count) {
    count = fs.readSync(CHANNEL, bytes, done, length - done, null);
    if (count === 0) process.exit();
  }
  return bytes;
}

function receive() {
  const message = read(Number(read(LENGTH_BYTES).readBigUInt64LE(0)));
  const parts = [];
  for (let at = 0; at < message.length; ) {
    const end = at + LENGTH_BYTES + Number(message.readBigUInt64LE(at));
    parts.push(message.toString("utf8", at + LENGTH_BYTES, end));
    at = end + 1;
  }
  return parts;
}

/** @param {unknown[]} reply */
function send(reply) {
  const parts = reply.map(String);
  const length = parts.reduce((sum, part) => sum + LENGTH_BYTES + Buffer.byteLength(part) + 1, 0);
  const message = Buffer.alloc(LENGTH_BYTES + length);
  let at = message.writeBigUInt64LE(BigInt(length), 0);
  for (const part of parts) {
    at = message.writeBigUInt64LE(BigInt(Buffer.byteLength(part)), at);
    at += message.write(part, at) + 1;
  }
  fs.writeFileSync(CHANNEL, message);
}

/** @param {Record<string, string>} options */
async function serve(options) {
  /** @type {ReturnType<typeof loader>} */
  let load;
  /** @type {any} */
  let solver = null;
  /** @type {{ make: () => any[], bytes: number, answer: string | null }[]} */
  let cases = [];
  /** @type {any[][]} */
  let batch = [];
  /** @type {any[]} */
  let results = [];
  let parts = ["load"];
  let readingSeconds = 0; // of lazy answers

  /** @param {number} index */
  const fresh = (index) => cases[index].make().map((value, i) => withNodes(value, solver.types.parameters[i]));

  function callBatch() {
    const { callee, method } = solver;
    results = new Array(batch.length);
    const start = clock();
    for (let i = 0; i < batch.length; i++)
      results[i] = method ? new callee()[method](...batch[i]) : callee(...batch[i]);
    return secondsSince(start);
  }

  /**
   * @param {unknown} answer
   * @param {(plain: unknown) => string} write
   */
  function textOf(answer, write) {
    if (!isLazy(answer)) return write(answer);
    let start = clock();
    const plain = evaluated(answer);
    readingSeconds += secondsSince(start);
    const stillLazy = isLazy(plain);
    start = clock();
    const text = write(plain);
    if (stillLazy) readingSeconds += secondsSince(start);
    return text;
  }

  /** @param {number} call */
  function answerOf(call) {
    const [result, given] = [results[call], batch[call]];
    if (options.answer) {
      const inPlace = result === undefined && options.answer === "list" && Array.isArray(given[0]);
      return inPlace ? IN_PLACE + textOf(given[0], printed) : textOf(result, printed);
    }
    const { parameters, result: type } = solver.types;
    const inPlace = result === undefined && /^(void|)$/.test(type);
    const place = inPlace ? given.findIndex((each) => typeof each === "object") : -1;
    if (place < 0) return textOf(result, (plain) => written(plain, type));
    return IN_PLACE + textOf(given[place], (plain) => written(plain, parameters[place]));
  }

  /** @returns {[number, string]} */
  function readAnswer() {
    readingSeconds = 0;
    const answer = answerOf(0);
    return [readingSeconds, answer];
  }

  /** @type {Record<string, (...words: number[]) => unknown[] | Promise<unknown[]>>} */
  const verbs = {
    async load() {
      load = loader(options);
      solver = await load();
      return [`${process.pid} ${WARMING_SECONDS}`];
    },
    async forget() {
      solver = await load();
      return [];
    },
    expect(count) {
      cases = new Array(count);
      return [];
    },
    hold(index) {
      const json = parts.pop() || "";
      cases[index] = { make: argumentMaker(json), bytes: json.length, answer: null };
      return [];
    },
    prepare(index) {
      batch = results = [];
      batch = [fresh(index)];
      return [];
    },
    call: () => [callBatch()],
    solve() {
      cases = [];
      verbs.hold(0);
      verbs.prepare(0);
      const [seconds, [later, answer]] = [callBatch(), readAnswer()];
      return [seconds + later, answer];
    },
    answer: readAnswer,
    time(first, calls, mostSeconds) {
      const began = clock();
      readingSeconds = 0;
      const size = Math.min(MOST_CALLS, 1 + Math.floor(FRESH_BYTES / cases[first].bytes));
      /** @type {unknown[]} */
      const answers = [];
      let [done, seconds, cpuSeconds] = [0, 0, 0];
      const goesOn = () => secondsSince(began) < mostSeconds && answers.length < 2 * MOST_NEW_ANSWERS;
      for (let most = 1; done < calls && (done === 0 || goesOn()); ) {
        const length = Math.min(most, calls - done);
        const indices = Array.from({ length }, (_, i) => (first + done + i) % cases.length);
        batch = indices.map(fresh);
        const before = process.cpuUsage();
        const taken = callBatch();
        const cpu = process.cpuUsage(before);
        seconds += taken;
        cpuSeconds += taken > SHORTEST_WAIT * length ? (cpu.user + cpu.system) / 1e6 : taken;
        for (const [call, index] of indices.entries()) {
          const answer = answerOf(call);
          if (answer !== cases[index].answer) answers.push(index, (cases[index].answer = answer));
        }
        done += batch.length;
        most = Math.min(size, Math.ceil((BATCH_SECONDS * length) / taken));
      }
      return [`${done} ${seconds + readingSeconds} ${cpuSeconds + readingSeconds}`, ...answers];
    },
    clock: () => [secondsSince(0n)],
    state: () => [Math.random()], // which cannot be seen, and so counts as changed
    trim: () => [],
  };

  fs.closeSync(1);
  fs.openSync("/dev/null", "w"); // which takes the lowest free descriptor
  for (; ; parts = receive().reverse()) {
    /** @type {unknown[]} */
    let reply = ["ok"];
    try {
      for (let request; (request = parts.pop()); ) {
        const [verb, ...words] = request.split(" ");
        reply = reply.concat(await verbs[verb](...words.map(Number)));
      }
    } catch (error) {
      reply = ["failed", describe(error, resolve(options.path))];
    }
    send(reply);
  }
}

const [role, ...words] = process.argv.slice(2);
const options = Object.fromEntries(words.map((word) => [word.split("=", 1)[0], word.slice(word.indexOf("=") + 1)]));
if (role === "inspect") inspect(options, chooseSolver);
else serve(options);
