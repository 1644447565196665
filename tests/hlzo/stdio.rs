//! Closed, unwritable and non-blocking standard streams.

use std::io::{self, Read, Write};
use std::process::Command;
use std::thread;

use rustix::fs::{OFlags, fcntl_setfl};

use crate::shell::Shell;

#[test]
fn closed_or_read_only_stdout_is_an_error_and_keeps_the_input() {
    let shell = Shell::new();
    shell.run_ok(": > empty; hlzo text empty");
    for redirection in [">&-", "1< /dev/null", "<&- >&-"] {
        for arguments in [
            "-Ufc text",
            "-dUfc text.lzo",
            "-dUfc empty.lzo",
            "-l text.lzo",
            "--help",
            "--version",
            "--generate bash",
        ] {
            shell.assert_exit(
                1,
                &format!("hlzo {arguments} {redirection}"),
                "<stdout>: Bad file descriptor",
            );
        }
    }
    shell.assert_exit(1, "hlzo -Uf -o /dev/stdout text >&-", "/dev/stdout");
    shell.assert_exit(1, "hlzo -Ufc text >&- 2>&-", "");
    assert_eq!(shell.list_names(), "empty empty.lzo text text.lzo");
}

#[test]
fn closed_or_write_only_stdin_is_not_empty_input() {
    let shell = Shell::new();
    for redirection in ["<&-", "0> /dev/null"] {
        for arguments in [
            "-o out.lzo",
            "-o out.lzo text -",
            "-d --format snappy -o out",
            "-t",
            "-l",
        ] {
            shell.assert_exit(
                1,
                &format!("hlzo {arguments} {redirection}"),
                "<stdin>: Bad file descriptor",
            );
        }
    }
    shell.assert_exit(1, "hlzo -o out.lzo < .", "<stdin>: Is a directory");
    assert_eq!(shell.list_names(), "text");
}

#[test]
fn unused_streams_may_be_closed_or_unwritable() {
    Shell::new().run_ok(
        "cp text copy; hlzo -vU copy <&- >&- 2>&-; hlzo -vdU copy.lzo 2> /dev/full; cmp copy text
         hlzo -vc text 2>&- | hlzo -vd 2< /dev/null | cmp - text",
    );
}

#[test]
fn non_blocking_pipes_work_in_both_directions() {
    let shell = Shell::new();
    shell.run_ok("hlzo --buffer-size 200 < text > compressed; hlzo -lvv < compressed > listing");
    for (arguments, input_name, expected_name) in [
        (&["--buffer-size=200"][..], "text", "compressed"),
        (&["-d", "-j1"], "compressed", "text"),
        (&["-d", "-j2"], "compressed", "text"),
        (&["-lvv"], "compressed", "listing"),
    ] {
        let (stdin, mut input_writer) = io::pipe().unwrap();
        let (mut output_reader, stdout) = io::pipe().unwrap();
        fcntl_setfl(&stdin, OFlags::NONBLOCK).unwrap();
        fcntl_setfl(&stdout, OFlags::NONBLOCK).unwrap();
        let mut child = Command::new(env!("CARGO_BIN_EXE_hlzo"))
            .args(arguments)
            .stdin(stdin)
            .stdout(stdout)
            .spawn()
            .unwrap();
        let input = shell.read(input_name);
        let mut output = Vec::new();
        // Short writes and reads leave the input pipe empty and the output pipe full.
        thread::scope(|scope| {
            scope.spawn(move || {
                input
                    .chunks(100)
                    .try_for_each(|segment| input_writer.write_all(segment))
            });
            let mut buffer = [0; 20];
            while let len @ 1.. = output_reader.read(&mut buffer).unwrap() {
                output.extend_from_slice(&buffer[..len]);
            }
        });
        assert!(child.wait().unwrap().success(), "{arguments:?}");
        assert!(output == shell.read(expected_name), "{arguments:?}");
    }
}
