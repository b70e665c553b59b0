// Starts `rulesolve lsp` for rule files and PuzzleScript games. The server does all the work.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

exports.activate = () => {
  const command = workspace.getConfiguration("rulesolve").get("path", "rulesolve");
  const documentSelector = [{ language: "pz" }, { language: "puzzlescript" }];
  client = new LanguageClient("rulesolve", { command, args: ["lsp"] }, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
