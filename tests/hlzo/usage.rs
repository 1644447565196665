//! Help, manuals, listings and terminals.

use crate::shell::{Shell, TEXT_LEN};

#[test]
fn help_manual_and_completions_list_the_options() {
    Shell::new().run_ok(
        "for request in --help --generate={man,bash,zsh,fish}; do hlzo $request | grep salvage; done
         hlzo --generate man-index | grep '^.TH hlzo-index'; hlzo --generate bash | bash -n; hlzo -V | grep '^hlzo [0-9]'",
    );
}

#[test]
fn rejects_conflicting_options() {
    let shell = Shell::new();
    for arguments in [
        "-j0",
        "-S ''",
        "-S a/b",
        "--buffer-size 10",
        "-d --index",
        "--format gz",
        "--decompressor LZO9",
    ] {
        assert!(
            !shell
                .assert_exit(1, &format!("hlzo {arguments} text"), "")
                .stderr
                .is_empty()
        );
    }
    assert_eq!(shell.list_names(), "text");
}

#[test]
fn a_listing_gives_sizes_blocks_and_flags() {
    let shell = Shell::new();
    shell.run_ok("chmod 640 text; touch -d @981173106 text; hlzo text");
    let compressed_len = shell.read("text.lzo").len();
    let ratio = format!("{:.1}%", 100.0 * compressed_len as f64 / TEXT_LEN as f64);
    assert_eq!(
        shell.list_columns("text.lzo").join(" "),
        format!("LZO1X-1 {compressed_len} {TEXT_LEN} {ratio} 11 03000100 none text.lzo")
    );
    shell.run_ok(
        "hlzo -lv text.lzo | grep 'level 5, CRC-32, mode 100640, time 2001-02-03T04:05:06Z, name \"text\"'
         hlzo -lv $GOLDEN/lzop-cli/short.filter3-crc32.lzo | grep 'CRC-32, filter 3'
         cat text.lzo | hlzo -l text.lzo - | grep ' 5377790 .* 22 .*(2 files)'",
    );
}

#[test]
fn a_terminal_gets_a_progress_bar_and_no_compressed_data() {
    let Some(shell) = Shell::with_tool("script") else {
        return;
    };
    let run_on_terminal = |command: &str| {
        shell.run(&format!(
            "TERM=xterm script -qec 'stty cols 100; {command}' /dev/null"
        ))
    };
    assert!(run_on_terminal("hlzo text").stdout.contains('%'));
    assert_eq!(run_on_terminal("hlzo -qf text").stdout, "");
    assert_eq!(shell.assert_exit(0, "hlzo -f text", "").stderr, "");
    for command in ["hlzo -c text", "hlzo -d"] {
        let result = run_on_terminal(command);
        assert!(
            result.status == 1 && result.stdout.contains("a terminal without -f"),
            "{}",
            result.stdout
        );
    }
}

#[test]
fn blocks_from_a_pipe_are_written_without_delay() {
    Shell::new().run_ok(
        "mkfifo pipe; echo first | hlzo > first.lzo
         for threads in 1 2; do
             { cat first.lzo pipe; } | hlzo -d -j$threads | { read -r line; test $line = first; : > pipe; }
         done",
    );
}
