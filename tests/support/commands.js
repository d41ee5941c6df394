// Seeded texts that look like markup, and are none.
import { seeded } from "./random.js";

/** What people paste into a ticket without marking it as code. */
export const COMMANDS = [
  "rm -rf /var/cache/*/*.lock",
  "*/5 */2 * * * run-backup",
  "* * * * * run-backup",
  "workers = 2*cores*disks",
  "pool:\n    size: 4\n    hosts:\n      - a\n      - b",
  "--- a/app.py\n+++ b/app.py\n- timeout = 5\n+ timeout = 30",
  "# rm -rf build\n> out.log 2>&1",
  "find . -name '*.o' -o -name '*_old*' | xargs rm",
  "*.log and *cache*",
  "git add **/*.js **/test/**",
  "run(*args, **kwargs, **more)",
  "C:\\shop\\.cache\\_tmp_ and __init__.py",
  "docker inspect -f '{{.State}}' ${{secrets.KEY}} {{ name }}",
  "grep '[^a.b]' file | sed 's/[^0-9.x]*//' && echo done!",
  "1) handlers[0](event) &amp; <b>x</b> ~~y~~ -z- +w+ ^v^",
  "a || b\n| sort\n| uniq |",
];

const SIGNS = [
  ..."*_`~#>|-+=!\\[](){}<>&\"' \t\n",
  ...[
    "\r\n",
    "\n\n",
    "    ",
    "**",
    "```",
    "```sh\n",
    "\n```\n",
    "{{",
    "}}",
    "{code}",
    "h1. ",
    "\n## A",
  ],
  ...["[a|https://example.com]", "[a](https://example.com)", "https://example.com/a_b_", "!a.png!"],
  ...[
    "\tat a.B.c(B.java:1)\n",
    "KeyError: 1\n",
    "word",
    "Word",
    "é",
    "日本",
    "🙂",
    "\u202e",
    "\u001b[0m",
  ],
];

/** Mixtures of those commands with every sign of Markdown and of Jira. */
export function mixtures(count, seed) {
  const { below, pick } = seeded(seed);
  const piece = () => pick(below(6) ? SIGNS : COMMANDS);
  return Array.from({ length: count }, () => Array.from({ length: 1 + below(30) }, piece).join(""));
}
