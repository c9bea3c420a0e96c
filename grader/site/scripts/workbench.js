// An exercise's editor, its buttons and its verdict.

class Workbench {
  static all = [];

  constructor(exercise) {
    Workbench.all.push(this);
    this.id = exercise.id;
    this.hints = [...exercise.querySelectorAll("details.hint")];
    this.status = element("p", { className: "aside" });
    this.notice = liveRegion("div", "notice");
    this.result = liveRegion("div", "result");
    this.model = liveRegion("div", "model-answer");
    const frame = element("div");
    this.editor = makeEditor(frame, {
      text: course.starters[this.id],
      label: `Your answer to ${this.id}. ${EDITOR_KEYS}`,
      onEdit: () => this.answer.edited(),
      onRun: () => served && this.run("check"),
    });
    const keys = element("p", { className: "aside keys" }, served && "Ctrl+Enter checks. ", EDITOR_KEYS);
    const footer = element("div", { className: "footer" }, this.status, keys);
    this.root = element("div", { className: "workbench" }, frame, footer, this.buttons(), this.notice, this.result);
    exercise.querySelector(".starter").replaceWith(this.root);
    exercise.append(this.model);
    this.answer = new (served ? FileAnswer : BrowserAnswer)(this.id, this);
    this.showHints(0);
    if (served) this.follow();
  }

  buttons() {
    const act = (label, action, kind) => button(label, () => this.guard(action), kind);
    this.stop = act("Stop", () => askAbout(this.id, "stop"));
    this.stop.hidden = true;
    this.hint = act("Hint", () => this.nextHint());
    this.hint.hidden = !this.hints.length;
    const hasModel = served ? served.modelAnswers.includes(this.id) : this.id in course.modelAnswers;
    this.modelButton = hasModel && act("Model answer", () => this.offerModel());
    this.main = served
      ? act("Check", () => this.run("check"), "primary")
      : act("Download my answers", () => this.download(), "primary");
    const trace = served && act("Show trace", () => this.run("trace"));
    const reset = act("Reset", async () => {
      await this.answer.reset();
      this.result.replaceChildren();
    });
    return element("div", { className: "buttons" }, this.main, this.hint, trace, reset, this.modelButton, this.stop);
  }

  /** Nothing can be typed until the file has arrived, so nothing typed can be replaced by it. */
  follow() {
    this.root.inert = true;
    workspace.exercises.push(this.id);
    workspace.listeners.push(({ answers, progress }, askedAt) => {
      this.answer.seen(answers[this.id], askedAt);
      this.root.inert = !this.answer.file;
      this.passed = progress[this.id].status === "passed";
      if (answers[this.id].hints > this.hintsShown) this.showHints(answers[this.id].hints);
    });
  }

  async guard(action) {
    try {
      await action();
    } catch (error) {
      this.result.replaceChildren(element("p", { className: "trouble" }, error.message));
    }
  }

  say(text) {
    this.status.textContent = text;
  }

  offer(text, choices, code) {
    const choose = (action) => () =>
      this.guard(async () => {
        const asked = this.notice.firstChild;
        await action();
        asked.remove();
        if (document.activeElement === document.body) this.main.focus({ preventScroll: true });
      });
    const buttons = Object.entries(choices).map(([label, action]) => button(label, choose(action)));
    const other = code !== undefined && element("details", {}, element("summary", {}, "The file's version"), element("pre", { tabIndex: 0 }, code));
    const row = buttons.length > 0 && element("div", { className: "buttons" }, ...buttons);
    this.notice.replaceChildren(element("div", {}, element("p", {}, text), other, row));
  }

  async run(action) {
    if (this.isRunning) return;
    this.isRunning = true;
    this.result.ariaBusy = "true";
    const slow = setTimeout(() => {
      this.stop.hidden = false;
      this.result.replaceChildren(element("p", {}, `Still running. It is allowed ${served.timeout} seconds.`));
    }, 1500);
    await this.guard(async () => {
      if (!(await this.answer.save())) throw new Error("Choose a version first.");
      const text = this.editor.text;
      const reply = await askAbout(this.id, action);
      this.result.innerHTML = reply.html; // The server has escaped all that the answer wrote.
      if (this.editor.text === text) this.editor.blame(reply.line);
      if (reply.status) this.passed = reply.status === "passed";
      if (reply.status === "passed") this.congratulate();
      workspace.refresh();
    });
    clearTimeout(slow);
    if (document.activeElement === this.stop) this.main.focus();
    [this.isRunning, this.stop.hidden, this.result.ariaBusy] = [false, true, "false"];
  }

  congratulate() {
    const order = course.lessons.flatMap(({ page, exercises }) => exercises.map((id) => ({ page, id })));
    const index = order.findIndex(({ id }) => id === this.id);
    const [here, next] = [order[index], order[index + 1]];
    const staysHere = next?.page === here?.page;
    const href = next && new URL(next.page + (staysHere ? `#${next.id}` : ""), siteRoot);
    const onward = next && element("a", { href }, staysHere ? "Next exercise" : "Next lesson");
    const compare = this.modelButton && button("Compare with the model answer", () => this.guard(() => this.showModel()));
    this.result.append(element("div", { className: "buttons" }, compare, onward));
  }

  async nextHint() {
    this.showHints(served ? (await askAbout(this.id, "hint")).hints : this.hintsShown + 1);
    const latest = this.hints[this.hintsShown - 1];
    latest.open = true;
    latest.querySelector("summary").focus();
  }

  showHints(count) {
    this.hintsShown = Math.min(count, this.hints.length);
    this.hints.forEach((hint, index) => (hint.hidden = index >= this.hintsShown));
    this.hint.disabled = this.hintsShown === this.hints.length;
    this.hint.textContent = this.hint.disabled ? "No more hints" : "Hint";
  }

  offerModel() {
    if (this.passed || this.model.hasChildNodes()) return this.showModel();
    if (this.answer.conflict) throw new Error("Choose a version first.");
    this.offer("You will learn more by finding it yourself. Show the model answer anyway?", {
      "Show it": () => this.showModel(),
      "Not yet": () => {},
    });
  }

  async showModel() {
    this.model.innerHTML = served ? (await askAbout(this.id, "model_answer")).html : course.modelAnswers[this.id];
    this.model.scrollIntoView({ block: "nearest" });
  }

  download() {
    const texts = Object.fromEntries(Workbench.all.map(({ id, editor }) => [id, editor.text]));
    const advice = "To grade it, upload it to Colab and run all, or run: grader check answers.ipynb";
    this.offer(downloadAnswers(texts) ? `Downloaded answers.ipynb. ${advice}` : "You have not changed any starter yet.", {});
  }
}
