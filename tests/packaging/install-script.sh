#!/bin/bash
# The tarball's install.sh, on current and legacy Hadoop home layouts.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/common.sh"
package=$(extract_package packages "$(uname -m)")

print_snapshot() {
    (cd "$1" && find . -printf '%p %y %m %l\n' -type f -exec cksum {} \; | sort)
}

assert_rejects() {
    if "$package/install.sh" "${@:2}" 2>error; then fail "install.sh accepted ${*:2}"; fi
    assert_contains error "$1"
}

replaces_hadoop_lzo_and_undoes_that_even_after_a_second_install() {
    mkdir -p home/{lib/native,etc/hadoop,share/hadoop/{common,yarn}/lib}
    echo old library >home/lib/native/libgplcompression.so.0
    ln -s libgplcompression.so.0 home/lib/native/libgplcompression.so
    echo old jar >home/share/hadoop/yarn/lib/hadoop-lzo-0.4.20.jar
    echo user setting >home/etc/hadoop/core-site.xml
    print_snapshot home >before

    "$package/install.sh" home >/dev/null
    cmp {"$package",home}/lib/native/libgplcompression.so
    cmp {"$package"/lib,home/share/hadoop/common/lib}/hadoop-lzo-rs.jar
    test ! -e home/share/hadoop/yarn/lib/hadoop-lzo-0.4.20.jar
    test ! -e home/lib/native/libsnappy.so.1
    assert_contains home/lib/native/libgplcompression.so.0 'old library'
    assert_contains home/etc/hadoop/core-site.xml 'user setting'

    "$package/install.sh" --with-libsnappy home >/dev/null
    test -f home/lib/native/libsnappy.so.1
    "$package/install.sh" --undo home >/dev/null
    print_snapshot home | diff before -
}

uses_the_legacy_native_directory() {
    mkdir -p home/lib/native/Linux-amd64-64
    "$package/install.sh" home >log
    test -f home/lib/hadoop-lzo-rs.jar
    if [[ $(uname -m) == x86_64 ]]; then
        test -f home/lib/native/Linux-amd64-64/libgplcompression.so
        assert_contains log "LD_LIBRARY_PATH=$PWD/home/lib/native/Linux-amd64-64<"
    fi
}

leaves_files_readable_regardless_of_umask() {
    mkdir -p home/share/hadoop/common
    (umask 077 && "$package/install.sh" home >/dev/null)
    find home/{bin,etc,lib,share} ! -perm -o=r | diff /dev/null -
}

prints_settings_that_quote_special_characters() {
    local home="$PWD/R&D's \$(hadoop)"
    mkdir -p "$home/lib"
    "$package/install.sh" "$home" >log
    assert_contains log '<name>io.compression.codecs</name>'
    assert_contains log "R&amp;D's"
    PIG_OPTS=-Xmx1g
    eval "$(grep 'export PIG_OPTS' log)"
    [[ $PIG_OPTS == "-Xmx1g -Djava.library.path=$home/lib/native" ]]
}

prints_task_options_that_keep_the_hadoop_default() {
    local default
    default=$(javap -constants -cp "$(cat "$project/build/classpaths/hadoop35.classpath")" \
        org.apache.hadoop.mapreduce.MRJobConfig | grep DEFAULT_MAPRED_ADMIN_JAVA_OPTS | cut -d '"' -f 2)
    mkdir -p home/lib
    "$package/install.sh" home >log
    assert_contains log "<value>$default--enable-native-access=ALL-UNNAMED</value>"
}

replaces_the_library_of_snappy_java_in_two_class_loaders() {
    make_hadoop_home home
    "$package/install.sh" home >/dev/null
    for entry in etc/hadoop lib/snappy-java; do
        java --enable-native-access=ALL-UNNAMED "$project/tests/packaging/TwoClassLoaders.java" \
            "home/$entry" home/share/hadoop/common/lib/snappy-java-*.jar >versions
        printf 'hadoop-lzo-rs %s\n' "$version" "$version" | diff - versions
    done
    run_hadoop_jar home "$package/lib/hadoop-lzo-rs.jar" com.hadoop.compression.lzo.Doctor >log 2>&1
    assert_contains log 'hadoop-lzo-rs, through snappy-java'
}

rejects_invalid_arguments() {
    mkdir empty
    assert_rejects 'is not a Hadoop home' empty
    assert_rejects 'nothing to undo' --undo empty
    assert_rejects 'is not a directory' missing
    assert_rejects 'unknown option' --force empty
    rmdir empty
}

run_tests replaces_hadoop_lzo_and_undoes_that_even_after_a_second_install \
    uses_the_legacy_native_directory \
    leaves_files_readable_regardless_of_umask \
    prints_settings_that_quote_special_characters \
    prints_task_options_that_keep_the_hadoop_default \
    replaces_the_library_of_snappy_java_in_two_class_loaders \
    rejects_invalid_arguments
