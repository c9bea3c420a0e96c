// One Jupyter kernel for the page, started when it is first needed.

class KernelGone extends Error {}

const deleteKernel = (id) => request(`../api/kernels/${id}`, { method: "DELETE", keepalive: true });

class Kernel {
  connection = null;
  waiting = new Map();
  generation = 0; // goes up whenever the kernel's variables are lost

  constructor() {
    addEventListener("pagehide", () => this.shutDown());
  }

  async connect() {
    const { id } = await request("../api/kernels", { body: { name: "python3" } });
    const session = newId();
    const address = new URL(`../api/kernels/${id}/channels?session_id=${session}`, siteRoot);
    const socket = new WebSocket(address.href.replace(/^http/, "ws"));
    const connection = { id, session, socket };
    socket.onmessage = ({ data }) => typeof data === "string" && this.receive(JSON.parse(data));
    // `shutDown` waits for the socket to open, which a page that is left never sees.
    const abandon = () => deleteKernel(id).catch(() => {});
    addEventListener("pagehide", abandon);
    await new Promise((resolve, reject) => {
      socket.onopen = resolve;
      socket.onclose = () => {
        abandon();
        reject(new Error("Python could not be started."));
      };
    }).finally(() => removeEventListener("pagehide", abandon));
    socket.onclose = () => this.shutDown("The connection to Python was lost. Is the server still running?");
    return connection;
  }

  /** Resolves to whether the code ran without an error. */
  async execute(code, onMessage) {
    const generation = this.generation;
    clearTimeout(this.idling);
    const isNew = !this.connection;
    this.connection ??= this.connect();
    const connection = await this.connection.catch((error) => {
      this.connection = null;
      throw error;
    });
    if (generation !== this.generation) throw new KernelGone("Python was restarted.");
    const keepNote = (kind, { name, text }) => kind === "stream" && name === "stdout" && (this.note = text.trim());
    if (isNew) await this.send(connection, "__import__('grader.notebook.page').notebook.page.prepare()", keepNote, true);
    const succeeded = await this.send(connection, code, onMessage, false);
    this.usedAt = Date.now();
    this.idling = setTimeout(() => this.shutDown(), Math.min(1000 * served.idleSeconds, 2 ** 31 - 1));
    return succeeded;
  }

  /** Timers stand still while a computer sleeps, and a hub has then ended the kernel itself. */
  forgetIfIdle() {
    if (this.connection && Date.now() - this.usedAt > 1000 * served.idleSeconds) this.shutDown();
  }

  send({ session, socket }, code, onMessage, silent) {
    const header = { msg_id: newId(), msg_type: "execute_request", session, username: "", version: "5.3", date: new Date().toISOString() };
    const content = { code, silent, store_history: !silent, user_expressions: {}, allow_stdin: false, stop_on_error: false };
    socket.send(JSON.stringify({ channel: "shell", header, parent_header: {}, metadata: {}, content }));
    return new Promise((resolve, reject) => this.waiting.set(header.msg_id, { onMessage, resolve, reject }));
  }

  receive({ header, parent_header: parent, content }) {
    const state = header.msg_type === "status" && content.execution_state;
    // Jupyter restarts a kernel that crashed, and cannot delete it until that is done.
    if (state === "restarting" || state === "dead") return this.shutDown("Python crashed. The next run starts it afresh.", 20_000);
    const job = this.waiting.get(parent?.msg_id);
    if (!job) return;
    if (header.msg_type === "execute_reply") job.status = content.status;
    else if (state === "idle") job.isIdle = true;
    else job.onMessage(header.msg_type, content);
    // Output and the reply travel apart, so either may come last.
    if (job.status && job.isIdle) {
      this.waiting.delete(parent.msg_id);
      job.resolve(job.status === "ok");
    }
  }

  async interrupt() {
    if (this.connection) await request(`../api/kernels/${(await this.connection).id}/interrupt`);
  }

  shutDown(reason = "Python was restarted.", delay = 0) {
    this.connection
      ?.then(async ({ id, socket }) => {
        socket.onclose = socket.onmessage = null;
        socket.close();
        if (delay) await new Promise((resume) => setTimeout(resume, delay));
        return deleteKernel(id);
      })
      .catch(() => {});
    clearTimeout(this.idling);
    this.connection = null;
    this.generation += 1;
    this.waiting.forEach(({ reject }) => reject(new KernelGone(reason)));
    this.waiting.clear();
  }
}

/** The page's kernel, and the Interrupt and Restart buttons of whatever last ran on it. */
class Python {
  kernel = new Kernel();
  isBusy = false;
  status = element("span", { className: "aside", role: "status" });
  interrupt = button("Interrupt", () => {
    this.isInterrupted = true;
    this.say("Interrupting...");
    this.kernel.interrupt().catch((error) => this.say(error.message));
    clearTimeout(this.patience);
    this.patience = setTimeout(() => {
      this.say("Python has not stopped: it cannot be interrupted inside a compiled program, or while compiling. Restart stops it, and your edits are kept.");
      this.restart.className = "primary";
      this.restart.focus({ preventScroll: true });
    }, 2000);
  });
  restart = button("Restart", () => {
    this.kernel.shutDown();
    this.say("Python was restarted.");
  });
  controls = element("span", { className: "buttons" }, this.interrupt, this.restart, this.status);

  say(text) {
    this.status.replaceChildren(text);
  }

  async run(row, job) {
    if (this.isBusy) return this.interrupt.focus();
    row.append(this.controls);
    this.kernel.forgetIfIdle();
    [this.isBusy, this.isInterrupted, this.interrupt.hidden] = [true, false, false];
    this.say(this.kernel.connection ? "Running..." : "Starting Python...");
    try {
      this.say((await job()) ?? "Done.");
      if (this.kernel.note) this.status.append(` ${this.kernel.note}`);
    } catch (error) {
      this.say(error.message);
    }
    clearTimeout(this.patience);
    this.restart.className = "";
    if (document.activeElement === this.interrupt) this.restart.focus();
    [this.isBusy, this.interrupt.hidden] = [false, true];
  }
}
