// Keeps the reader's place: a new screen starts at its top, and Back returns to where they were.

const main = () => /** @type {HTMLElement} */ (document.querySelector("main"));

/** @param {Element | null} link the one that is being followed */
function savePlace(link) {
  const index = [...main().querySelectorAll("a")].findIndex((one) => one === link);
  history.replaceState({ top: scrollY, index }, "");
}

/** @type {EventTarget[]} what last had the focus, and all that held it */
let focused = [];

export function watchPlace() {
  addEventListener("focusin", (event) => (focused = event.composedPath()));
  history.scrollRestoration = "manual";
  addEventListener("click", ({ target }) => {
    const link = /** @type {Element} */ (target).closest("a[href^='#']");
    if (link) savePlace(link);
  });
  addEventListener("pagehide", () => savePlace(document.activeElement));
}

/** Call it once a new address's screen is drawn. Someone who sent a form stays in it. */
export function enterScreen() {
  if (document.activeElement?.closest("form")) return;
  scrollTo(0, 0);
  main().focus({ preventScroll: true });
}

/** Call it once the screen's content has arrived. */
export function returnToPlace() {
  if (!history.state) return;
  scrollTo(0, history.state.top);
  main().querySelectorAll("a")[history.state.index]?.focus({ preventScroll: true });
}

/** If what had the focus has left the screen, what held it takes over. */
export function recoverFocus() {
  const heir = focused.find((one) => one instanceof HTMLElement && one.checkVisibility());
  if (
    !(heir instanceof HTMLElement) ||
    heir === focused[0] ||
    document.activeElement !== document.body
  )
    return;
  heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}
