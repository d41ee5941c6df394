// Stand-ins for the vectors of a large corpus, which would take an hour to encode.
import { seeded } from "../support/random.js";

const REAL_COUNT = 200;
let real;

/** Gives 500 records a perturbed copy of one of 200 real vectors. Says how many lacked one. */
export async function fillSomeVectors(team, embedder) {
  const { needs, pending } = await team.step(500);
  if (needs.length === 0) return pending;
  real ??= (await embedder.embed(needs.slice(0, REAL_COUNT), false))[0];
  const { below } = seeded(pending);
  const perturb = (code) => Math.max(-127, Math.min(127, code + below(61) - 30));
  const vectors = needs.map(() => {
    const copy = new Int8Array(real.vectors[below(real.vectors.length)].buffer).map(
      (code) => code && perturb(code),
    );
    return new Uint8Array(copy.buffer);
  });
  team.deliver({ model: real.model, labels: needs.map(({ label }) => label), vectors });
  return pending;
}
