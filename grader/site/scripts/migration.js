// Bring what an earlier release stored in the browser into today's records, once.

import { storage } from "./storage.js";

/**
 * The first release kept the texts that a reset replaced in a list, where there is now a history.
 * @param {string} key The answer's key in the storage.
 * @param {boolean} isReset Whether the answer is the starter, so the last text can be brought back.
 */
export function migrateBackups(key, isReset) {
  /** @type {string[] | undefined} */
  const texts = storage.read(`${key}:backups`)?.texts;
  if (!texts) return;
  /** @type {{ versions: Omit<Version, "number">[], beforeReset?: number }} */
  const history = storage.read(`${key}:history`) ?? { versions: [] };
  for (const text of texts) {
    if (history.versions.some((version) => version.text === text)) continue;
    const number = history.versions.push({ text, source: "backup" });
    if (isReset) history.beforeReset = number;
  }
  // If the storage is full the list stays, and the next visit tries again.
  if (storage.write(`${key}:history`, history)) storage.remove(`${key}:backups`);
}
