name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # a test runs the first release
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: envs/requirements-dev.txt
      # First, as the test tools would hide a package that users lack.
      - run: ./run --cores all --directory "$RUNNER_TEMP/demo" --report report.html --report-after-run
      - run: tests/run
