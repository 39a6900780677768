name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86-64 }
          - { os: ubuntu-22.04-arm, name: linux-arm64 }
          - { os: macos-15-intel, name: macos-x86-64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86-64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      FOLDER: lucena-${{ github.ref_name }}-${{ matrix.name }}
      BINARY: ./lucena${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: make
        env:
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
          # With its C library inside it, the binary runs on older distributions too.
          CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUSTFLAGS: -C target-feature=+crt-static
          CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUSTFLAGS: -C target-feature=+crt-static
      - run: '"$BINARY" bench'
      - name: Pack the binary with its manual
        run: |
          mkdir "$FOLDER" packed
          cp -r "$BINARY" README.md CONTRIBUTING.md LICENSE docs "$FOLDER"
          "$BINARY" man > "$FOLDER/lucena.1"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "packed/$FOLDER.zip" "$FOLDER"
          else
            tar -czf "packed/$FOLDER.tar.gz" "$FOLDER"
          fi
      - name: Pack the wheel
        working-directory: bindings/python
        run: pipx run maturin build --release --locked --out ../../packed
      - name: Pack the npm package
        if: matrix.name == 'linux-x86-64'
        working-directory: bindings/wasm
        run: rustup target add wasm32-wasip1 && npm ci && npm pack --pack-destination ../../packed
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: packed

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum lucena-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes lucena-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
