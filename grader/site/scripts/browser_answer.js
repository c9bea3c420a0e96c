// An answer on a static site: it, its history and its verdict are kept in this browser. A Binder
// gets only a copy, so nothing is lost when it stops. FileAnswer has the same methods.

import { migrateBackups } from "./migration.js";
import { course } from "./site.js";
import { storage } from "./storage.js";

// A version is kept after this long, or once this many characters have been deleted.
const SPELL_MILLISECONDS = 300_000;
const SPELL_DELETIONS = 80;

/**
 * @param {string} id
 * @returns {string}
 */
export const storedAnswer = (id) =>
  storage.read(storage.key("answer", id))?.text ?? course.starters[id];

/**
 * @param {string} id
 * @returns {Verdict | null}
 */
const storedVerdict = (id) => storage.read(storage.key("answer", id, "verdict"));

/** @returns {Record<string, string[]>} */
export const storedMistakes = () => storage.read(storage.key("mistakes"))?.byExercise ?? {};

/** @returns {Progress} */
export function storedProgress() {
  const ids = Object.keys(course.starters);
  const rows = ids.map((id) => {
    const verdict = storedVerdict(id);
    const edited = verdict !== null && verdict.text !== storedAnswer(id);
    const { status = "not_attempted", score = 0 } = verdict ?? {};
    return [id, { status, score, max_score: course.points[id], edited }];
  });
  const progress = Object.fromEntries(rows);
  const last = ids.indexOf(storage.read(storage.key("last-checked"))?.id);
  const onward = last < 0 ? [] : [...ids.slice(last), ...ids.slice(0, last)];
  return { progress, resume: onward.find((id) => progress[id].status !== "passed") ?? null };
}

export class BrowserAnswer {
  conflict = null; // Another tab's edit simply appears, so there is never one.
  /** @type {string | null} */
  known = null; // What this tab last saw in the storage.
  fullest = ""; // The text before the latest deletions.
  spellBegan = 0;

  /**
   * @param {string} id
   * @param {import("./workbench.js").Workbench} view
   */
  constructor(id, view) {
    this.id = id;
    this.view = view;
    this.starter = course.starters[id];
    this.key = storage.key("answer", id);
    migrateBackups(this.key, this.stored === this.starter);
    addEventListener("storage", ({ key }) => key?.startsWith(this.key) && this.showStored());
    addEventListener("pageshow", ({ persisted }) => persisted && this.showStored());
    this.showStored();
    view.say("Your answer is kept in this browser.");
  }

  showStored() {
    if (this.stored !== this.known) {
      this.view.editor.load(this.stored);
      this.known = this.fullest = this.stored;
    }
    this.view.offerUndo(this.beforeReset);
    this.view.followVerdict(storedVerdict(this.id));
    this.view.result.markStale();
  }

  get stored() {
    return storedAnswer(this.id);
  }

  /** @returns {{ versions: Omit<Version, "number">[], beforeReset?: number }} */
  get record() {
    return storage.read(`${this.key}:history`) ?? { versions: [] };
  }

  get beforeReset() {
    return this.record.beforeReset ?? null;
  }

  /**
   * Returns whether `text` is safe. With `isReset`, it is what "Bring it back" brings.
   * @param {string} text
   */
  keep(text, isReset = false) {
    if (["", this.starter.trim()].includes(text.trim())) return true;
    const { versions, beforeReset } = this.record;
    let number = versions.findIndex((version) => version.text === text) + 1;
    number ||= versions.push({ text, source: "page", saved_at: new Date().toISOString() });
    return storage.write(`${this.key}:history`, {
      versions,
      beforeReset: isReset ? number : beforeReset,
    });
  }

  /** @param {string} replaced */
  edited(replaced) {
    const { text } = this.view.editor;
    const known = this.known ?? this.starter;
    if (this.stored !== this.known) this.keep(this.stored); // This tab slept through another's edit.
    if (replaced) this.keep(replaced);
    else if (Date.now() - this.spellBegan > SPELL_MILLISECONDS) this.keep(known);
    else if (this.fullest.length - text.length > Math.min(SPELL_DELETIONS, this.fullest.length / 2))
      this.keep(this.fullest);
    if (Date.now() - this.spellBegan > SPELL_MILLISECONDS) this.spellBegan = Date.now();
    if (replaced || text.length > known.length) this.fullest = text;
    this.write(text);
  }

  /** @param {string} text */
  write(text) {
    const kept = storage.write(this.key, { text });
    this.known = this.stored;
    this.view.say(
      kept ? "Saved in this browser." : "This browser cannot save it. Download your answers.",
    );
  }

  /**
   * @param {string} text
   * @param {boolean} isReset
   */
  swap(text, isReset) {
    if (!this.keep(this.view.editor.text, isReset)) {
      throw new Error("This browser cannot keep a copy of your answer, so it is left as it is.");
    }
    this.view.editor.replace(text);
    this.fullest = text;
    this.write(text);
    this.setVerdict(this.record.versions.find((version) => version.text === text)?.verdict);
    this.view.offerUndo(this.beforeReset);
  }

  /** @param {import("./server.js").Server} server */
  async sendTo(server) {
    await server.askAbout(this.id, "put", { text: this.view.editor.text });
  }

  /** @param {Verdict} verdict */
  graded(verdict) {
    const byExercise = storedMistakes();
    byExercise[this.id] = [...new Set([...(byExercise[this.id] ?? []), ...verdict.mistakes])];
    storage.write(storage.key("mistakes"), { byExercise });
    storage.write(storage.key("last-checked"), { id: this.id });
    this.keep(verdict.text);
    this.setVerdict(verdict);
    const { versions, beforeReset } = this.record;
    const { status, score } = verdict;
    // Only a pass keeps its whole verdict in the history, since the storage is small.
    const outcome = { status, score, verdict: status === "passed" ? verdict : undefined };
    const marked = versions.map((each) =>
      each.text === verdict.text ? { ...each, ...outcome } : each,
    );
    storage.write(`${this.key}:history`, { versions: marked, beforeReset });
  }

  /** @param {Verdict | undefined} verdict */
  setVerdict(verdict) {
    if (verdict) storage.write(`${this.key}:verdict`, verdict);
    else storage.remove(`${this.key}:verdict`);
    this.view.followVerdict(verdict ?? null);
    dispatchEvent(new Event("answer-changed"));
  }

  reset() {
    this.swap(this.starter, true);
  }

  /** @param {number} number */
  restore(number) {
    this.swap(this.record.versions[number - 1].text, false);
    if (number !== this.beforeReset) return;
    storage.write(`${this.key}:history`, { versions: this.record.versions });
    this.view.offerUndo(null);
  }

  versions() {
    this.keep(this.view.editor.text);
    return this.record.versions.map((version, index) => ({ ...version, number: index + 1 }));
  }
}
