//! Reading and writing each format.

use std::fs;
use std::io::{Read, Write};

use crate::shell::{
    FORMATS, Shell, TEXT_LEN, encode_words, generate_random_bytes, get_golden_directory,
};

#[test]
fn every_golden_file_is_read() {
    let shell = Shell::new();
    let manifest = fs::read_to_string(get_golden_directory().join("MANIFEST.tsv")).unwrap();
    let mut file_count = 0;
    for row in manifest.lines().skip(1) {
        let [file, uncompressed, format, _, _, settings, ..] =
            row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("short row: {row}");
        };
        let decompressor = settings
            .split_once("decompressor=")
            .map_or("LZO1X", |(_, name)| name);
        let hlzo = format!("hlzo --decompressor {decompressor} $GOLDEN/{file}");
        match (format, decompressor) {
            ("index", _) => {
                let lzop = file.strip_suffix(".index").unwrap();
                shell.run_ok(&format!("cp -f $GOLDEN/{lzop} x.lzo; rm -f x.lzo.index; hlzo index x.lzo; cmp x.lzo.index $GOLDEN/{file}"));
            }
            ("sequencefile", _) => {
                drop(shell.assert_exit(1, &format!("{hlzo} -t"), "this is a SequenceFile"))
            }
            (_, "LZO1" | "LZO1A") => {
                drop(shell.assert_exit(1, &format!("{hlzo} -t"), "no decoder that checks bounds"))
            }
            _ => {
                shell.run_ok(&format!(
                    "for threads in 1 3; do {hlzo} -dc -j$threads | cmp - $GOLDEN/{uncompressed}; done
                     test $({hlzo} -lq | awk '{{ print $3 }}') = $(stat -c %s $GOLDEN/{uncompressed})"
                ));
                file_count += 1;
            }
        }
    }
    assert!(file_count > 60);
}

#[test]
fn output_is_independent_of_thread_count_and_read_sizes() {
    let shell = Shell::new();
    shell.write(
        "mixed",
        [
            shell.read("text"),
            generate_random_bytes(600_000),
            vec![0; 3 << 20],
        ]
        .concat(),
    );
    for format in FORMATS {
        shell.run_ok(&format!(
            "hlzo -j1 --format {format} < mixed > one
             for threads in 2 3 16; do
                 dd if=mixed bs=5000 status=none | hlzo -j$threads --format {format} | cmp - one
                 hlzo -dc -j$threads --format {format} one | cmp - mixed
                 dd if=one bs=5000 status=none | hlzo -d -j$threads --format {format} | cmp - mixed
             done"
        ));
    }
}

#[test]
fn corrupt_file_gives_same_output_and_message_for_any_thread_count() {
    let shell = Shell::new();
    for format in FORMATS {
        let name = format!("text.{format}");
        shell.run_ok(&format!("hlzo --format {format} text"));
        let blocks = shell.list_blocks(&name);
        let (offset, _) = blocks[7];
        shell.flip_bit(&name, offset + 2);
        let valid_len: usize = blocks[..7].iter().map(|(_, len)| len).sum();
        let [one, several] = [1, 4].map(|threads| {
            shell.assert_exit(
                1,
                &format!("hlzo -dc -j{threads} {name} > {threads}"),
                &name,
            )
        });
        assert_eq!(one.stderr, several.stderr);
        assert!(shell.read("1") == shell.read("4"));
        assert!(
            shell
                .read("1")
                .starts_with(&shell.read("text")[..valid_len])
        );
    }
}

#[test]
fn groups_of_several_chunks_are_read_among_ordinary_ones() {
    Shell::new().run_ok(
        "hlzo --format lzo_deflate text; golden=$GOLDEN/hadoop-lzo/mixed.buf8k-uneven.lzo_deflate
         cat text.lzo_deflate $golden text.lzo_deflate > all.lzo_deflate
         hlzo -dc -j4 all.lzo_deflate | cmp - <(cat text $GOLDEN/plain/mixed.bin text)",
    );
}

#[test]
fn rejects_truncated_file() {
    let shell = Shell::new();
    for format in FORMATS {
        shell.run_ok(&format!(
            "hlzo --format {format} -o truncated.{format} text; truncate -s 500001 truncated.{format}"
        ));
        for flag in ["-t", "-l", "-d"] {
            shell.assert_exit(
                1,
                &format!("hlzo {flag} truncated.{format}"),
                "the file is truncated",
            );
        }
        shell.assert_exit(
            1,
            &format!("hlzo -l --format {format} < <(cat truncated.{format})"),
            "the file is truncated",
        );
    }
    assert_eq!(
        shell.list_names(),
        "text truncated.lzo truncated.lzo_deflate truncated.snappy truncated.sz"
    );
    shell.assert_exit(
        1,
        "hlzo -c text | head -c -4 | hlzo -t",
        "without the lzop end marker",
    );
    shell.assert_exit(1, ": > empty.lzo; hlzo -t empty.lzo", "the file is empty");
}

#[test]
fn block_streams_fit_the_buffers_of_stock_readers() {
    let shell = Shell::new();
    shell.write("random", generate_random_bytes(1 << 20));
    let lzo_limit = |buffer: usize| buffer - (buffer / 16 + 67);
    let snappy_limit = |buffer: usize| buffer - (buffer / 6 + 32);
    for (options, buffer, limit) in [
        ("lzo_deflate", 65_536, lzo_limit(65_536)),
        (
            "lzo_deflate --buffer-size 262144",
            262_144,
            lzo_limit(262_144),
        ),
        ("snappy", 262_144, snappy_limit(262_144)),
        ("snappy --buffer-size 4096", 4096, snappy_limit(4096)),
    ] {
        shell.run_ok(&format!(
            ": > empty; hlzo -c --format {options} random empty random > compressed"
        ));
        let compressed = shell.read("compressed");
        let (mut rest, mut total) = (&compressed[..], 0);
        while !rest.is_empty() {
            let [uncompressed_len, compressed_len] =
                [0, 1].map(|word| u32::from_be_bytes(rest.as_chunks().0[word]) as usize);
            assert!(
                (1..=limit).contains(&uncompressed_len) && compressed_len <= buffer,
                "{options}"
            );
            total += uncompressed_len;
            rest = &rest[8 + compressed_len..];
        }
        assert_eq!(total, 2 << 20);
        shell.run_ok(&format!("hlzo -c --format {options} empty > compressed"));
        assert_eq!(shell.read("compressed"), encode_words(&[0]));
    }
}

#[test]
fn lzop_files_are_compatible_with_stock_readers() {
    let shell = Shell::new();
    shell.run_ok("hlzo -c text text > two.lzo; hlzo --buffer-size 65536 text");
    let blocks = shell.list_blocks("two.lzo");
    assert!(
        blocks[..blocks.len() - 1]
            .iter()
            .all(|&(_, len)| len == 262_144)
    );
    assert_eq!(shell.run_ok("hlzo -lv two.lzo | grep -c 'header at'"), "1");
    // CRC-32 and Unix: hadoop-lzo rejects the multipart flag.
    assert_eq!(shell.list_columns("two.lzo")[5], "03000100");
    assert_eq!(
        shell.list_blocks("text.lzo")[0].1,
        65_536 - (65_536 / 16 + 67)
    );
}

#[test]
fn sz_files_interoperate_with_snap() {
    let shell = Shell::new();
    shell.run_ok("hlzo -o text.sz text; hlzo --format sz < /dev/null > empty.sz");
    let mut uncompressed = Vec::new();
    snap::read::FrameDecoder::new(&shell.read("text.sz")[..])
        .read_to_end(&mut uncompressed)
        .unwrap();
    assert!(uncompressed == shell.read("text"));

    let mut encoder = snap::write::FrameEncoder::new(Vec::new());
    encoder.write_all(&uncompressed).unwrap();
    let padding = b"\xfe\x03\0\0pad".to_vec();
    shell.write(
        "other.sz",
        [
            shell.read("empty.sz"),
            padding,
            encoder.into_inner().unwrap(),
        ]
        .concat(),
    );
    shell.run_ok("hlzo -d < other.sz | cmp - text");
    assert_eq!(shell.list_columns("other.sz")[2], TEXT_LEN.to_string());
    shell.flip_bit("other.sz", 1000);
    shell.assert_exit(1, "hlzo -t other.sz", "at byte 27: CRC-32C checksum");
}

#[test]
fn format_comes_from_the_flag_or_the_content() {
    let shell = Shell::new();
    shell.run_ok("hlzo -o a.snappy text; hlzo -S sz text; hlzo --format sz -o b.snappy text");
    let formats =
        ["a.snappy", "text.sz", "b.snappy"].map(|name| shell.list_columns(name).remove(0));
    assert_eq!(formats, ["snappy", "sz", "sz"]);
    shell.run_ok("hlzo -d < a.snappy | cmp - text");
    shell.assert_exit(
        1,
        "hlzo -t --format sz text",
        "not the Snappy framing format",
    );
    shell.assert_exit(
        1,
        "hlzo -t --format snappy text.sz",
        "this is the Snappy framing format",
    );
}

#[test]
fn reads_files_of_other_writers_by_content() {
    let directory = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/foreign");
    let shell = Shell::new();
    shell.run_ok(&format!(
        "for file in '{directory}'/a-*; do
            hlzo -dc \"$file\" | cmp - '{directory}/a.txt'
            hlzo -d -j1 < \"$file\" | cmp - '{directory}/a.txt'
            hlzo -ql \"$file\" | grep -w 45563
        done"
    ));
    shell.assert_exit(
        1,
        &format!("hlzo -t '{directory}/empty-goclose.lzo'"),
        "the file is empty",
    );
}

#[test]
fn writes_every_container_and_reads_it_without_a_suffix() {
    let shell = Shell::new();
    for format in [
        "lzo_deflate",
        "snappy",
        "sz",
        "snappy-java",
        "raw-snappy",
        "raw-lzo",
        "python-lzo",
    ] {
        shell.run_ok(&format!(
            "hlzo -f --format {format} -o data text; hlzo -dc data | cmp - text
            hlzo --format {format} < /dev/null | hlzo -d --format {format} | cmp - /dev/null"
        ));
        assert_eq!(shell.list_columns("data")[0], format);
    }
}

#[test]
fn raw_block_holds_at_most_the_block_limit() {
    let shell = Shell::new();
    shell.run_ok(
        "head -c 67108864 /dev/zero | hlzo --format raw-lzo | hlzo -d | wc -c | grep -x 67108864",
    );
    let command = "head -c 67108865 /dev/zero > large; hlzo --format raw-snappy large";
    shell.assert_exit(1, command, "exceeds 67108864 bytes");
    shell.run_ok("test ! -e large.snappy");
}

#[test]
fn snappy_levels_from_7_write_less() {
    Shell::new().run_ok(
        "cp $GOLDEN/plain/logs.txt a
         for format in snappy sz; do
             hlzo -o default.$format a; hlzo -6 -c --format $format a | cmp - default.$format
             for level in 7 8 9; do
                 hlzo -$level -o $level.$format a; hlzo -dc $level.$format | cmp - a
                 test $(stat -c %s $level.$format) -lt $(($(stat -c %s default.$format) * 9 / 10))
             done
         done",
    );
}
