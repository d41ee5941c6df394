// One stack trace in each language. `line` sets the line numbers, and `name` the top function.

export const TRACES = {
  Java: (line, name) => `java.lang.IllegalStateException: ledger is closed
\tat com.acme.Ledger.${name}(Ledger.java:${line})
\tat com.acme.Batch.run(Batch.java:${line + 9})`,
  Python: (line, name) => `Traceback (most recent call last):
  File "/srv/app/jobs.py", line ${line}, in nightly
    total = ${name}(rows)
  File "/srv/app/sums.py", line ${line + 3}, in ${name}
    return rows["amount"]
KeyError: 'amount'`,
  JavaScript: (line, name) => `TypeError: Cannot read properties of undefined (reading 'id')
    at ${name} (/srv/web/cart.js:${line}:17)
    at async checkout (/srv/web/routes.js:${line + 4}:5)`,
  Go: (line, name) => `panic: runtime error: index out of range [3] with length 3

goroutine 1 [running]:
main.${name}(0x1)
\t/srv/shard/pick.go:${line} +0x1d
main.main()
\t/srv/shard/main.go:${line + 2} +0x20`,
  ".NET": (line, name) => `System.InvalidOperationException: Sequence contains no elements
   at Acme.Quotes.${name}(String symbol) in C:\\src\\Quotes.cs:line ${line}
   at Acme.Program.Main() in C:\\src\\Program.cs:line ${line + 1}`,
};
