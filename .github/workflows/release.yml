# Each job only installs tools and runs the scripts in release/. See docs/releasing.md.
name: Release

on:
  push:
    tags: ["v*"]
  # Builds and checks every file, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, file: binary, packages: musl-tools }
          - { os: ubuntu-24.04, file: wheel }
          - { os: ubuntu-24.04, file: sdist }
          - { os: ubuntu-24.04, file: npm }
          - { os: ubuntu-24.04, file: binary x86_64-pc-windows-gnu, packages: gcc-mingw-w64-x86-64 wine wine64 }
          - { os: ubuntu-24.04-arm, file: binary, packages: musl-tools }
          - { os: ubuntu-24.04-arm, file: wheel }
          - { os: macos-26, file: binary }
          - { os: macos-26, file: wheel }
          - { os: macos-26-intel, file: binary }
          - { os: macos-26-intel, file: wheel }
          - { os: windows-latest, file: wheel }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
        with:
          # The check looks back for a commit that states the bench count.
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: matrix.packages
        run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends ${{ matrix.packages }}
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: release/build.sh ${{ matrix.file }}
      - run: python release/check.py target/packed/*
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }} ${{ matrix.file }}
          path: target/packed

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum lucena* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes lucena* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
