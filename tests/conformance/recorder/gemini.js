// Prints what Gemini CLI's own library loads for a file: node gemini.js LIBRARY REPOSITORY FILE

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const [library, repository, file] = process.argv.slice(2);
const memory = await import(join(library, "dist/src/utils/memoryDiscovery.js"));

// The command line hands this setting to the library, which does not read the file itself.
const settings = join(repository, ".gemini/settings.json");
const names = existsSync(settings) && JSON.parse(readFileSync(settings, "utf8")).context?.fileName;
if (names) (await import(join(library, "dist/src/tools/memoryTool.js"))).setGeminiMdFilename(names);

const paths = await memory.getEnvironmentMemoryPaths([repository]);
const atLaunch = await memory.readGeminiMdFiles(paths);
const later = await memory.loadJitSubdirectoryMemory(file, [repository], new Set(paths));
console.log([...atLaunch, ...later.files].map(({ content }) => content).join("\n"));
