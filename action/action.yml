name: Casebook
description: Names the precedent of a new issue or a failed run, and the fix that a pull request undoes.
inputs:
  url:
    description: The address of your team's Casebook server.
    required: true
  token:
    description: A read token. With a write token, a push imports the default branch.
    required: true
  github-token:
    description: Reads the repository, and writes the comment.
    default: ${{ github.token }}
runs:
  using: node24
  main: main.js
