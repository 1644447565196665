//! Crafted and huge inputs, under limits on memory and CPU time.

use std::fs::File;
use std::os::unix::fs::FileExt;

use hadoop_lzo::block::Encoder;
use hadoop_lzo::format::lzop::{END_MARKER, Header};

use crate::shell::{Shell, encode_words, generate_random_bytes};

/// The first chunk of the Snappy framing format.
const IDENTIFIER: &[u8] = b"\xff\x06\0\0sNaPpY";

/// 64 MiB of writable memory, resident or not, and 20 seconds for each process.
const RESOURCE_LIMITS: &str = "ulimit -d 65536 -t 20; hlzo() { command hlzo -j2 \"$@\"; }; index() { command hlzo index \"$@\"; }\n";
const MEBIBYTE: u32 = 1 << 20;

fn encode_header() -> Vec<u8> {
    Header::new(Encoder::Lzo1x, 0).to_bytes()
}

#[track_caller]
fn assert_rejected(shell: &Shell, name: &str, bytes: &[&[u8]], message: &str) {
    shell.write(name, bytes.concat());
    shell.assert_exit(1, &format!("{RESOURCE_LIMITS} hlzo -t {name}"), message);
    shell.assert_exit(
        1,
        &format!("{RESOURCE_LIMITS} hlzo --salvage -t {name}"),
        message,
    );
}

#[test]
fn rejects_declared_lengths_of_gigabytes() {
    let shell = Shell::new();
    let tail = [7; 100];
    assert_rejected(
        &shell,
        "a.lzo",
        &[&encode_header(), &encode_words(&[3 << 30, 100]), &tail],
        "over the limit",
    );
    shell.assert_exit(
        1,
        &format!("{RESOURCE_LIMITS} hlzo -l a.lzo"),
        "over the limit",
    );
    shell.assert_exit(
        1,
        &format!("{RESOURCE_LIMITS} index a.lzo"),
        "over the limit",
    );
    assert_rejected(
        &shell,
        "b.lzo",
        &[
            &encode_header(),
            &encode_words(&[64 * MEBIBYTE, 96, 0]),
            &tail,
        ],
        "cannot hold",
    );
    assert_rejected(
        &shell,
        "c.lzo",
        &[&encode_header(), &encode_words(&[64 * MEBIBYTE; 3]), &tail],
        "truncated",
    );
    for name in ["d.lzo_deflate", "d.snappy"] {
        assert_rejected(
            &shell,
            name,
            &[&encode_words(&[u32::MAX, u32::MAX]), &tail],
            "over the limit",
        );
        assert_rejected(
            &shell,
            name,
            &[&encode_words(&[1 << 30, 70 * MEBIBYTE]), &tail],
            "truncated",
        );
    }
    let four_gibibytes = b"\xff\xff\xff\xff\x0f";
    assert_rejected(
        &shell,
        "e.snappy",
        &[
            &encode_words(&[i32::MAX as u32, 105]),
            four_gibibytes,
            &tail,
        ],
        "over the limit",
    );
    assert_rejected(
        &shell,
        "f.sz",
        &[IDENTIFIER, b"\0\x6d\0\0sums", four_gibibytes, &tail],
        "more than the 65536 bytes",
    );
    assert_rejected(
        &shell,
        "g.sz",
        &[IDENTIFIER, b"\x01\xff\xff\xffsums", &tail],
        "no chunk has type 0x01 and 16777219 bytes",
    );
}

#[test]
fn rejects_length_that_overflows_32_bits() {
    let shell = Shell::new();
    // In LZO1X each zero adds 255 to a length, so these overflow 32 bits.
    let zeros = vec![0; 17 << 20];
    for start in [&[][..], b"\x12a\x20"] {
        let len = (start.len() + zeros.len()) as u32;
        assert_rejected(
            &shell,
            "a.lzo",
            &[
                &encode_header(),
                &encode_words(&[len + 1, len, 0]),
                start,
                &zeros,
                &END_MARKER,
            ],
            "corrupt block",
        );
        shell.write(
            "a.lzo_deflate",
            [&encode_words(&[1 << 30, len]), start, &zeros].concat(),
        );
        shell.assert_exit(
            1,
            &format!("{RESOURCE_LIMITS} hlzo -t a.lzo_deflate"),
            "corrupt block",
        );
    }
}

#[test]
fn empty_groups_and_padding_use_constant_memory() {
    Shell::new().run_ok(&format!(
        "{RESOURCE_LIMITS} for format in lzo lzo_deflate snappy; do
             hlzo --format $format < text > compressed
             cat compressed <(head -c 70M /dev/zero) compressed | hlzo -d --format $format | cmp - <(cat text text)
         done"
    ));
}

#[test]
fn empty_members_use_constant_memory() {
    let shell = Shell::new();
    shell.write(
        "a.lzo",
        [&encode_header()[..], &END_MARKER]
            .concat()
            .repeat(2_000_000),
    );
    shell.write(
        "a.sz",
        [IDENTIFIER, b"\x01\x04\0\0\xd8\xea\x82\xa2"]
            .concat()
            .repeat(2_000_000),
    );
    shell.run_ok(&format!(
        "{RESOURCE_LIMITS} for format in lzo sz; do
             hlzo -c --format $format text >> a.$format
             hlzo -dc a.$format | cmp - text; hlzo -l a.$format | grep ' 2688895 '
         done
         index a.lzo; test -f a.lzo.index -a ! -s a.lzo.index"
    ));
}

#[test]
fn huge_invalid_index_is_rejected_quickly() {
    let shell = Shell::new();
    shell.write("random", generate_random_bytes(1 << 20));
    shell.run_ok("hlzo --index text; mv text.lzo.index valid");
    for make in [
        "truncate -s 100G text.lzo.index",
        "cp valid text.lzo.index; truncate -s 100G text.lzo.index; tail -c 8 valid >> text.lzo.index",
        "cat valid random > text.lzo.index",
        "head -c 8 valid | cat - text > text.lzo.index",
    ] {
        shell.assert_exit(2, &format!("{RESOURCE_LIMITS} rm -f text.lzo.index; {make}; hlzo -t text.lzo || exit 9; hlzo -l text.lzo"), "rebuild it");
        shell.run_ok(&format!(
            "{RESOURCE_LIMITS} index text.lzo; cmp valid text.lzo.index"
        ));
    }
}

#[test]
fn salvage_time_is_bounded_with_many_false_candidates() {
    let shell = Shell::new();
    shell.run_ok("head -c 100000 text > start");
    for (format, false_block) in [
        ("lzo", encode_words(&[MEBIBYTE, MEBIBYTE])),
        ("lzo", encode_words(&[MEBIBYTE, MEBIBYTE / 2])),
        ("lzo_deflate", encode_words(&[MEBIBYTE, MEBIBYTE])),
        (
            "snappy",
            [&encode_words(&[MEBIBYTE, MEBIBYTE])[..], b"\x80\x80\x40"].concat(),
        ),
        ("sz", b"\x01\x04\0\x01".to_vec()),
    ] {
        shell.write(
            "candidates",
            false_block.repeat((3 << 20) / false_block.len()),
        );
        let script = format!(
            "{RESOURCE_LIMITS} hlzo -c --format {format} start | cat - candidates | hlzo --salvage --format {format} > out"
        );
        shell.assert_exit(2, &script, "salvaged");
        assert!(shell.read("out").starts_with(&shell.read("start")));
    }
}

#[test]
fn salvage_reports_only_the_first_100_errors() {
    let shell = Shell::new();
    let [valid, corrupt] = [crc32fast::hash(b"a"), 0]
        .map(|checksum| [encode_words(&[1, 1, checksum]), b"a".to_vec()].concat());
    shell.write(
        "a.lzo",
        [
            encode_header(),
            [corrupt, valid].concat().repeat(200_000),
            END_MARKER.into(),
        ]
        .concat(),
    );
    let result = shell.assert_exit(
        2,
        &format!("{RESOURCE_LIMITS} hlzo --salvage a.lzo"),
        "salvaged 200000 bytes; corrupt ranges: 200000",
    );
    assert_eq!(result.stderr.lines().count(), 101);
}

#[test]
fn over_four_gibibytes_pass_in_constant_memory() {
    let shell = Shell::new();
    let (uncompressed_len, blocks) = ((1_u64 << 32) + 5, (1 << 14) + 1);
    let script = format!(
        "{RESOURCE_LIMITS} head -c {uncompressed_len} /dev/zero | hlzo -v --index -o big.lzo"
    );
    shell.assert_exit(0, &script, &format!("{uncompressed_len} bytes ->"));
    shell.run_ok(&format!(
        "{RESOURCE_LIMITS} mv big.lzo.index early; index big.lzo; cmp early big.lzo.index"
    ));
    let columns = shell.list_columns("big.lzo");
    assert_eq!(
        [&columns[2], &columns[4], &columns[6]],
        [&uncompressed_len.to_string(), &blocks.to_string(), "ok"]
    );
    assert_eq!(
        shell.run_ok(&format!("{RESOURCE_LIMITS} hlzo -dc big.lzo | wc -c")),
        uncompressed_len.to_string()
    );
}

#[test]
fn offsets_past_four_gibibytes_are_indexed_and_listed() {
    let shell = Shell::new();
    let block_len = 64 * MEBIBYTE;
    let offsets: Vec<u64> = (0..70)
        .map(|index| encode_header().len() as u64 + index * u64::from(12 + block_len))
        .collect();
    let (end, blocks) = offsets.split_last().unwrap();
    let checksum = crc32fast::hash(&vec![0; block_len as usize]);
    // Stored blocks of zeros, which are holes in the file.
    let file = File::create(shell.path("sparse.lzo")).unwrap();
    file.write_all_at(&encode_header(), 0).unwrap();
    for &offset in blocks {
        file.write_all_at(&encode_words(&[block_len, block_len, checksum]), offset)
            .unwrap();
    }
    file.write_all_at(&END_MARKER, *end).unwrap();

    shell.run_ok(&format!("{RESOURCE_LIMITS} index sparse.lzo"));
    assert_eq!(
        shell.read("sparse.lzo.index"),
        blocks
            .iter()
            .flat_map(|offset| offset.to_be_bytes())
            .collect::<Vec<_>>()
    );
    assert_eq!(
        shell.list_columns("sparse.lzo")[1..3],
        [(end + 4).to_string(), (69_u64 << 26).to_string()]
    );
}
