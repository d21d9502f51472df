name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The toolchain installs Debian packages, and the tests install their browsers as root.
    container: node:20-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: ~/.cache/fragscope
          key: toolchain-${{ hashFiles('tools/toolchain.mjs') }}
      - name: Test and lint
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          apt-get -qq update
          .ci/run
