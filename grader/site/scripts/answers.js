// Where an editor's text is kept. `view` has `editor`, `say(text)` and `offer(text, choices)`.

/** On a static site: in this browser. */
class BrowserAnswer {
  constructor(id, view) {
    Object.assign(this, { id, view, key: storage.key("answer", id) });
    const show = () => {
      const text = storage.read(this.key)?.text ?? course.starters[id];
      if (text !== view.editor.text) view.editor.replace(text);
    };
    addEventListener("storage", ({ key }) => key === this.key && show());
    addEventListener("pageshow", ({ persisted }) => persisted && show());
    show();
    view.say("Your answer is kept in this browser.");
    this.offerBackup();
  }

  edited() {
    const kept = storage.write(this.key, { text: this.view.editor.text });
    this.view.say(kept ? "Saved in this browser." : "This browser cannot save it. Download your answers.");
  }

  get backups() {
    return storage.read(`${this.key}:backups`)?.texts ?? [];
  }

  /** Puts `text` in the editor, and what it replaces among the backups. */
  swap(text) {
    const current = this.view.editor.text;
    const texts = [...this.backups, current].filter((each) => each !== text && each !== course.starters[this.id]);
    storage.write(`${this.key}:backups`, { texts: [...new Set(texts)] });
    this.view.editor.replace(text);
    this.edited();
  }

  reset() {
    this.swap(course.starters[this.id]);
    this.offerBackup();
  }

  offerBackup() {
    const last = this.backups.at(-1);
    if (last === undefined || this.view.editor.text !== course.starters[this.id]) return;
    this.view.offer("This is the starter. Your earlier work is kept.", { "Bring it back": () => this.swap(last) });
  }
}

/** When served: in the workspace's file. The browser holds a copy until the server has it. */
class FileAnswer {
  file = null; // the revision that the editor's text is based on
  conflict = null; // another revision, found on disk while the editor had changes of its own
  writing = Promise.resolve();
  settledAt = 0; // what was asked of the server before this may be out of date

  constructor(id, view) {
    Object.assign(this, { id, view, key: storage.key("unsaved", id) });
    addEventListener("pagehide", () => this.keepCopy());
    addEventListener("beforeunload", (event) => this.keepCopy() || event.preventDefault());
  }

  get isUnsaved() {
    return Boolean(this.file) && this.view.editor.text !== this.file.text;
  }

  keepCopy() {
    return !this.isUnsaved || storage.write(this.key, { text: this.view.editor.text, base: this.file });
  }

  dropCopy(text) {
    if (storage.read(this.key)?.text === text) storage.remove(this.key);
  }

  edited() {
    if (this.isUnsaved) this.keepCopy();
    else storage.remove(this.key);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save().catch(() => {}), 400);
  }

  /** Called with what is on disk: at first, and then every few seconds. */
  seen(onDisk, askedAt) {
    if (onDisk.trouble) return this.view.say(onDisk.trouble);
    if (askedAt < this.settledAt) return;
    if (!this.file) {
      const copy = storage.read(this.key);
      this.file = copy?.base ?? onDisk;
      this.view.editor.replace(copy?.text ?? onDisk.text);
      this.view.say(`This is ${onDisk.path}.`);
    }
    if (this.conflict) this.conflict = onDisk;
    else if (this.isUnsaved) this.save().catch(() => {});
    else if (onDisk.version !== this.file.version) this.adopt(onDisk, `${onDisk.path} was changed elsewhere, and is shown here.`);
  }

  adopt(onDisk, message) {
    this.dropCopy(this.view.editor.text);
    [this.file, this.conflict] = [onDisk, null];
    this.view.editor.replace(onDisk.text);
    this.view.say(message);
  }

  /** One write at a time, each based on the one before. */
  inTurn(write) {
    const turn = this.writing.then(async () => {
      this.settledAt = Infinity;
      try {
        return await write();
      } finally {
        this.settledAt = performance.now();
      }
    });
    this.writing = turn.catch((error) => this.view.say(`Not saved yet, but kept in this browser. ${error.message}`));
    return turn;
  }

  /** Resolves to whether the file now holds the editor's text. */
  save() {
    return this.inTurn(async () => {
      if (this.conflict || !this.isUnsaved) return !this.conflict;
      const text = this.view.editor.text;
      const reply = await askAbout(this.id, "save", { text, base: this.file.version });
      if (!reply.saved) return this.askWhichToKeep(reply);
      this.file = { ...reply, text };
      this.dropCopy(text);
      this.keepCopy();
      this.view.say(`Saved to ${reply.path}.`);
      return true;
    });
  }

  askWhichToKeep(onDisk) {
    this.conflict = onDisk;
    this.view.say("Not saved: choose a version.");
    const keep = (mine) => async () => {
      const theirs = this.conflict;
      const { backup } = await askAbout(this.id, "back_up", { text: mine ? theirs.text : this.view.editor.text });
      if (mine) [this.file, this.conflict] = [theirs, null];
      else this.adopt(theirs, `This is ${theirs.path}.`);
      if (await this.save()) this.view.offer(`The other version is kept in ${backup}.`, {});
    };
    this.view.offer(
      `${onDisk.path} was changed elsewhere while you were typing. Whichever you choose, the other is kept as a backup.`,
      { "Keep this version": keep(true), "Use the file's version": keep(false) },
      onDisk.text,
    );
    return false;
  }

  async reset() {
    if (!(await this.save())) return;
    const reply = await this.inTurn(() => askAbout(this.id, "reset"));
    const before = this.view.editor.text;
    this.adopt(reply, `Restored the starter in ${reply.path}.`);
    const undo = () => (this.view.editor.replace(before), this.edited());
    if (reply.backup) this.view.offer(`Your work is kept in ${reply.backup}.`, { "Bring it back": undo });
    workspace.refresh();
  }
}
