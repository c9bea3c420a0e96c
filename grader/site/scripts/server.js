// Requests to `grader serve`. On a static site `served` is null, and none is made.

const served = window.courseServer;

async function request(path, { method = "POST", body, keepalive = false } = {}) {
  const xsrf = document.cookie.match(/(?:^|; )_xsrf=([^;]*)/)?.[1] ?? "";
  let response;
  try {
    response = await fetch(new URL(path, siteRoot), {
      method,
      keepalive,
      headers: { "X-XSRFToken": xsrf },
      body: body && JSON.stringify(body),
    });
  } catch {
    throw new Error("The server is not running. Start it again with: grader serve");
  }
  if (response.status === 403) throw new Error("Open the address that grader serve printed, then try again.");
  const reply = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(reply.message ?? response.statusText);
  return reply;
}

const askAbout = (exercise, action, body) => request(`api/exercises/${exercise}/${action}`, { body });

/** Tells its listeners what is in the workspace, whoever changed it. */
const workspace = {
  exercises: [],
  listeners: [],
  latest: 0,

  async refresh() {
    const askedAt = (this.latest = performance.now());
    const query = new URLSearchParams(this.exercises.map((id) => ["exercise", id]));
    const state = await request(`api/state?${query}`, { method: "GET" }).catch(() => null);
    if (state && askedAt === this.latest) this.listeners.forEach((listen) => listen(state, askedAt));
  },

  async watch() {
    addEventListener("focus", () => this.refresh());
    await this.refresh();
    for (;;) {
      await new Promise((resume) => setTimeout(resume, 2000));
      if (!document.hidden) await this.refresh();
    }
  },
};
