#!/bin/bash
# Runs cargo-zigbuild where rustup cannot install the aarch64 target: SUBCOMMAND ARGUMENTS...
# It uses the older compiler from .ci/cross-tools.sh and builds the standard library from source.
set -euo pipefail
project=$(realpath "$(dirname "$0")/..")

export PATH=$project/.tools/rust-aarch64/bin:$project/.tools/zigbuild/bin:$PATH RUSTC_BOOTSTRAP=1
exec cargo-zigbuild "$1" -Zbuild-std --ignore-rust-version "${@:2}"
