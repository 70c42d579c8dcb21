// How to ask each agent. `ask` returns all that the agent would send to its model once it has read `file`.

import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { withMock } from "./mock.js";

/** @typedef {{ repository: string, home: string, file: string }} Scene */
/** @typedef {{ package: string, ask: (scene: Scene) => Promise<string> }} Agent */

const TIMEOUT_MS = 240_000;
const PLATFORM = `linux-${process.arch}`;
/** @param {string[]} parts */
const installed = (...parts) => join(process.env.KG_REAL_AGENTS ?? "", "node_modules", ...parts);

/** @param {Agent} agent */
export function versionOf(agent) {
  return JSON.parse(readFileSync(installed(agent.package, "package.json"), "utf8")).version;
}

/**
 * The agent sees a scratch home, and nothing of this process's environment.
 * @param {Scene} scene
 * @param {string[]} command
 */
async function run({ repository, home }, [program, ...words], variables = {}, cwd = repository) {
  const env = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: home, PWD: cwd, ...variables };
  const running = promisify(execFile)(program, words, { cwd, env, timeout: TIMEOUT_MS, maxBuffer: 1 << 26 });
  running.child.stdin?.end();
  return (await running).stdout;
}

/**
 * @param {string} file
 * @param {string} content
 */
function write(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

/** @param {Scene} scene */
function claude(scene) {
  return withMock({ name: "Read", input: { file_path: scene.file } }, (mock) =>
    run(scene, [installed(`@anthropic-ai/claude-code-${PLATFORM}/claude`), "-p", "hi"], {
      ANTHROPIC_BASE_URL: mock,
      ANTHROPIC_API_KEY: "mock",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
    }),
  );
}

/**
 * Codex loads only at launch, so it is started in the file's folder.
 * @param {Scene} scene
 */
function codex(scene) {
  const trusted = `[projects."${scene.repository}"]\ntrust_level = "trusted"\n`;
  const quiet = "check_for_update_on_startup = false\n[analytics]\nenabled = false\n";
  write(join(scene.home, ".codex/config.toml"), quiet + trusted);
  return run(scene, [installed(".bin/codex"), "debug", "prompt-input"], {}, dirname(scene.file));
}

/** @param {Scene} scene */
function gemini(scene) {
  const script = fileURLToPath(new URL("gemini.js", import.meta.url));
  return run(scene, [process.execPath, script, installed("@google/gemini-cli-core"), scene.repository, scene.file]);
}

/** @param {Scene} scene */
function copilot(scene) {
  const program = installed(`@github/copilot-${PLATFORM}/copilot`);
  return withMock({ name: "view", input: { path: scene.file } }, (mock) =>
    run(scene, [program, "-p", "hi", "--allow-all-tools", "--no-auto-update"], {
      COPILOT_OFFLINE: "true",
      COPILOT_PROVIDER_BASE_URL: `${mock}/v1`,
      COPILOT_MODEL: "gpt-4.1",
    }),
  );
}

/** @param {Scene} scene */
function opencode(scene) {
  const off = ["MODELS_FETCH", "AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"];
  return withMock({ name: "read", input: { filePath: scene.file } }, (mock) => {
    const options = { baseURL: `${mock}/v1`, apiKey: "mock" };
    const provider = { mock: { npm: "@ai-sdk/openai-compatible", options, models: { m: {} } } };
    return run(scene, [installed(`opencode-${PLATFORM}/bin/opencode`), "run", "--pure", "hi"], {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({ provider, model: "mock/m" }),
      ...Object.fromEntries(off.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
    });
  });
}

/** @param {Scene} scene */
function qwen(scene) {
  return withMock({ name: "read_file", input: { file_path: scene.file } }, (mock) =>
    run(scene, [installed(".bin/qwen"), "--auth-type", "openai", "-p", "hi"], {
      OPENAI_BASE_URL: `${mock}/v1`,
      OPENAI_API_KEY: "mock",
      OPENAI_MODEL: "m",
    }),
  );
}

/** @param {Scene} scene */
function cline(scene) {
  const program = installed(`@cline/cli-${PLATFORM}/bin/cline`);
  const variables = { CLINE_NO_AUTO_UPDATE: "1", CLINE_TELEMETRY_DISABLED: "1", CLINE_SESSION_BACKEND_MODE: "local" };
  return withMock({ name: "read_files", input: { files: [{ path: scene.file }] } }, async (mock) => {
    const provider = ["-p", "openai-compatible", "-k", "mock", "-m", "gpt-4.1", "-b", `${mock}/v1`];
    await run(scene, [program, "auth", ...provider], variables);
    await run(scene, [program, "--act", "-t", "120", `look at ${scene.file} now`], variables);
  });
}

/** @param {Scene} scene */
function continueCli(scene) {
  const config = join(scene.home, "config.yaml");
  return withMock({ name: "Read", input: { filepath: scene.file } }, (mock) => {
    const model = { name: "mock", provider: "openai", model: "gpt-4.1", apiKey: "mock", apiBase: `${mock}/v1` };
    write(config, JSON.stringify({ name: "mock", version: "1.0.0", schema: "v1", models: [model] }));
    return run(scene, [installed(".bin/cn"), "--config", config, "-p", "hi"], {
      CONTINUE_CLI_ENABLE_TELEMETRY: "0",
      CONTINUE_METRICS_ENABLED: "0",
    });
  });
}

/**
 * By the name that `kg query --agent` takes.
 * @type {Record<string, Agent>}
 */
export const AGENTS = {
  claude: { package: "@anthropic-ai/claude-code", ask: claude },
  codex: { package: "@openai/codex", ask: codex },
  gemini: { package: "@google/gemini-cli-core", ask: gemini },
  "copilot-cli": { package: "@github/copilot", ask: copilot },
  opencode: { package: "opencode-ai", ask: opencode },
  qwen: { package: "@qwen-code/qwen-code", ask: qwen },
  cline: { package: "cline", ask: cline },
  continue: { package: "@continuedev/cli", ask: continueCli },
};
