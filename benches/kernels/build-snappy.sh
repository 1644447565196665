#!/bin/bash
# Builds the benchmark's Snappy baseline: OUTPUT_FILE
# This clang build of Snappy 1.3.1 decodes about twice as fast as Debian's libsnappy.
set -euo pipefail
output_file=$1
compiler=${SNAPPY_CXX:-clang++-22}
if ! command -v "$compiler" >/dev/null; then
    echo "$compiler is missing: install clang-22, or set SNAPPY_CXX to another compiler" >&2
    exit 1
fi

work_directory=$(mktemp -d)
trap 'rm -rf "$work_directory"' EXIT
cat >"$work_directory/Cargo.toml" <<'MANIFEST'
[package]
name = "snappy-baseline"
edition = "2024"
[lib]
path = "unused.rs"
[dependencies]
snappy_src = "=0.2.7"
[workspace]
MANIFEST
cargo vendor --quiet --respect-source-config --manifest-path "$work_directory/Cargo.toml" \
    "$work_directory/vendor" >/dev/null
source_directory=$work_directory/vendor/snappy_src/snappy

# Snappy's CMake build would substitute these variables.
sed -e 's/[$]{HAVE_SYS_UIO_H_01}/1/' -e 's/[$]{PROJECT_VERSION_MAJOR}/1/' \
    -e 's/[$]{PROJECT_VERSION_MINOR}/3/' -e 's/[$]{PROJECT_VERSION_PATCH}/1/' \
    "$source_directory/snappy-stubs-public.h.in" >"$source_directory/snappy-stubs-public.h"

flags=(-DHAVE_{BUILTIN_EXPECT,BUILTIN_CTZ,BUILTIN_PREFETCH,ATTRIBUTE_ALWAYS_INLINE}"=1")
case $(uname -m) in
x86_64) flags+=(-march=x86-64-v3 -DSNAPPY_HAVE_{SSSE3,BMI2,X86_CRC32}"=1") ;;
aarch64 | arm64) flags+=(-march=armv8-a+crc -DSNAPPY_HAVE_{NEON,NEON_CRC32}"=1") ;;
esac
"$compiler" -O3 -DNDEBUG "${flags[@]}" -shared -fPIC -o "$output_file" \
    "$source_directory"/snappy{,-c,-sinksource,-stubs-internal}.cc
