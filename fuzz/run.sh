#!/bin/bash
# Fuzzes each named target, or all of them, for SECONDS_EACH (600) under AddressSanitizer.
# Needs cargo-fuzz, liblzo2 and the hlzo of `make dist`.
set -euo pipefail
cd "$(dirname "$0")"
export RUSTC_BOOTSTRAP=1 # Sanitizers are not yet stable.

hlzo=../build/dist/bin/hlzo
golden=../tests/golden
lengths_before_bitstream=8

seed() {
    local target=$1 plain length name
    mkdir -p "corpus/$target"
    for plain in "$golden"/plain/*; do
        for length in 60 900 4000; do
            name=corpus/$target/${plain##*/}-$length
            head -c "$length" "$plain" >"$name"
            case $target in
                lzo1x_decode) bitstreams "$name" lzo_deflate -3 -9 ;;
                snappy_decode) bitstreams "$name" snappy -3 ;;
                round_trip) ;;
                *) files "$name" ;;
            esac
        done
    done
    if [[ $target == containers || $target == index ]]; then
        # These targets take their choices from the last bytes.
        for name in "$golden"/*/{short,one,empty}.* "$golden"/hadoop-lzop/crlf.buf1k.lzo; do
            cat "$name" <(printf '\0\0\0\0') >"corpus/$target/${name##*/}"
        done
    fi
}

bitstreams() {
    local level
    for level in "${@:3}"; do
        "$hlzo" "$level" --format "$2" <"$1" | tail -c "+$((lengths_before_bitstream + 1))" >"$1$level"
    done
}

files() {
    local format
    for format in lzo lzo_deflate snappy sz snappy-java raw-snappy raw-lzo python-lzo; do
        cat <("$hlzo" --format "$format" <"$1") <(printf '\2\0\0\0') >"$1.$format"
        cat <("$hlzo" --format "$format" <"$1") <(printf '\1') >"$1.$format.1"
    done
}

(($#)) || mapfile -t all < <(cargo fuzz list --fuzz-dir .)
for target in "${@:-${all[@]}}"; do
    seed "$target"
    cargo fuzz run --fuzz-dir . "$target" -- -max_total_time="${SECONDS_EACH:-600}" -max_len=12000 \
        -timeout=30 -print_final_stats=1
done
