#!/usr/bin/env node
// Runs the binary from this platform's package, with the same arguments, signals and exit code.

const { spawn } = require("node:child_process");
const { constants } = require("node:os");

const COULD_NOT_RUN = 2;
/** @type {NodeJS.Signals[]} */
const PASSED_ON = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];

/** @param {string} cause @returns {never} */
function giveUp(cause) {
  console.error(`kg: ${cause}`);
  // An agent takes a hook's failure as an order to block its tool.
  process.exit(process.argv.includes("agent-hook") ? 0 : COULD_NOT_RUN);
}

function findBinary() {
  const name = `kg-guard-${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${name}/${process.platform === "win32" ? "kg.exe" : "kg"}`);
  } catch {
    return giveUp(`the package ${name} is not installed; install kg-guard again, without --omit=optional`);
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });
for (const signal of PASSED_ON) process.on(signal, () => child.kill(signal));
child.on("error", (error) => giveUp(`cannot start the binary: ${error.message}`));
child.on("exit", (code, signal) => {
  if (!signal) process.exit(code);
  // The shell's code for that signal stands if Node ignores it, as it does SIGPIPE.
  process.exitCode = 128 + constants.signals[signal];
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
