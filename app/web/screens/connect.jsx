// Setting up clients.
import { href } from "../address.js";
import { usePage } from "../context.js";
import { Copyable } from "../parts/copy.jsx";
import { Title } from "../parts/title.jsx";
import { pastedToken } from "../token.js";

/** @param {object} value */
const json = (value) => JSON.stringify(value, null, 2);

export function Connect() {
  const { caller, canSignIn, address } = usePage();
  const isPublic = address.id === "public" || !(caller || canSignIn);
  const token = isPublic ? "" : pastedToken();
  const signsIn = !isPublic && !token && canSignIn;
  const url = `${location.origin}${signsIn ? "/team" : ""}/mcp`;
  const headers = token ? { Authorization: "Bearer YOUR_TOKEN" } : undefined;
  const flag = headers ? ` --header "Authorization: ${headers.Authorization}"` : "";
  const clients = [
    [
      "Claude Code",
      "Run this in a terminal.",
      `claude mcp add --transport http casebook ${url}${flag}`,
    ],
    // They call from their own networks, and send no token.
    ...((signsIn || isPublic) && location.protocol === "https:"
      ? [["claude.ai and ChatGPT", "Add a custom connector with this address.", url]]
      : []),
    [
      "Cursor",
      "Put this in ~/.cursor/mcp.json.",
      json({ mcpServers: { casebook: { url, headers } } }),
    ],
    [
      "VS Code",
      "Put this in .vscode/mcp.json. Do not commit a token.",
      json({ servers: { casebook: { type: "http", url, headers } } }),
    ],
  ];
  return (
    <>
      <Title>Connect</Title>
      {(token || canSignIn) && (
        <nav class="tabs" aria-label="What a client reaches">
          <a href={href("connect")} aria-current={!isPublic && "page"}>
            Your team's records
          </a>
          <a href={href("connect", "public")} aria-current={isPublic && "page"}>
            Public cases alone
          </a>
        </nav>
      )}
      <p>
        {signsIn &&
          `Each client asks you to sign in when it first connects. For the public cases alone, ${location.origin}/mcp needs no sign-in.`}
        {token && "What you copy has your token in place of YOUR_TOKEN."}
        {isPublic && "The public cases need no token. "}
        {!caller && !canSignIn && (
          <>
            <a href={href("account", "", { next: location.hash })}>Sign in</a> to set up a client
            for your team's records too.
          </>
        )}
      </p>
      {clients.map(([client, where, text]) => (
        <section>
          <h2>{client}</h2>
          <p class="soft">{where}</p>
          <Copyable
            text={text}
            copied={text.replace("YOUR_TOKEN", () => token)}
            label={`Copy for ${client}`}
          />
        </section>
      ))}
    </>
  );
}
