#!/bin/bash
# The packages of `make release`. Run on x86-64, with qemu-user-static and Debian's arm64 cross libc.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/common.sh"
x86_64=$(extract_package release x86_64)
aarch64=$(extract_package release aarch64)
emulator=(qemu-aarch64-static -L /usr/aarch64-linux-gnu)

nothing_needs_more_than_glibc_2_17() {
    for file in {"$x86_64","$aarch64"}/{bin/hlzo,lib/native*/*}; do
        max_version=$(readelf --version-info "$file" | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)
        printf '%s\n' "$max_version" GLIBC_2.17 | sort -VC || fail "$file needs $max_version"
    done
}

list_exports() {
    readelf --wide --dyn-syms "$1" | awk '$5 ~ /GLOBAL|WEAK/ && $7 != "UND" { print $8 }' | LC_ALL=C sort
}

libraries_export_their_own_symbols_only() {
    for library in {"$x86_64","$aarch64"}/lib/native*/*.so; do
        library_name=$(basename "$library" .so)
        # The symbol lists exclude the jar's own natives, which the demo's job and the next step cover.
        list_exports "$library" | grep -Ev '^Java_com_hadoop_compression_(internal|spark|text)_' |
            diff "$project/tests/symbols/${library_name#lib}.txt" -
    done
    diff <(list_exports "$x86_64/lib/native/libgplcompression.so") \
        <(list_exports "$aarch64/lib/native/libgplcompression.so")
    readelf --dynamic "$aarch64/lib/native-snappy/libsnappy.so.1" >dynamic
    assert_contains dynamic 'soname: [libsnappy.so.1]'
}

jar_contains_the_library_for_each_cpu() {
    cmp {"$x86_64","$aarch64"}/lib/hadoop-lzo-rs.jar
    jar -xf "$x86_64/lib/hadoop-lzo-rs.jar"
    cmp {"$x86_64"/lib/native,com/hadoop/compression/native/linux-x86_64}/libgplcompression.so
    cmp {"$aarch64"/lib/native,com/hadoop/compression/native/linux-aarch64}/libgplcompression.so
}

x86_64_runs_the_demo_in_a_hadoop_home() {
    install_and_run "$x86_64"
}

aarch64_writes_the_same_bytes_and_reads_them() {
    cat "$project"/tests/golden/plain/* >uncompressed
    for format in lzo lzo_deflate snappy sz; do
        "$x86_64/bin/hlzo" --format "$format" -c uncompressed >"compressed.$format"
        "${emulator[@]}" "$aarch64/bin/hlzo" --format "$format" -c uncompressed | cmp - "compressed.$format"
        "${emulator[@]}" "$aarch64/bin/hlzo" -dc "compressed.$format" | cmp - uncompressed
    done
}

run_tests nothing_needs_more_than_glibc_2_17 \
    libraries_export_their_own_symbols_only \
    jar_contains_the_library_for_each_cpu \
    x86_64_runs_the_demo_in_a_hadoop_home \
    aarch64_writes_the_same_bytes_and_reads_them
