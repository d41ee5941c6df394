// The page's entry: finds out who is there, and shows the screen that the address names.
import { render } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { currentAddress, href } from "./address.js";
import { PageContext } from "./context.js";
import { Failure, Loading, useLoad } from "./parts/load.jsx";
import { SignIn } from "./parts/sign-in.jsx";
import { Title } from "./parts/title.jsx";
import { enterScreen, watchPlace } from "./place.js";
import { Account } from "./screens/account.jsx";
import { Case, Cases } from "./screens/cases.jsx";
import { Connect } from "./screens/connect.jsx";
import { Precedents } from "./screens/precedents.jsx";
import { Records } from "./screens/records.jsx";
import { Recurring } from "./screens/recurring.jsx";
import { Statistics } from "./screens/statistics.jsx";
import { Team } from "./screens/team.jsx";
import { access, whoAmI } from "./server.js";
import { resume } from "./session.js";

/** @import { Caller } from "./server.js" */

/** @type {{ name: string, View: import("preact").FunctionComponent, label?: string, needs?: string }[]} */
const SCREENS = [
  { name: "", View: Precedents, label: "Precedents" },
  { name: "recurring", View: Recurring, label: "Recurring", needs: "read" },
  { name: "records", View: Records, label: "Records", needs: "read" },
  { name: "stats", View: Statistics, label: "Statistics", needs: "read" },
  { name: "tags", View: Cases, label: "Public cases" },
  { name: "case", View: Case },
  { name: "team", View: Team, label: "Team", needs: "admin" },
  { name: "connect", View: Connect, label: "Connect" },
  { name: "account", View: Account },
];

/** @param {{ screen: string, caller?: Caller, known: boolean }} props */
function Header({ screen, caller, known }) {
  const listed = SCREENS.filter(
    ({ label, needs }) => label && (needs !== "admin" || caller?.rights === needs),
  );
  const who = caller ? `${caller.name}, team ${caller.team} (${caller.rights})` : "Sign in";
  return (
    <header>
      <a class="brand" href="#/">
        <img src="/web/icon.svg" alt="" width="26" height="26" />
        Casebook
      </a>
      {known && (
        <a
          class="who"
          href={href("account", "", { next: !caller && screen !== "account" && location.hash })}
        >
          {who}
        </a>
      )}
      <nav class="tabs" aria-label="Sections">
        {listed.map(({ name, label }) => (
          <a href={href(name)} aria-current={name === screen && "page"}>
            {label}
          </a>
        ))}
      </nav>
    </header>
  );
}

/** @param {{ screen: string, caller?: Caller }} props */
function Screen({ screen, caller }) {
  const { View, label, needs } = SCREENS.find(({ name }) => name === screen) ?? SCREENS[0];
  if (!needs || (caller && (needs === "read" || caller.rights === needs))) return <View />;
  return (
    <>
      <Title>{label}</Title>
      {caller ? (
        <p>Only an admin of your team can see this. Ask one to make the change that you need.</p>
      ) : (
        <>
          <p>Sign in to see your team's records.</p>
          <SignIn />
        </>
      )}
    </>
  );
}

function App() {
  const [address, setAddress] = useState(currentAddress);
  const [changes, setChanges] = useState(0);
  const [returns, setReturns] = useState(0);
  const freshness = changes + returns;
  const [notice, setNotice] = useState("");
  // Each end of access starts the screen afresh, so that nothing of the team's stays on it.
  const [endings, setEndings] = useState(0);
  const refresh = () => setChanges((count) => count + 1);
  const { data, error, busy } = useLoad(whoAmI, endings, freshness);
  // The public screens work even where signing in does not.
  const who = data ?? (error && {});

  useEffect(() => {
    addEventListener("hashchange", () => setAddress(currentAddress()));
    const noteReturn = () => setReturns((count) => count + 1);
    addEventListener("focus", noteReturn);
    document.addEventListener("visibilitychange", () => document.hidden || noteReturn());
    access.addEventListener("joined", refresh);
    access.addEventListener("left", () => setEndings((count) => count + 1));
    access.addEventListener("ended", () => {
      setNotice("Your access has ended. Sign in again, or ask an admin of your team.");
      setEndings((count) => count + 1);
    });
  }, []);
  useLayoutEffect(() => who && enterScreen(), [address]);
  useEffect(() => who?.caller && setNotice(""), [who?.caller?.name]);

  /** @param {string} hash */
  const go = (hash) => (hash === location.hash ? refresh() : location.assign(hash));
  const { screen } = address;
  return (
    <PageContext.Provider value={{ address, ...who, changes, freshness, refresh, go }}>
      <Header screen={screen} caller={who?.caller} known={Boolean(who)} />
      <main tabindex={-1}>
        {notice && (
          <p role="alert" class="notice error">
            {notice}
          </p>
        )}
        {error && !data && <Failure error={error} retry={refresh} busy={busy} />}
        {who ? (
          <Screen
            key={`${who.caller?.team} ${who.caller?.name}`}
            screen={screen}
            caller={who.caller}
          />
        ) : (
          <>
            <Title>Casebook</Title>
            <Loading />
          </>
        )}
      </main>
    </PageContext.Provider>
  );
}

await resume();
watchPlace();
render(<App />, document.body);
