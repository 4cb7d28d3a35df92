// The watcher in a JavaScript program that has a driver; see watch_protocol.h.
// usage: node --require watch.cjs DRIVER
"use strict";
const fs = require("fs"), path = require("path");

const mark = process.env.GAUNTLET_MARK ?? "";
// Without extensions, since TypeScript's change.
const teachers = (process.env.GAUNTLET_TEACHERS ?? "").split("/").map((/** @type {string} */ name) => path.parse(name).name);
const program = path.dirname(__dirname) + "/";
delete process.env.GAUNTLET_MARK;

/** The innermost of the program's files on the stack decides. With none, it is a framework. @returns {boolean} */
function driverIsCalling() {
  const errors = /** @type {any} */ (Error), limit = errors.stackTraceLimit;
  errors.stackTraceLimit = 30;
  const lines = String(new Error().stack).split("\n");
  errors.stackTraceLimit = limit;
  const line = lines.find((text) => text.includes(program) && !text.includes(__dirname));
  return line === undefined ||
    teachers.includes(path.parse(decodeURI(line.slice(line.indexOf(program))).replace(/:\d+:\d+\)?$/, "")).name);
}

if (process.env.GAUNTLET_REPORT) {
  process.stdout.write = (/** @type {string | Uint8Array} */ text, /** @type {unknown[]} */ ...rest) => {
    if (driverIsCalling()) fs.writeSync(1, mark + Buffer.from(text).toString() + mark);
    const done = rest.pop();
    if (typeof done === "function") process.nextTick(done);
    return true;
  };
  // The driver's later lines would be indented.
  console.group = console.groupCollapsed = console.log;
}

// It only prints, and not to standard output.
const check = console.assert;
console.assert = (/** @type {boolean} */ holds, /** @type {unknown[]} */ ...rest) => {
  if (!holds && driverIsCalling()) process.exitCode = 1;
  check(holds, ...rest);
};

let authorLeft = false;
const exit = process.exit;
process.exit = (/** @type {number[]} */ ...status) => {
  authorLeft = !driverIsCalling();
  return exit.apply(process, status);
};
process.on("exit", () => authorLeft || fs.writeSync(2, mark + "."));
