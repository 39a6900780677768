#!/usr/bin/env bash
# Builds one file of a release into target/packed. docs/releasing.md lists what each one needs.
#
#   release/build.sh binary [TARGET]    the program and its manual, for a Rust target
#   release/build.sh wheel              the Python package, for this machine's system
#   release/build.sh sdist              the Python package's source
#   release/build.sh npm                the npm package
set -euo pipefail
cd "$(dirname "$0")/.."
packed=$PWD/target/packed
host=$(rustc --print host-tuple)
# A static glibc still loads the system's libraries to look up a host name. musl does not.
native=${host/linux-gnu/linux-musl}
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

build_binary() {
    local target=$1 suffix='' runner=env system
    # With its C library inside it, a binary runs on any version of its system.
    local settings=(--config "target.$target.rustflags=['-Ctarget-feature=+crt-static']")
    case $target in
        x86_64-unknown-linux-musl) system=linux-x86-64 ;;
        aarch64-unknown-linux-musl)
            system=linux-arm64
            if [ "$target" != "$native" ]; then
                export CC_aarch64_unknown_linux_musl=aarch64-linux-gnu-gcc
                settings+=(--config "target.$target.linker='aarch64-linux-gnu-gcc'")
                runner=qemu-aarch64
            fi
            ;;
        x86_64-pc-windows-gnu) system=windows-x86-64 suffix=.exe ;;
        x86_64-apple-darwin) system=macos-x86-64 ;;
        aarch64-apple-darwin) system=macos-arm64 ;;
        *) echo "There is no release for $target." >&2 && exit 2 ;;
    esac
    if [[ $target == *musl && $target == "$native" ]]; then export TARGET_CC=musl-gcc; fi
    rustup target add "$target"
    # Naming the target keeps the flags away from procedural macros, which cannot be static.
    cargo build --release --locked --target "$target" --target-dir target "${settings[@]}"

    local name=lucena-v$version-$system
    local folder=target/staging/$name
    rm -rf "$folder"
    mkdir -p "$folder"
    cp -r "target/$target/release/lucena$suffix" README.md CHANGELOG.md CONTRIBUTING.md LICENSE docs "$folder"
    if [ "$suffix" = .exe ]; then
        (cd target/staging && python3 -m zipfile --create "$packed/$name.zip" "$name")
        return
    fi
    "$runner" "$folder/lucena" man >"$folder/lucena.1"
    tar -czf "$packed/$name.tar.gz" -C target/staging "$name"
}

maturin() {
    local venv=$PWD/target/release-venv scripts=bin python=python3
    if [[ $host == *windows* ]]; then scripts=Scripts python=python; fi
    [ -d "$venv" ] || "$python" -m venv "$venv"
    "$venv/$scripts/python" -m pip install --quiet 'maturin[zig]==1.*'
    (cd bindings/python && PATH="$venv/$scripts:$PATH" command maturin "$@" --out "$packed")
}

build_wheel() {
    local options=(--release --locked --target-dir "$PWD/target")
    # Zig links against glibc 2.17, whatever version this machine has.
    if [[ $host == *linux* ]]; then options+=(--zig --compatibility manylinux2014); fi
    maturin build "${options[@]}"
}

build_npm() {
    rustup target add wasm32-wasip1
    (cd bindings/wasm && npm ci --silent && npm pack --pack-destination "$packed")
}

mkdir -p "$packed"
case ${1:-} in
    binary) build_binary "${2:-$native}" ;;
    wheel) build_wheel ;;
    sdist) maturin sdist ;;
    npm) build_npm ;;
    *) echo "Usage: $0 binary [TARGET] | wheel | sdist | npm" >&2 && exit 2 ;;
esac
