name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      # Ubuntu 24.04 has the Python 3.12 and the PostgreSQL that the test NetBox needs.
      - run: sudo apt-get update && sudo apt-get install -y postgresql redis-server python3-venv
      - run: .ci/run
