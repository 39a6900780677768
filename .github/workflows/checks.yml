name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # Each release of Clippy has new lints, so this is the one that the code is written to.
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo test --locked --workspace
      - name: Compare the bench with the latest commit that states one
        run: |
          stated=$(git log --max-count=1 --grep='^Bench: ' --format=%B | sed -n 's/^Bench: //p')
          counted=$(cargo run --locked -- bench | tail -n 1 | cut -d ' ' -f 1)
          echo "stated $stated, counted $counted"
          test "$stated" = "$counted"
