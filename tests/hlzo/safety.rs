//! No data is lost, and no partial output looks complete.

use crate::shell::{FORMATS, Shell};

/// Starts hlzo on a pipe that stays open, and waits until it has written a part of its output.
const START_WRITING: &str = "
    mkfifo pipe; set -m
    hlzo --index -o out.lzo pipe & hlzo=$!
    exec 3> pipe; rm pipe; cat text >&3
    until test -n \"$(find . -name '.hlzo-*' -size +100k)\"; do sleep 0.01; done";

#[test]
fn existing_outputs_need_force() {
    let shell = Shell::new();
    shell.assert_exit(
        1,
        "echo old > text.lzo; hlzo -U text",
        "text.lzo: already exists",
    );
    assert_eq!(shell.run_ok("cat text.lzo"), "old");
    shell.assert_exit(1, "hlzo -f text; hlzo -d text.lzo", "text: already exists");
    shell.assert_exit(
        1,
        "ln -s missing dangling; hlzo -o dangling text",
        "already exists",
    );
    shell.assert_exit(
        1,
        "mkdir directory; hlzo -f -o directory text",
        "is a directory",
    );
    shell.assert_exit(1, "hlzo -o new/ text", "is not a file name");
}

#[test]
fn small_files_get_the_same_protection() {
    let shell = Shell::new();
    shell.run_ok("head -c 20000 text > small; rm text; chmod 664 small; echo old > small.lzo; ln small.lzo old");
    shell.assert_exit(1, "hlzo -U small", "already exists");
    shell.assert_exit(1, "ulimit -f 1; hlzo -fU small", "File too large");
    assert_eq!(shell.run_ok("cat small.lzo"), "old");
    assert_eq!(
        shell.run_ok("umask 077; hlzo -fU small; stat -c %a small.lzo; cat old"),
        "664\nold"
    );
    shell.flip_bit("small.lzo", 5000);
    shell.assert_exit(1, "hlzo -dU small.lzo", "small.lzo: at byte");
    assert_eq!(shell.list_names(), "old small.lzo");
}

#[test]
fn an_output_that_appears_meanwhile_is_kept() {
    let shell = Shell::new();
    shell.assert_exit(
        1,
        &format!("{START_WRITING}; echo other > out.lzo; exec 3>&-; wait $hlzo"),
        "out.lzo: File exists",
    );
    assert_eq!(
        (shell.list_names(), shell.run_ok("cat out.lzo")),
        ("out.lzo text".into(), "other".into())
    );
}

#[test]
fn a_failure_preserves_the_input_and_the_old_output() {
    let shell = Shell::new();
    shell.run_ok("hlzo -U text; echo old > text");
    shell.flip_bit("text.lzo", 900_000);
    shell.assert_exit(1, "hlzo -dfU text.lzo", "text.lzo: at byte");
    assert_eq!(
        (shell.list_names(), shell.run_ok("cat text")),
        ("text text.lzo".into(), "old".into())
    );
    shell.assert_exit(
        1,
        "hlzo -U -o both.lzo text missing",
        "missing: No such file",
    );
    assert_eq!(shell.list_names(), "text text.lzo");
}

#[test]
fn a_full_disk_leaves_no_temporary_file() {
    let shell = Shell::new();
    for format in FORMATS {
        shell.assert_exit(
            1,
            &format!("ulimit -f 600; hlzo -U --format {format} text"),
            "File too large",
        );
    }
    assert_eq!(shell.list_names(), "text");
    shell.assert_exit(
        1,
        "hlzo -U text; ulimit -f 600; hlzo -dU text.lzo",
        "text: File too large",
    );
    assert_eq!(shell.list_names(), "text.lzo");
    for command in [
        "hlzo -dc text.lzo",
        "echo short | hlzo",
        "hlzo -l text.lzo",
        "hlzo --generate bash",
    ] {
        shell.assert_exit(
            1,
            &format!("{command} > /dev/full"),
            "No space left on device",
        );
    }
}

#[test]
fn terminating_signals_leave_no_temporary_file() {
    let shell = Shell::new();
    let signals = "HUP INT QUIT ILL TRAP ABRT BUS FPE USR1 SEGV USR2 PIPE ALRM TERM STKFLT XCPU XFSZ \
                   VTALRM PROF IO PWR SYS RTMIN RTMAX";
    for signal in signals.split(' ') {
        let number: i32 = shell.run_ok(&format!("kill -l {signal}")).parse().unwrap();
        shell.assert_exit(
            128 + number,
            &format!("ulimit -c 0; {START_WRITING}; kill -{signal} $hlzo; wait $hlzo"),
            "",
        );
        assert_eq!(shell.list_names(), "text");
    }
}

#[test]
fn end_of_input_caused_by_the_same_signal_commits_nothing() {
    let shell = Shell::new();
    // While hlzo is stopped, the signal and the end of its input arrive together.
    let script = format!(
        "{START_WRITING}; set +m; kill -STOP $hlzo; kill -INT $hlzo; exec 3>&-; kill -CONT $hlzo; wait -f $hlzo"
    );
    for _ in 0..5 {
        shell.assert_exit(128 + 2, &script, "");
        assert_eq!(shell.list_names(), "text");
    }
}

#[test]
fn temporary_file_after_sigkill_is_hidden_and_invalid() {
    let shell = Shell::new();
    shell.assert_exit(
        128 + 9,
        &format!("{START_WRITING}; kill -KILL $hlzo; wait $hlzo"),
        "",
    );
    assert_eq!(shell.run_ok("ls"), "text");
    shell.assert_exit(
        1,
        "hlzo -t $(find . -name '.hlzo-*' -size +100k)",
        "truncated",
    );
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    Shell::new().run_ok(&format!(
        "trap '' HUP; {START_WRITING}; kill -HUP $hlzo; cat text >&3; exec 3>&-; wait $hlzo
         hlzo -dc out.lzo | cmp - <(cat text text)"
    ));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_but_not_with_success() {
    let shell = Shell::new();
    shell.run_ok("hlzo text");
    for command in ["hlzo -cfU --index=index text", "hlzo -dcfU text.lzo"] {
        let result = shell.assert_exit(128 + 13, &format!("{command} | head -c 1"), "");
        assert_eq!(
            (result.stderr, shell.list_names()),
            (String::new(), "text text.lzo".into())
        );
    }
}

#[test]
fn input_is_never_its_own_output() {
    let shell = Shell::new();
    shell.run_ok("cp text copy; ln text hard; ln -s text soft; ln -s text text.lzo");
    for arguments in [
        "-o text text",
        "-o ./hard text",
        "-o soft text",
        "text",
        "-o text copy soft",
        "-o text < text",
        "-c text >> text",
        "--index=text -o out text",
    ] {
        shell.assert_exit(
            1,
            &format!("hlzo -fU {arguments}"),
            "input and output are the same file",
        );
    }
    shell.assert_exit(
        1,
        "hlzo -fU --index=./out -o out text",
        "cannot be its own index",
    );
    shell.run_ok("cmp text copy");
}

#[test]
fn a_link_is_followed_only_where_the_user_named_it() {
    let shell = Shell::new();
    shell.run_ok("echo original > target; ln -s target text.lzo; hlzo -f text; test ! -L text.lzo; grep original target");
    shell.run_ok("ln -s target link; hlzo -f -o link text; test -L link; cmp target text.lzo");
}

#[test]
fn pipes_are_read_and_written_but_never_replaced() {
    let shell = Shell::new();
    shell.run_ok("mkfifo pipe; hlzo -f -o pipe <(cat text) & hlzo -dc pipe | cmp - text; wait $!; test -p pipe");
    shell.assert_exit(2, "hlzo pipe", "is not a regular file");
    shell.assert_exit(1, "hlzo -U -o >(cat) text", "add -f to delete anyway");
}

#[test]
fn an_input_that_changes_is_not_deleted() {
    let shell = Shell::new();
    let script = "hlzo -cfU text | { head -c 1; echo more >> text; cat; } > /dev/null";
    shell.assert_exit(1, script, "text: not deleted: the file changed");
    assert_eq!(shell.list_names(), "text");
}

#[test]
fn unusual_names_round_trip_and_are_escaped_in_messages() {
    let shell = Shell::new();
    let script = r#"
        mkdir odd; cd odd
        for name in 'two words' -dash $'line\nbreak' $'\e[2Jclear' $'caf\xe9' 'größe' .hidden $(printf 'n%.0s' {1..245}); do
            echo "$name" > "./$name"; hlzo -vU --index -- "$name"; hlzo -lv -- "$name.lzo" >&2
            hlzo -dU -- "$name.lzo"; test "$(cat "./$name")" = "$name"
        done"#;
    let stderr = shell.assert_exit(0, script, r"\u{1b}[2Jclear").stderr;
    assert!(
        stderr.contains(r"line\nbreak") && stderr.contains(r"caf\xE9") && stderr.contains("größe")
    );
    assert!(!stderr.contains(['\x1b', '\u{fffd}']));
    shell.assert_exit(1, "hlzo -c text > .lzo; hlzo -d .lzo", "unknown suffix");
}

#[test]
fn a_stored_name_never_chooses_the_output() {
    let shell = Shell::new();
    shell.run_ok("cp $GOLDEN/lzop-cli/short.path.lzo mine.lzo; hlzo -lv mine.lzo | grep 'name \".*/'; hlzo -dU mine.lzo");
    assert_eq!(shell.list_names(), "mine text");
}

#[test]
fn a_private_input_gives_private_outputs() {
    let modes = Shell::new().run_ok(
        "echo open > open; chmod 644 open; chmod 600 text; hlzo --index text; hlzo -o both.snappy open text; hlzo -d both.snappy
         stat -c %a text.lzo text.lzo.index both.snappy both",
    );
    assert_eq!(modes, "600\n600\n600\n600");
}

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let shell = Shell::new();
    shell.assert_exit(
        1,
        "mkdir directory; hlzo missing directory text",
        "missing: No such file",
    );
    shell.assert_exit(1, "hlzo -dc text text.lzo > out", "not an lzop file");
    shell.run_ok("cmp out text");
}
