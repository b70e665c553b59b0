// The browser's two stores, holding JSON. Either may be full, or forbidden to the page.

/** @typedef {"localStorage" | "sessionStorage"} Store All tabs share the first; each has the second to itself. */

/**
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @type {(store: Store, key: string) => any} */
export const read = (store, key) => attempt(() => JSON.parse(window[store].getItem(key) ?? ""));

/** @type {(store: Store, key: string) => void} */
export const remove = (store, key) => attempt(() => window[store].removeItem(key));

/** @type {(store: Store) => string[]} */
export const keysOf = (store) => attempt(() => Object.keys(window[store])) ?? [];

/**
 * @param {Store} store
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether the store took it.
 */
export function write(store, key, value) {
  const written = attempt(() => {
    window[store].setItem(key, JSON.stringify(value));
    return true;
  });
  return written ?? false;
}
