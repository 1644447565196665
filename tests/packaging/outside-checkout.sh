#!/bin/bash
# Tests each installation method outside the source tree.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/common.sh"
package=$(extract_package packages "$(uname -m)")

tarball_is_complete() {
    cd "$package"
    for file in bin/hlzo include/hlzo.h lib/hadoop-lzo-rs.jar conf/{core,mapred}-site.xml \
        lib/native/lib{gplcompression,hadoopsnappy,snappyjava}.so lib/native-snappy/libsnappy.so{,.1} \
        LICENSE-{APACHE,MIT,THIRD-PARTY} docs/install.md share/man/man1/hlzo.1 \
        share/bash-completion/completions/hlzo; do
        [[ -s $file ]] || fail "$file is missing from the tarball"
    done
}

tarball_runs_the_demo_in_a_hadoop_home() {
    install_and_run "$package"
}

jar_from_a_maven_repository_runs_the_demo_alone() {
    local published=$project/build/maven/com/hadoop/compression/hadoop-lzo-rs/$version
    test -s "$published/hadoop-lzo-rs-$version-sources.jar"
    test -s "$published/hadoop-lzo-rs-$version-javadoc.jar"
    assert_contains "$published/hadoop-lzo-rs-$version.pom" '<scope>provided</scope>'

    make_hadoop_home hadoop
    cp "$package"/conf/* hadoop/etc/hadoop
    touch settings.gradle
    cp "$project/gradle.properties" .
    cat >build.gradle <<GRADLE
plugins { id 'java' }
repositories { maven { url = file('$project/build/maven') } }
dependencies { implementation 'com.hadoop.compression:hadoop-lzo-rs:$version' }
tasks.register('fetch', Copy) {
    from configurations.runtimeClasspath
    into 'hadoop/share/hadoop/common/lib'
}
GRADLE
    (cd "$project" && "$GRADLE" -q -p "$OLDPWD" fetch)
    run_hadoop_jar hadoop "$project/build/libs/demo.jar" work >log 2>&1 || fail "$(cat log)"
    assert_contains log "hadoop-lzo-rs-$version.jar!/com/hadoop/compression/native/"
    assert_contains log 'The results are identical'
}

# Reuses the project's target directory, where the dependencies are compiled already.
assert_installed_hlzo_round_trips() {
    cargo install -q --locked --root . --target-dir "$project/target" "$@"
    bin/hlzo -c "$project/Cargo.lock" >compressed.lzo
    bin/hlzo -dc compressed.lzo | cmp - "$project/Cargo.lock"
}

cargo_installs_hlzo_from_git() {
    assert_installed_hlzo_round_trips --git "file://$project" --rev "$(git -C "$project" rev-parse HEAD)" hadoop-lzo-rs
}

cargo_installs_hlzo_from_the_packaged_crate() {
    cargo package -q --allow-dirty --no-verify --manifest-path "$project/Cargo.toml" \
        -p hadoop-lzo-rs --target-dir packaged
    tar -xzf "packaged/package/hadoop-lzo-rs-$version.crate"
    assert_installed_hlzo_round_trips --path "hadoop-lzo-rs-$version"
}

run_tests tarball_is_complete \
    tarball_runs_the_demo_in_a_hadoop_home \
    jar_from_a_maven_repository_runs_the_demo_alone \
    cargo_installs_hlzo_from_git \
    cargo_installs_hlzo_from_the_packaged_crate
