//! Recovering the valid blocks of corrupt files.

use crate::shell::{FORMATS, Shell};

#[test]
fn only_corrupt_blocks_are_lost() {
    let shell = Shell::new();
    let text = shell.read("text");
    for format in FORMATS {
        let name = format!("corrupt.{format}");
        shell.run_ok(&format!("hlzo -o {name} text"));
        let blocks = shell.list_blocks(&name);
        let mut compressed = shell.read(&name);
        compressed[blocks[2].0..][..12].fill(0x55);
        compressed[blocks[6].0 + 30..][..3000].fill(0xff);
        compressed.truncate(blocks[9].0 + 100);
        shell.write(&name, compressed);
        let mut rest = &text[..];
        let uncompressed_blocks = blocks[..9]
            .iter()
            .map(|(_, len)| rest.split_off(..*len).unwrap())
            .enumerate();
        let expected: Vec<u8> = uncompressed_blocks
            .filter(|(index, _)| ![2, 6].contains(index))
            .flat_map(|(_, block)| block.to_vec())
            .collect();

        for threads in [1, 3] {
            let stderr = shell
                .assert_exit(
                    2,
                    &format!("hlzo --salvage -fU -j{threads} {name}"),
                    "corrupt ranges: 3",
                )
                .stderr;
            assert!(shell.read("corrupt") == expected, "{format}");
            let (start, end) = (blocks[2].0, blocks[3].0);
            assert!(
                stderr.contains(&format!("at byte {start}:"))
                    && stderr.contains(&format!("skipped {} bytes", end - start)),
                "{stderr}"
            );
        }
    }
}

#[test]
fn valid_file_causes_no_warning() {
    Shell::new().run_ok("hlzo -c text | hlzo --salvage | cmp - text");
}

#[test]
fn truncated_header_loses_no_block() {
    let shell = Shell::new();
    shell.assert_exit(
        2,
        "hlzo -c text | tail -c +20 | hlzo --salvage | cmp - text",
        "skipped 23 bytes",
    );
}

#[test]
fn file_without_valid_block_is_an_error() {
    let shell = Shell::new();
    shell.assert_exit(1, "hlzo --salvage -o out text", "nothing can be salvaged");
    assert_eq!(shell.list_names(), "text");
}
