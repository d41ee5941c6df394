// A small history with a fix and its test, and a change that was reverted.
import { realpathSync } from "node:fs";
import { makeRepository } from "./git.js";
import { scratchFolder } from "./scratch.js";

export const GUARD = "    if not cart.items:\n        return Money(0)\n";
export const CACHE = "    prices = cache.get_or_load(cart.currency)\n";
const TEST = "def test_total_of_empty_cart():\n    assert total(Cart([])) == Money(0)\n";
export const cartSource = (guard, cache = "") =>
  `def total(cart):\n${guard}    first = cart.items[0]\n${cache}    return first.add_all(cart.items[1:])\n`;

export function cartRepository() {
  const root = realpathSync(scratchFolder());
  const { git, commit } = makeRepository(root, "https://github.com/acme/shop");
  commit("Add the cart", { "cart.py": cartSource(""), "tests/test_cart.py": "import cart\n" });
  const fix = commit(
    "Fix the IndexError on an empty cart\n\nThe first item was read unchecked. Fixes #7",
    {
      "cart.py": cartSource(GUARD),
      "tests/test_cart.py": `import cart\n${TEST}`,
    },
  );
  git("tag", "v1.2.0");
  const cached = commit("Cache the prices", { "cart.py": cartSource(GUARD, CACHE) });
  commit(`Revert "Cache the prices"\n\nThis reverts commit ${cached}.\n\nIt served stale prices.`, {
    "cart.py": cartSource(GUARD),
  });
  git("mv", "cart.py", "basket.py");
  commit("Rename the module", {});
  return { root, git, commit, fix };
}
