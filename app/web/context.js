// What every part of the page may know.
import { createContext } from "preact";
import { useContext } from "preact/hooks";

/**
 * @typedef {object} Page
 * @property {import("./address.js").Address} address
 * @property {import("./server.js").Caller} [caller]
 * @property {boolean} [canSignIn]
 * @property {number} changes rises with each `refresh`
 * @property {number} freshness rises with that, and when someone comes back to the tab
 * @property {() => void} refresh
 * @property {(hash: string) => void} go
 */

export const PageContext = createContext(/** @type {Page} */ ({}));

export const usePage = () => useContext(PageContext);

export const useCanWrite = () => ["write", "admin"].includes(usePage().caller?.rights ?? "");
