// Copying a text. The buttons hold no text, so that selecting what is around them takes none along.
import { useEffect, useState } from "preact/hooks";

const SAID_MS = 2000;

/** @param {string} text */
async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A page that is served over plain http has only the older way.
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  if (!document.execCommand("copy")) throw new Error("refused");
}

/** @param {{ text: string, label: string }} props */
export function Copy({ text, label }) {
  const [said, setSaid] = useState("");
  useEffect(() => {
    const timer = said ? setTimeout(() => setSaid(""), SAID_MS) : undefined;
    return () => clearTimeout(timer);
  }, [said]);
  const press = () =>
    copy(text).then(
      () => setSaid("Copied"),
      () => setSaid("Not allowed: select it instead"),
    );
  return (
    <button
      type="button"
      class="copy"
      aria-label={said || label}
      aria-live="polite"
      data-says={said || "Copy"}
      onClick={press}
    />
  );
}

/** @param {{ text: string, copied?: string, label: string }} props `copied` may hold what `text` hides */
export const Copyable = ({ text, copied = text, label }) => (
  <div class="code">
    <Copy text={copied} label={label} />
    <pre>{text}</pre>
  </div>
);
