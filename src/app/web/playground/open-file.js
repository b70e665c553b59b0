// Opens a file that the user has chosen: a rule file, a PuzzleScript game, or a pack of levels.

import { noSetup, plainText } from "./draft.js";
import { ask } from "./engine.js";
import { showNote } from "./note.js";
import { onRefusal } from "./refusal.js";
import { saved } from "./storage.js";

/** @import { OpenedPack } from "../draw/types.js" */
/** @import { Session } from "./session.js" */

/** With the rules, a larger pack would not fit in a request to the server. */
const MAX_PACK_MEBIBYTES = 1;

/**
 * Old packs are often in Windows-1252, and Notepad's may be in UTF-16.
 * @param {File} file
 */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[`${bytes.slice(0, 2)}`] ?? "utf-8";
  try {
    return plainText(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    return plainText(new TextDecoder("windows-1252").decode(bytes));
  }
}

/**
 * A pack becomes a new rule file with its levels, so no draft is changed.
 * @param {Session} session
 * @param {File} file
 */
export async function openFile(session, file) {
  const { name } = file;
  if (/\.pz$/i.test(name)) return session.open(name, await textOf(file));
  const refuse = (/** @type {string} */ why) => showNote(`${name} was not opened: ${why}.`);
  if (file.size > MAX_PACK_MEBIBYTES << 20) return refuse(`it is over ${MAX_PACK_MEBIBYTES} MiB`);
  const text = await textOf(file);
  /** @param {OpenedPack | null} pack */
  const show = (pack) => {
    if (!pack) return session.open(name, text);
    const setup = { ...noSetup(), level: pack.level ?? undefined };
    session.open(`${name.replace(/\.\w+$/, "")}.pz`, pack.text, setup);
    showNote(pack.note);
  };
  const onSlow = () => showNote(`Reading ${name}…`);
  await ask("pack", { name, text, rules: saved.draft.text }, undefined, onSlow).then(
    show,
    onRefusal(({ message }) => refuse(message)),
  );
}
