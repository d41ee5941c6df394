// The ways to sign this browser in.
import { usePage } from "../context.js";
import { adoptToken } from "../session.js";
import { Form } from "./form.jsx";

/** @param {{ next?: string }} props the screen to go on to, as a link within the page */
export function SignIn({ next = location.hash }) {
  const { canSignIn, go } = usePage();
  const begin = () => location.assign(`/sign-in?${new URLSearchParams({ next: `/${next}` })}`);
  return (
    <section class="card">
      {canSignIn && <Form label="Sign in" onSubmit={begin} />}
      <Form
        label="Use token"
        class={canSignIn ? "secondary" : ""}
        onSubmit={({ token }) => adoptToken(token.trim()).then(() => go(next))}
      >
        <label>
          {canSignIn ? "Or paste your" : "Your"} team's token. Only this page's tabs keep it.
          <input name="token" type="password" required pattern="[ -~]+" autocomplete="off" />
        </label>
      </Form>
    </section>
  );
}
