# shellcheck shell=bash
# Helpers for the packaging tests. Each test runs in a temporary directory outside the checkout.
set -euo pipefail

project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' "$project/Cargo.toml")
temp_directory=$(mktemp -d)
trap 'rm -rf "$temp_directory"' EXIT
cd "$temp_directory"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Runs each named function in a directory of its own.
run_tests() {
    for name; do
        mkdir "$temp_directory/$name"
        (
            cd "$temp_directory/$name"
            trap 'echo "FAILED: $name: $BASH_COMMAND" >&2' ERR
            "$name"
        )
        echo "ok: ${name//_/ }"
    done
}

assert_contains() {
    grep -qF -- "$2" "$1" || fail "expected '$2' in $1: $(cat "$1")"
}

# Extracts the tarball for architecture $2 from build/$1, and prints the package directory.
extract_package() {
    mkdir "$temp_directory/$2"
    tar -xzf "$project/build/$1/hadoop-lzo-rs-$version-linux-$2.tar.gz" -C "$temp_directory/$2"
    echo "$temp_directory/$2/hadoop-lzo-rs-$version"
}

# Creates a Hadoop home in $1, with the jars laid out as in its binary distribution.
make_hadoop_home() {
    mkdir -p "$1/share/hadoop/common/lib" "$1/etc/hadoop"
    tr : '\0' <"$project/build/classpaths/hadoop35.classpath" |
        xargs -0 ln -s -t "$1/share/hadoop/common/lib"
}

# Starts Java as bin/hadoop does for `hadoop jar`: run_hadoop_jar HOME JAR ARGUMENTS...
run_hadoop_jar() {
    java --enable-native-access=ALL-UNNAMED -Djava.library.path="$1/lib/native" \
        -cp "$1/etc/hadoop:$1/share/hadoop/common/lib/*" org.apache.hadoop.util.RunJar "${@:2}"
}

# Installs a package into a new Hadoop home, where the Doctor and the demo's job must pass.
install_and_run() {
    local home=$PWD/hadoop
    make_hadoop_home "$home"
    "$1/install.sh" "$home" >/dev/null
    cp "$1"/conf/* "$home/etc/hadoop"
    run_hadoop_jar "$home" "$1/lib/hadoop-lzo-rs.jar" com.hadoop.compression.lzo.Doctor >log 2>&1 ||
        fail "$(cat log)"
    run_hadoop_jar "$home" "$project/build/libs/demo.jar" work >log 2>&1 || fail "$(cat log)"
    assert_contains log "Library   $home/lib/native/libgplcompression.so"
    assert_contains log 'The results are identical'
}
