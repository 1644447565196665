#!/bin/sh
# Installs hadoop-lzo-rs into a Hadoop home, or uninstalls it. Changes no setting.
set -eu

print_usage() {
    cat <<USAGE
Usage: install.sh [--with-libsnappy] HADOOP_HOME
       install.sh --undo HADOOP_HOME

  --with-libsnappy  also install libsnappy.so.1, for Hadoop 3.3.0 and earlier
  --undo            remove the installed files and restore the files that they replaced
USAGE
}

fail() {
    printf 'install.sh: %s\n' "$1" >&2
    exit 1
}

path_exists() {
    [ -e "$1" ] || [ -L "$1" ]
}

# Paths from here on are relative to the Hadoop home. Each is recorded in the journal before it is
# modified, so that an interrupted run can be undone too. Only the first backup of a path is kept.
record_path() {
    grep -qxF -- "$1" "$journal" && return
    if path_exists "$home/$1"; then
        mkdir -p "$(dirname "$backup_directory/$1")"
        cp -Pp "$home/$1" "$backup_directory/$1"
        printf 'backed up %s in %s\n' "$1" "$backup_directory"
    fi
    printf '%s\n' "$1" >>"$journal"
}

make_directory() {
    [ -d "$home/$1" ] && return
    make_directory "$(dirname "$1")"
    record_path "$1"
    mkdir -m 755 "$home/$1"
}

# Installs by renaming, because overwriting a library would crash the JVMs that have it loaded.
install_file() {
    target=$2/$(basename "$1")
    make_directory "$2"
    record_path "$target"
    install -m "$3" "$1" "$state_directory/incoming"
    mv -fT "$state_directory/incoming" "$home/$target"
    printf 'installed %s\n' "$home/$target"
}

install_files() {
    "$package_directory/bin/hlzo" --version >/dev/null || fail "this package does not run on $(uname -sm)"
    jar_directory=share/hadoop/common/lib
    [ -d "$home/share/hadoop/common" ] || jar_directory=lib
    [ -d "$home/$jar_directory" ] || [ -d "$home/share/hadoop/common" ] ||
        fail "$home is not a Hadoop home: it has neither share/hadoop/common nor lib"
    native_directory=lib/native
    if [ "$(uname -m)" = x86_64 ] && [ -d "$home/$native_directory/Linux-amd64-64" ]; then
        native_directory=$native_directory/Linux-amd64-64
    fi

    mkdir -p "$backup_directory"
    touch "$journal"
    for library in "$package_directory"/lib/native/*; do
        install_file "$library" "$native_directory" 755
    done
    if $with_libsnappy; then
        for library in "$package_directory"/lib/native-snappy/*; do
            install_file "$library" "$native_directory" 755
        done
    fi
    # snappy-java loads a private copy of the first resource with this name, in each class loader.
    # Hadoop's class path starts with its configuration directory.
    conf_directory=etc/hadoop
    if [ ! -d "$home/$conf_directory" ] && [ -d "$home/conf" ]; then
        conf_directory=conf
    fi
    for class_path_entry in lib/snappy-java "$conf_directory"; do
        install_file "$package_directory/lib/native/libsnappyjava.so" \
            "$class_path_entry/org/xerial/snappy/native/Linux/$(uname -m)" 755
    done
    install_file "$package_directory/bin/hlzo" bin 755
    install_file "$package_directory/lib/hadoop-lzo-rs.jar" "$jar_directory" 644

    # hadoop-lzo's classes have the same names as those of hadoop-lzo-rs, and might be loaded first.
    for jar in "$home"/lib/hadoop-lzo*.jar "$home"/share/hadoop/*/hadoop-lzo*.jar \
        "$home"/share/hadoop/*/lib/hadoop-lzo*.jar; do
        if path_exists "$jar" && [ "$(basename "$jar")" != hadoop-lzo-rs.jar ]; then
            record_path "${jar#"$home"/}"
            rm "$jar"
        fi
    done
}

undo_install() {
    [ -f "$journal" ] || fail "nothing to undo: install.sh has not installed into $home"
    while [ -s "$journal" ]; do
        path=$(tail -n 1 "$journal")
        if [ -d "$home/$path" ]; then
            rmdir --ignore-fail-on-non-empty "$home/$path"
        elif path_exists "$backup_directory/$path"; then
            cp -Pp "$backup_directory/$path" "$state_directory/incoming"
            mv -fT "$state_directory/incoming" "$home/$path"
            printf 'restored %s\n' "$home/$path"
        else
            rm -f "$home/$path"
            printf 'removed %s\n' "$home/$path"
        fi
        sed -i '$d' "$journal"
    done
    rm -r "$state_directory"
    echo 'If you set org.xerial.snappy.use.systemlib, unset it now, or Snappy will not load.'
}

print_property() {
    printf '  <property>\n    <name>%s</name>\n    <value>%s</value>\n  </property>\n' "$1" \
        "$(printf '%s' "$2" | sed 's/&/\&amp;/g; s/</\&lt;/g')"
}

quote_shell_word() {
    printf "'%s'" "$(printf '%s' "$1" | sed "s/'/'\\\\''/g")"
}

print_settings() {
    native_access=--enable-native-access=ALL-UNNAMED
    # A value for the admin options replaces this default, which is built into Hadoop.
    task_options="-Djava.net.preferIPv4Stack=true -Dhadoop.metrics.log.level=WARN $native_access"
    printf '\nNo setting was changed. Add these to any values that you already have.\n'
    printf '\ncore-site.xml:\n'
    sed -n '/<property>/,/<\/property>/p' "$package_directory/conf/core-site.xml"
    printf '\nmapred-site.xml, for the task JVMs, once every node has the files:\n'
    print_property mapreduce.admin.user.env "LD_LIBRARY_PATH=$home/$native_directory"
    cat <<SETTINGS

pig-env.sh:
  export PIG_OPTS="\$PIG_OPTS "$(quote_shell_word "-Djava.library.path=$home/$native_directory")

For Snappy in a JVM whose class path does not start with $home/$conf_directory, put this first:
  $home/lib/snappy-java

Only on JDK 24 and later, in hadoop-env.sh and mapred-site.xml:
  export HADOOP_OPTS="\$HADOOP_OPTS $native_access"
$(print_property mapreduce.admin.map.child.java.opts "$task_options")
$(print_property mapreduce.admin.reduce.child.java.opts "$task_options")

Then check the result:
  hadoop jar $(quote_shell_word "$home/$jar_directory/hadoop-lzo-rs.jar") com.hadoop.compression.lzo.Doctor
SETTINGS
}

is_undo=false
with_libsnappy=false
home=
for argument; do
    case $argument in
        --undo) is_undo=true ;;
        --with-libsnappy) with_libsnappy=true ;;
        -h | --help) print_usage && exit ;;
        -*) fail "unknown option $argument; try --help" ;;
        *) [ -z "$home" ] || fail "unexpected argument $argument; expected one HADOOP_HOME"; home=$argument ;;
    esac
done
[ -n "$home" ] || { print_usage >&2; exit 2; }
[ -d "$home" ] || fail "$home is not a directory"
[ -w "$home" ] || fail "$home is not writable by $(id -un)"

home=$(realpath -s -- "$home")
package_directory=$(dirname "$(realpath -- "$0")")
state_directory=$home/.hadoop-lzo-rs
journal=$state_directory/journal
backup_directory=$state_directory/originals

if $is_undo; then
    undo_install
else
    install_files
    print_settings
fi
