// Mends what the book's theme gets wrong for a keyboard or a screen reader.

import { findAll } from "./elements.js";

/** @param {string} selector */
const all = (selector) => findAll(document, selector);

/** A control needs a spoken name with the words that it shows, and what scrolls must take the focus. */
export function mendTheme() {
  for (const each of all(".search-button-field, .theme-switch-button, .cell summary"))
    each.removeAttribute("aria-label");
  for (const fold of all(".bd-sidenav summary")) fold.ariaLabel = "Show or hide these pages";
  for (const box of all(".bd-article :is(.highlight pre, .pst-scrollable-table-container)")) {
    if (box.scrollWidth > box.clientWidth || box.closest(".exercise, [data-lesson]"))
      box.tabIndex = 0;
  }
  // On a phone the sidebar is a dialog, which a link within the page would leave open.
  for (const drawer of document.querySelectorAll("dialog")) {
    drawer.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("a[href]")) drawer.close();
    });
  }
}
