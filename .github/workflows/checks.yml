name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # Each release of Clippy has new lints, so this is the one that the code is written to.
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - run: cargo fmt --all --check
      - run: cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
      - run: cargo doc --locked --workspace --no-deps
        env:
          RUSTDOCFLAGS: -D warnings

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
