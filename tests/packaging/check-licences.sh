#!/bin/bash
# Fails if a crate in a shipped binary has a licence that is not known to be permissive.
set -euo pipefail
cd "$(dirname "$0")/../.."

permissive='0BSD|Apache-2\.0|BSD-[23]-Clause|ISC|LLVM-exception|MIT|Unicode-3\.0|Unlicense|Zlib'
crates=$(cargo tree --workspace --all-features --edges normal --prefix none --format '{l}: {p}' \
    --target x86_64-unknown-linux-gnu --target aarch64-unknown-linux-gnu | sort -u)
if grep -vE "^$|^(\(?($permissive)\)?( OR | AND | WITH |/)?)+: " <<<"$crates" >&2; then
    echo "The crates above are linked into shipped binaries, but their licences are not permissive." >&2
    exit 1
fi
