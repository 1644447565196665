//! Files written by past releases.

use crate::shell::Shell;

#[test]
fn reads_every_stream_of_release_0_1_0() {
    let file_count = Shell::new().run_ok(
        "cd $RELEASED/0.1.0
         for file in *.lzo *.lzo_deflate *.snappy *.sz; do
             [[ $file =~ ([0-9]+)-copies ]] && copy_count=${BASH_REMATCH[1]} || copy_count=1
             hlzo -qt $file
             for threads in 1 2; do
                 hlzo -dc -j$threads $file | cmp - <(for _ in $(seq $copy_count); do cat rows.txt; done)
             done
             echo $file
         done | wc -l",
    );
    assert_eq!(file_count, "13");
}

#[test]
fn accepts_the_indexes_of_release_0_1_0() {
    let shell = Shell::new();
    for name in ["closed.lzo", "hlzo.lzo"] {
        assert_eq!(
            shell.list_columns(&format!("$RELEASED/0.1.0/{name}"))[6],
            "ok"
        );
    }
}

#[test]
fn salvages_either_checksum_type_after_a_corrupt_header() {
    let shell = Shell::new();
    shell.run_ok(
        "cp $RELEASED/0.1.0/{rows.txt,closed.lzo} .; hlzo --buffer-size 4096 < rows.txt > new.lzo",
    );
    let (adler32, crc32) = (shell.read("closed.lzo"), shell.read("new.lzo"));
    for [first, second] in [[&adler32, &crc32], [&crc32, &adler32]] {
        for header_offset in [0, first.len()] {
            shell.write("both.lzo", [&first[..], second].concat());
            shell.flip_bit("both.lzo", header_offset + 20);
            shell.assert_exit(2, "hlzo --salvage -f both.lzo", "skipped 38 bytes");
            shell.run_ok("cat rows.txt rows.txt | cmp - both");
        }
    }
}
