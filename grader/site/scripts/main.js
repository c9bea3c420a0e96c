// Brings the page to life. Without scripts, all of it can still be read.

import { startBuildProgress } from "./building.js";
import { LiveCell } from "./cells.js";
import { startConnection } from "./connection.js";
import { offerToMoveDrafts, receiveDrafts } from "./drafts.js";
import { element, findAll } from "./elements.js";
import { HandIn } from "./hand_in.js";
import { Playground } from "./playground.js";
import { startProgress } from "./progress.js";
import { Python } from "./python.js";
import { rememberAnswer } from "./questions.js";
import { startReview } from "./review.js";
import { leadWithTheBestPage } from "./search.js";
import { ownServer } from "./server.js";
import { addSiteToNotebook, showInstallCommand } from "./set_up.js";
import { addressOf, canRunCode } from "./site.js";
import { mendTheme } from "./theme.js";
import { startWorkView } from "./work_view.js";
import { Workbench } from "./workbench.js";
import { workspace } from "./workspace.js";

/** @param {string} selector */
const all = (selector) => findAll(document, selector);

function startPage() {
  document.documentElement.classList.toggle("served", Boolean(ownServer));
  document.documentElement.classList.toggle("runs-code", canRunCode);
  // The cookie has taken over, and an address gets bookmarked and shared.
  if (location.search.startsWith("?token="))
    history.replaceState(history.state, "", location.pathname + location.hash);
  for (const exercise of all(".exercise")) new Workbench(exercise);
  all(".question:not([data-lesson])").forEach(rememberAnswer);
  all("#search-results").forEach(leadWithTheBestPage);
  startProgress();
  mendTheme();
  if (canRunCode) startExamples();
  all(".review").forEach(startReview);
  if (ownServer) startServedPage(ownServer);
  else startStaticPage();
  startWorkView(all(".exercise"));
}

function startExamples() {
  const python = new Python();
  for (const cell of all("article .cell:has(.cell_input), .question")) new LiveCell(cell, python);
  for (const root of all(".playground")) new Playground(root, python);
  startConnection();
}

/** @param {import("./server.js").Server} server */
function startServedPage(server) {
  for (const bar of all(".run-it[data-page]")) {
    bar.prepend(
      element(
        "a",
        { href: addressOf(`lab/${bar.dataset.page}`), target: "_blank" },
        "Open in JupyterLab",
      ),
    );
  }
  startBuildProgress();
  if (server.settings.handsIn) new HandIn(server);
  receiveDrafts(server);
  workspace.watch();
}

function startStaticPage() {
  all(".install").forEach(showInstallCommand);
  all(".move-drafts").forEach(offerToMoveDrafts);
  all(".run-it a[download]").forEach(addSiteToNotebook);
}

// Where the modules are not bundled, they may arrive after that event.
if (document.readyState === "complete") startPage();
else
  document.addEventListener(
    document.currentScript ? "DOMContentLoaded" : "readystatechange",
    startPage,
    { once: true },
  );
