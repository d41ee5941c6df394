// The one way in which the page sends something: it waits, names a failure, and keeps what was typed.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { usePage } from "../context.js";
import { addToDraft, draftOf, dropDraft } from "../drafts.js";
import { Failure } from "./load.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Problem } from "../problems.js" */

/**
 * @typedef {object} FormProps
 * @property {(values: Record<string, string>) => unknown} onSubmit
 * @property {string} label of its button
 * @property {string} [draft] the name under which what is typed outlives the form
 * @property {() => void} [onClose]
 * @property {string} [closer] the label of the button for that
 * @property {string} [class]
 * @property {ComponentChildren} [children]
 */

/** @param {FormProps} props */
export function Form({
  onSubmit,
  label,
  draft = "",
  onClose,
  closer = "Cancel",
  children,
  ...rest
}) {
  const [state, setState] = useState(/** @type {{ busy?: boolean, error?: Problem }} */ ({}));
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  useLayoutEffect(() => {
    form.current?.reset();
    setState({});
    for (const [name, value] of Object.entries(draftOf(draft))) {
      const field = form.current?.elements.namedItem(name);
      if (!(field instanceof HTMLElement)) continue;
      Object.assign(field, { value });
      field.closest("details")?.setAttribute("open", "");
    }
  }, [draft]);

  /** @param {Event} event */
  function keep({ target }) {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (draft) addToDraft(draft, { [name]: value });
  }

  /** @param {Event & { currentTarget: HTMLFormElement }} event */
  async function submit(event) {
    event.preventDefault();
    if (state.busy) return;
    const values = Object.fromEntries(new FormData(event.currentTarget));
    setState({ busy: true });
    try {
      await onSubmit(/** @type {Record<string, string>} */ (values));
      dropDraft(draft);
      setState({});
    } catch (error) {
      setState({ error: /** @type {Problem} */ (error) });
    }
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown({ key, ctrlKey, metaKey, isComposing }) {
    if (key === "Enter" && (ctrlKey || metaKey)) form.current?.requestSubmit();
    if (key === "Escape" && !isComposing) onClose?.();
  }

  function cancel() {
    dropDraft(draft);
    onClose?.();
  }

  return (
    <form {...rest} ref={form} onSubmit={submit} onInput={keep} onKeyDown={onKeyDown}>
      {children}
      {state.error && <Failure error={state.error} />}
      <p class="row buttons">
        <button type="submit" aria-busy={state.busy}>
          {label}
        </button>
        {onClose && (
          <button type="button" onClick={cancel}>
            {closer}
          </button>
        )}
      </p>
    </form>
  );
}

/**
 * A button that opens a form for a change. Even one that failed may have been made, so the screen is
 * then loaded again.
 * @param {FormProps & { opener: string }} props
 */
export function Change({ opener, onSubmit, ...rest }) {
  const { refresh } = usePage();
  const [isOpen, setOpen] = useState(() => Object.keys(draftOf(rest.draft ?? "")).length > 0);
  const takesFocus = useRef(false);
  /** @param {boolean} open */
  function toggle(open) {
    takesFocus.current = true;
    setOpen(open);
  }
  /** @param {HTMLElement | null} element stands in for what had the focus */
  function takeFocus(element) {
    if (!element || !takesFocus.current) return;
    takesFocus.current = false;
    const first = element.querySelector("input, textarea, select, [type=submit]") ?? element;
    /** @type {HTMLElement} */ (first).focus({ preventScroll: !isOpen });
  }
  if (!isOpen) {
    return (
      <button type="button" class="quiet" ref={takeFocus} onClick={() => toggle(true)}>
        {opener}
      </button>
    );
  }
  /** @param {Record<string, string>} values */
  async function submit(values) {
    try {
      await onSubmit(values);
      toggle(false);
    } finally {
      refresh();
    }
  }
  return (
    <div class="change" role="group" aria-label={opener} ref={takeFocus}>
      <Form {...rest} onSubmit={submit} onClose={() => toggle(false)} />
    </div>
  );
}

/**
 * @param {{ label: string, name: string, value?: string, choices: string[][] }} props
 *   each choice is a value, and perhaps its words
 */
export const Select = ({ label, name, value, choices }) => (
  <label>
    {label}
    <select name={name}>
      {choices.map(([one, words = one]) => (
        <option
          key={one}
          value={one}
          ref={(option) => {
            if (option && option.defaultSelected !== (one === value))
              option.defaultSelected = one === value;
          }}
        >
          {words}
        </option>
      ))}
    </select>
  </label>
);
