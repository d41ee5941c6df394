// Who is signed in here, and everything else that acts as them.
import { useState } from "preact/hooks";
import { href } from "../address.js";
import { usePage } from "../context.js";
import { Copyable } from "../parts/copy.jsx";
import { Credentials } from "../parts/credentials.jsx";
import { Form } from "../parts/form.jsx";
import { Load } from "../parts/load.jsx";
import { SignIn } from "../parts/sign-in.jsx";
import { Title } from "../parts/title.jsx";
import { request } from "../server.js";
import { signOut } from "../session.js";
import { pastedToken } from "../token.js";

function AnotherBrowser() {
  const { refresh } = usePage();
  const [link, setLink] = useState("");
  async function make() {
    setLink((await request("/team/account/link", {})).url);
    refresh();
  }
  return (
    <>
      <Form class="secondary" label="Sign in another browser" onSubmit={make} />
      {link && (
        <div role="status">
          <p>Open this link there. It works once, within ten minutes.</p>
          <Copyable text={link} label="Copy the link" />
        </div>
      )}
    </>
  );
}

export function Account() {
  const { caller, canSignIn, address } = usePage();
  const { next = "" } = address.query;
  if (!caller) {
    return (
      <>
        <Title>Sign in</Title>
        <SignIn next={next.startsWith("#/") ? next : undefined} />
      </>
    );
  }
  return (
    <>
      <Title>Your account</Title>
      <section class="card">
        <p>
          You are <strong>{caller.name}</strong> of team <strong>{caller.team}</strong>, with{" "}
          {caller.rights} rights. <a href={href("")}>Search</a> the team's records, or{" "}
          <a href={href("connect")}>connect a client</a>.
        </p>
        {pastedToken() || canSignIn ? (
          <Form class="secondary" label="Sign out" onSubmit={() => signOut(canSignIn)} />
        ) : (
          <p class="soft">This server has no tokens yet, so it lets in anyone on this computer.</p>
        )}
      </section>
      <Load from={() => request("/team/account")}>
        {({ member, current }) =>
          member && (
            <section class="card">
              <h2>What can act as you</h2>
              <Credentials
                held={member.credentials}
                current={current}
                revoke={(credential) => request("/team/account/revoke", { credential })}
              />
              {caller.sign_in === "invite" && !pastedToken() && <AnotherBrowser />}
            </section>
          )
        }
      </Load>
    </>
  );
}
