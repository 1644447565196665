//! Writing and checking `.index` files.

use crate::shell::{Shell, generate_random_bytes};

const INDEX_COLUMN: usize = 6;

#[test]
fn an_index_written_while_compressing_is_the_one_written_afterwards() {
    let shell = Shell::new();
    shell.run_ok(
        "hlzo -j3 --index text; mv text.lzo.index early; hlzo index text.lzo; cmp early text.lzo.index
         hlzo -c --index=piped text | cmp - text.lzo; cmp piped early
         : > empty; hlzo --index empty; test -f empty.lzo.index -a ! -s empty.lzo.index",
    );
    let offsets = shell
        .list_blocks("text.lzo")
        .into_iter()
        .flat_map(|(offset, _)| (offset as u64).to_be_bytes());
    assert_eq!(shell.read("early"), offsets.collect::<Vec<_>>());
    assert_eq!(shell.read("early").len(), 11 * 8);
    shell.assert_exit(1, "hlzo -c --index text", "use --index=FILE");
    shell.assert_exit(1, "hlzo --index --format snappy text", "only .lzo files");
}

#[test]
fn directories_are_searched_and_bad_files_do_not_stop_the_rest() {
    let shell = Shell::new();
    shell.run_ok("mkdir -p logs/deep; hlzo -o logs/deep/z.lzo text; cp text logs/notes; cp text logs/fake.lzo; head -c 99999 logs/deep/z.lzo > logs/truncated.lzo; ln -s .. logs/loop");
    let stderr = shell
        .assert_exit(
            1,
            "hlzo index missing logs",
            "logs/fake.lzo: at byte 0: not an lzop file",
        )
        .stderr;
    assert!(
        stderr.contains("logs/truncated.lzo: at byte 42: the file is truncated")
            && stderr.contains("missing: No such file")
    );
    assert_eq!(
        shell.run_ok("find logs -name '*.index' -o -name '.hlzo*'"),
        "logs/deep/z.lzo.index"
    );
}

#[test]
fn invalid_index_is_reported_and_replaced() {
    let shell = Shell::new();
    shell.run_ok("hlzo text");
    assert_eq!(shell.list_columns("text.lzo")[INDEX_COLUMN], "none");
    shell.run_ok("hlzo index text.lzo; cp text.lzo.index valid");
    assert_eq!(shell.list_columns("text.lzo")[INDEX_COLUMN], "ok");
    shell.assert_exit(0, "hlzo index -v text.lzo", "already valid");

    shell.flip_bit("text.lzo.index", 5 * 8 + 7);
    shell.assert_exit(
        2,
        "hlzo -l text.lzo | grep ' bad '",
        "rebuild it with `hlzo index`",
    );
    shell.assert_exit(
        0,
        "hlzo index text.lzo; cmp valid text.lzo.index",
        "replaced",
    );

    shell.run_ok(": > text.lzo.index");
    assert_eq!(shell.list_columns("text.lzo")[INDEX_COLUMN], "partial");
    shell.run_ok("hlzo index text.lzo; cmp valid text.lzo.index");
}

#[test]
fn new_file_never_has_a_stale_index() {
    let shell = Shell::new();
    shell.run_ok("hlzo --index text; seq 7 300000 > text; hlzo -f text");
    assert_eq!(shell.list_columns("text.lzo")[INDEX_COLUMN], "ok");
    shell.assert_exit(1, "hlzo -f --index=elsewhere text", "would become stale");
    shell.assert_exit(
        1,
        "rm text.lzo; hlzo text",
        "text.lzo.index: already exists",
    );
    shell.assert_exit(2, "hlzo text.lzo.index", "already has the suffix");
}

#[test]
fn index_detects_truncation_between_blocks() {
    let shell = Shell::new();
    shell.run_ok(
        "cat $GOLDEN/hadoop-lzop/logs.lines.lzo > a.lzo; hlzo index a.lzo; cp a.lzo.index saved.index",
    );
    shell.run_ok(&format!(
        "truncate -s {} a.lzo",
        shell.list_blocks("a.lzo")[1].0
    ));
    for arguments in ["-t", "-d", "-l", "index", "index -f"] {
        shell.assert_exit(1, &format!("hlzo {arguments} a.lzo"), "truncated");
    }
    shell.assert_exit(
        2,
        "cmp saved.index a.lzo.index; hlzo --salvage a.lzo",
        "truncated",
    );
}

#[test]
fn indexing_and_listing_read_only_headers() {
    let shell = Shell::new();
    shell.write("random", generate_random_bytes(16 << 20));
    shell.run_ok("hlzo random");
    for command in ["hlzo index", "hlzo -l"] {
        // The kernel adds a finished child's reads to those of its parent.
        let read_len = shell.run_ok(&format!(
            "{command} random.lzo > /dev/null; awk '/^rchar/ {{ print $2 }}' /proc/$$/io; true"
        ));
        assert!(
            (1000..160_000).contains(&read_len.parse::<u64>().unwrap()),
            "{command} read {read_len} bytes"
        );
    }
}
