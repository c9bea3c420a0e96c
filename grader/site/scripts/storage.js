// The browser's storage, which may be full or switched off.
// docs/contributor/stored-files.md lists its records.

import { served, siteRoot } from "./site.js";

const FORMAT = 1;

export const storage = {
  /**
   * Sites share a host, and workspaces share a port, so each has keys of its own.
   * @param {string[]} parts
   */
  key: (...parts) => ["jax-course", served?.workspace ?? siteRoot.pathname, ...parts].join(":"),

  /** @param {string} key */
  read(key) {
    try {
      const record = JSON.parse(localStorage.getItem(key) ?? "null");
      return record?.format === FORMAT ? record : null;
    } catch {
      return null;
    }
  },

  /**
   * Returns whether it was stored.
   * @param {string} key
   * @param {object} record
   */
  write(key, record) {
    try {
      localStorage.setItem(key, JSON.stringify({ format: FORMAT, ...record }));
      return true;
    } catch {
      return false;
    }
  },

  /**
   * The keys that are `key`, or go on from it after a colon.
   * @param {string} key
   */
  family(key) {
    try {
      return Object.keys(localStorage).filter((each) => each === key || each.startsWith(`${key}:`));
    } catch {
      return [];
    }
  },

  /** @param {string} key */
  remove(key) {
    if (this.read(key)) localStorage.removeItem(key);
  },
};
