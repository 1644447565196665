//! Files that end between blocks.

use crate::shell::Shell;

const MESSAGE: &str = "no end marker";

/// Writes `unterminated.lzo`, a hadoop-lzo file without its end marker, and `closed.lzo`.
fn create_shell() -> Shell {
    let shell = Shell::new();
    shell.run_ok("head -c -4 $GOLDEN/hadoop-lzop/logs.lines.lzo > unterminated.lzo; cp $GOLDEN/plain/logs.txt logs
              hlzo < text > closed.lzo; head -c 38 closed.lzo > header.lzo");
    shell
}

#[test]
fn missing_end_marker_is_reported_for_any_member() {
    let shell = create_shell();
    for (members, expected) in [
        ("unterminated.lzo", "logs"),
        ("unterminated.lzo closed.lzo", "logs text"),
        ("closed.lzo unterminated.lzo", "text logs"),
        ("closed.lzo unterminated.lzo closed.lzo", "text logs text"),
        ("header.lzo", "/dev/null"),
        ("closed.lzo header.lzo closed.lzo", "text text"),
    ] {
        shell.run_ok(&format!(
            "rm -f all*; cat {members} > all.lzo; cat {expected} > expected"
        ));
        for threads in ["-j1", "-j3"] {
            let result = shell.assert_exit(1, &format!("hlzo -t {threads} all.lzo"), MESSAGE);
            assert!(!result.stderr.contains("OK"));
            for arguments in [
                "-dfU all.lzo",
                "--salvage -fU all.lzo",
                "-dcfU all.lzo > all",
                "-d < all.lzo > all",
            ] {
                shell.assert_exit(
                    2,
                    &format!("rm -f all; hlzo {threads} {arguments}"),
                    MESSAGE,
                );
                shell.run_ok("cmp all expected; test -f all.lzo");
            }
        }
        for arguments in ["-l", "--salvage -t", "index", "index"] {
            shell.assert_exit(2, &format!("hlzo {arguments} all.lzo"), MESSAGE);
        }
        shell.run_ok("test -f all.lzo.index");
    }
}

#[test]
fn finished_member_needs_no_end_marker() {
    create_shell().run_ok(
        "finished=$RELEASED/0.1.0/finished.lzo; rows=$RELEASED/0.1.0/rows.txt
         cat $finished closed.lzo $finished > all.lzo; hlzo -t all.lzo; hlzo -l all.lzo; hlzo index all.lzo
         hlzo -dU all.lzo; cat $rows text $rows | cmp - all; test ! -e all.lzo",
    );
}

#[test]
fn truncated_member_with_flags_is_an_error_anywhere() {
    let shell = create_shell();
    shell.run_ok("head -c -4 closed.lzo > between-blocks; head -c -1000 closed.lzo > inside-block");
    for members in [
        "between-blocks closed.lzo",
        "closed.lzo between-blocks",
        "inside-block closed.lzo",
    ] {
        for arguments in ["-t", "-dU", "-l", "index"] {
            shell.assert_exit(
                1,
                &format!("cat {members} > all.lzo; hlzo {arguments} all.lzo"),
                "all.lzo: at byte",
            );
            assert_eq!(shell.run_ok("ls all*"), "all.lzo");
        }
    }
}

#[test]
fn blocks_end_after_a_line_feed_in_formats_without_end_marker() {
    let shell = Shell::new();
    let text = shell.read("text");
    shell.run_ok("{ echo; head -c 1M /dev/zero; } > long-line");
    for format in ["lzo_deflate", "snappy", "sz"] {
        shell.run_ok(&format!("hlzo --format {format} text long-line"));
        let mut block_end = 0;
        for (_, len) in shell.list_blocks(&format!("text.{format}")) {
            block_end += len;
            assert_eq!(text[block_end - 1], b'\n', "{format}: offset {block_end}");
        }
        assert_eq!(block_end, text.len());
        // A line feed far from the end of a block does not shorten it.
        let blocks = shell.list_blocks(&format!("long-line.{format}"));
        assert_eq!(blocks[0].1, blocks[1].1);
    }
}
