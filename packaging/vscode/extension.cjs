// Starts `kg lsp` in the workspace. The server does all the rest.

const { workspace, window } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

exports.activate = async () => {
  const folder = workspace.workspaceFolders?.[0];
  if (!folder) return;
  const command = workspace.getConfiguration("kg").get("path", "kg");
  const server = { command, args: ["lsp"], options: { cwd: folder.uri.fsPath } };
  // Rules come with many endings, and records in YAML, JSON or TOML. The server knows which files are its own.
  client = new LanguageClient("kg", "kg", server, { documentSelector: [{ scheme: "file" }] });
  try {
    await client.start();
  } catch {
    window.showErrorMessage(`kg: cannot start "${command} lsp". Install kg-guard, or set kg.path.`);
  }
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
