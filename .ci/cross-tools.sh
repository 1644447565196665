#!/bin/bash
# Installs the tools for `make release` under .tools. Put .tools/zigbuild/bin on PATH, and set
# AARCH64_ZIGBUILD=.ci/zigbuild-aarch64.sh.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ! -x .tools/zigbuild/bin/cargo-zigbuild ]]; then
    python3 -m venv .tools/zigbuild
    .tools/zigbuild/bin/pip install -q --disable-pip-version-check cargo-zigbuild==0.25.1 ziglang==0.17.1
fi
# The latest Rust for which conda-forge has the source of the standard library.
if [[ ! -x .tools/rust-aarch64/bin/rustc ]]; then
    micromamba create -q -y --no-deps -p "$PWD/.tools/rust-aarch64" -c conda-forge \
        {rust,rust-src,rust-std-x86_64-unknown-linux-gnu}=1.96.0
fi
