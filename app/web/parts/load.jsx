// The one way in which the page loads, waits and fails.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { usePage } from "../context.js";
import { recoverFocus, returnToPlace } from "../place.js";
import { forPeople } from "../problems.js";
import { loadStatistics } from "../server.js";
import { Title } from "./title.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Problem } from "../problems.js" */

/**
 * Loads anew for another `subject`. For another `freshness`, what was loaded stays meanwhile.
 * @template Data
 * @param {() => Promise<Data>} load
 * @param {unknown} subject
 * @param {number} freshness
 * @returns {{ data?: Data, error?: Problem, busy?: boolean }}
 */
export function useLoad(load, subject, freshness) {
  const [state, setState] = useState(
    /** @type {{ subject?: unknown, freshness?: number, data?: Data, error?: Problem }} */ ({}),
  );
  useEffect(() => {
    let wanted = true;
    load().then(
      (data) => wanted && setState({ subject, freshness, data }),
      (error) =>
        wanted &&
        setState((last) => ({
          subject,
          freshness,
          error,
          data: last.subject === subject && error.retry ? last.data : undefined,
        })),
    );
    return () => {
      wanted = false;
    };
  }, [subject, freshness]);
  return state.subject === subject ? { ...state, busy: state.freshness !== freshness } : {};
}

/** Nothing until they have loaded, or if they cannot: whatever uses them works without. */
export const useStatistics = () => useLoad(loadStatistics, "statistics", usePage().freshness).data;

export const Loading = () => (
  <p role="status" class="loading">
    Loading…
  </p>
);

/** @param {{ error: Problem, retry?: () => void, busy?: boolean }} props */
export const Failure = ({ error, retry, busy }) => (
  <div role="alert" class="notice error">
    <p>{error.message}</p>
    {error.retry && retry && (
      <button type="button" aria-busy={busy} onClick={retry}>
        {busy ? "Trying…" : "Try again"}
      </button>
    )}
  </div>
);

/** @param {{ children?: string | false }} props a reply's own warning */
export const Notice = ({ children }) =>
  children ? <p class="notice">{forPeople(children)}</p> : null;

/**
 * Shows what `from` gives for the present address.
 * @template Data
 * @param {{ from: () => Promise<Data>, title?: string, isSearch?: boolean, children: (data: Data) => ComponentChildren }} props
 *   `title` heads a screen whose own heading is yet to come. A search is costly, so
 *   coming back to the tab repeats none.
 */
export function Load({ from, title, isSearch, children }) {
  const { address, changes, freshness, refresh } = usePage();
  const { data, error, busy } = useLoad(from, address, isSearch ? changes : freshness);
  useLayoutEffect(() => {
    if (data) returnToPlace();
  }, [address, Boolean(data)]);
  useLayoutEffect(recoverFocus, [data]);
  return (
    <>
      {title && !data && <Title>{title}</Title>}
      {error && <Failure error={error} retry={refresh} busy={busy} />}
      {data ? children(data) : !error && <Loading />}
    </>
  );
}
