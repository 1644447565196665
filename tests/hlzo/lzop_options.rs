//! Runs each option with lzop and with hlzo, and compares the files left and the exit status.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Command;

use walkdir::WalkDir;

use crate::shell::Shell;

const MAGIC: [u8; 9] = *b"\x89LZO\0\r\n\x1a\n";

/// Creates the directory `fixture` with the real lzop. All its times are before `MAX_FIXTURE_TIME`.
const CREATE_FIXTURE: &str = "
    umask 022; mkdir -p links fixture/{dir/sub,out}; ln -s $(command -v hlzo) links/lzop; cd fixture
    seq 20000 > a; echo bee > dir/sub/b; echo file > file; : > empty
    chmod 751 a; touch -d @981173106 a dir/sub/b empty
    lzop -o renamed.lzo a; lzop -P -o path.lzo dir/sub/b; lzop -P -o archive.lzo a dir/sub/b
    lzop -9 --crc32 -CC --filter=2 -o best.lzo a; lzop -1 -F -o fast.lzo a; lzop -U empty; lzop < a > nameless.lzo
    cp renamed.lzo dir/copy.lzo; cp renamed.lzo unknown; cp renamed.lzo short.tzo; rm a
    cat renamed.lzo path.lzo > joined.lzo; cat renamed.lzo nameless.lzo > half-named.lzo
    head -c 5000 renamed.lzo > truncated.lzo; lzop -c dir/sub/b | sed s/bee/BEE/ > corrupt.lzo
    chmod 640 *.lzo dir/copy.lzo; touch -d @1000000000 *.?zo dir/copy.lzo file unknown";
const MAX_FIXTURE_TIME: i64 = 1_000_000_000;

/// Commands whose result is the same for the program name `hlzo`.
const COMMON_CASES: &[&str] = &[
    "$P file",
    "$P -U file dir/sub/b",
    "$P -kU file",
    "$P -9 file",
    "$P -S .x file",
    "$P -c file > result",
    "$P -o result file",
    "$P -d renamed.lzo short.tzo nameless.lzo best.lzo fast.lzo empty.lzo",
    "$P --uncomp renamed.lzo",
    "$P -d < renamed.lzo > result",
    "$P -d file",
    "$P -t renamed.lzo",
    "$P -t -o result renamed.lzo",
    "$P -dt truncated.lzo",
    "$P missing file",
    "$P -cU file",
    // After an error only lzop leaves a partial output, so these cases remove it.
    "trap 'rm -f truncated' EXIT; $P -dU truncated.lzo",
    "trap 'rm -f a' EXIT; $P -xU truncated.lzo",
    "trap 'rm -f corrupt' EXIT; $P -d corrupt.lzo",
    // -f
    "$P -f renamed.lzo",
    "$P short.tzo",
    "$P -ff path.lzo",
    "$P -df unknown",
    "$P -dff unknown",
    // -x
    "$P -x dir/copy.lzo",
    "$P --extract unknown",
    "$P -x nameless.lzo",
    "$P -x archive.lzo",
    "$P -xU archive.lzo",
    "$P -xfU archive.lzo",
    "$P -x -pout archive.lzo",
    "$P -pout -x joined.lzo",
    "$P -x -pout renamed.lzo archive.lzo",
    "$P -x -pout < archive.lzo",
    "$P -x < nameless.lzo",
    "$P -xn dir/copy.lzo",
    "$P -nx dir/copy.lzo",
    "$P -xc renamed.lzo",
    "$P -x -o result renamed.lzo",
    "$P -xt renamed.lzo",
    // -p
    "$P -p dir/sub/b",
    "$P -pout dir/sub/b",
    "$P -dp dir/copy.lzo",
    "$P -d --path=out dir/copy.lzo",
    "$P -d --path out/ dir/copy.lzo",
    "$P -d -pmissing renamed.lzo",
    "$P -d -pfile renamed.lzo",
    "$P -d --path= renamed.lzo",
    "$P -pout < file",
    "$P -d -pout < renamed.lzo",
    "$P -c -pout file",
    "$P -o result -pout file",
    "$P -op file",
    "cp -p file ./-p; $P -- -p",
    // -N and -n
    "$P -dN dir/copy.lzo",
    "$P -d --name unknown",
    "$P -dN path.lzo",
    "$P -dN archive.lzo",
    "$P -dNU joined.lzo",
    "$P -dN half-named.lzo",
    "$P -dN < renamed.lzo > result",
    "$P -dN -o result renamed.lzo",
    "$P -tN archive.lzo",
    "cp -p renamed.lzo a; $P -dNf a",
    "$P -dNn renamed.lzo",
    "$P -d --no-name -N renamed.lzo",
    "$P -n file",
    // -P
    "$P -P dir/sub/b",
    "$P -P -pout ./dir/../dir//sub/b",
    "$P -dP path.lzo",
    "$P -dP -pout path.lzo",
    "$P -dPN -pout path.lzo",
    "$P -dPn path.lzo",
    "mv path.lzo dir; $P -dP dir/path.lzo",
    "$P -Pc file dir/sub/b > result",
    // Checksums
    "$P -F file",
    "$P --no-checksum -9 file",
    "$P -FC file",
    "$P --crc32 file",
    "$P --crc32 -F file",
    "$P -dF corrupt.lzo",
    "$P -tF corrupt.lzo",
    // Mode and time
    "$P -d --no-mode renamed.lzo",
    "$P -d --no-time renamed.lzo",
    "$P -x --no-mode --no-time renamed.lzo",
    "$P --no-mode --no-time file",
    // Warnings
    "$P --no-warn renamed.lzo dir 2> result",
    "$P --ignore-warn renamed.lzo dir 2> result",
    "$P --ignore-warn missing",
    "$P -q renamed.lzo 2> result",
    // Other options
    "$P --no-stdin",
    "$P --no-stdin --mono --color --no-color file",
    "$P --ls=Z renamed.lzo",
    // The variable
    "LZOP=-U $P file",
    "LZOP=-k $P -U file",
    "LZOP=' -9v  --name' $P -d renamed.lzo",
    "LZOP=-N $P -dn renamed.lzo",
    "LZOP=--ignore-warn $P renamed.lzo",
    "LZOP=-d $P renamed.lzo",
    "LZOP=-f $P file",
    "LZOP=file $P dir/sub/b",
    "LZOP=--unknown $P file",
    // Listings
    "$P --ls renamed.lzo nameless.lzo dir/copy.lzo empty.lzo > result",
    "$P --ls=FGQ -N archive.lzo > result",
    "$P --ls < renamed.lzo > result",
    "TZ=EST5 $P --info renamed.lzo best.lzo fast.lzo nameless.lzo > result",
    "$P --info -P archive.lzo > result",
    "$P --info file > result",
];

/// Commands for which only the program name `lzop` gives lzop's result.
const LZOP_NAME_CASES: &[&str] = &[
    "$P -o result file dir/sub/b",
    "$P -c file dir/sub/b > result",
    "$P -o result.snappy file",
    "cp -p file index; $P index",
    "$P -d -o result renamed.lzo path.lzo",
    "$P -dc archive.lzo > result",
    "$P -d < joined.lzo > result",
    "$P -t archive.lzo",
    "$P --ignore-warn -t joined.lzo",
    "$P -l renamed.lzo > result",
    "$P -l best.lzo fast.lzo dir/copy.lzo unknown short.tzo empty.lzo > result",
    "$P -l archive.lzo joined.lzo > result",
    "$P -lN archive.lzo nameless.lzo dir/copy.lzo > result",
    "$P -lP -pout archive.lzo > result",
    "$P -lp dir/copy.lzo > result",
    "$P -l < renamed.lzo > result",
    "$P -lq renamed.lzo path.lzo > result",
    "$P -lv renamed.lzo best.lzo > result",
    "$P -lvv renamed.lzo path.lzo > result",
    "$P -lt renamed.lzo > result",
    "$P -l file dir > result",
];

#[test]
fn options_match_lzop() {
    compare_with_lzop(COMMON_CASES, &["hlzo", "../links/lzop"]);
}

#[test]
fn program_name_lzop_matches_lzop() {
    compare_with_lzop(LZOP_NAME_CASES, &["../links/lzop"]);
}

#[test]
fn unlzop_and_lzopcat_decompress() {
    Shell::new().run_ok(
        "for name in unlzop lzopcat; do ln -s $(command -v hlzo) $name; done; hlzo -o copy.lzo text
         ./lzopcat copy.lzo copy.lzo | cmp - <(cat text text); test ! -e copy; ./lzopcat < copy.lzo | cmp - text
         ./unlzop copy.lzo; cmp copy text; ./unlzop -l copy.lzo | grep uncompressed_name",
    );
}

#[test]
fn variable_does_not_hide_the_index_subcommand() {
    Shell::new().run_ok("export LZOP=-v; hlzo text; hlzo index text.lzo; test -s text.lzo.index");
}

fn compare_with_lzop(cases: &[&str], programs: &[&str]) {
    let Some(shell) = Shell::with_tool("lzop") else {
        return;
    };
    shell.run_ok(CREATE_FIXTURE);
    let run_case = |program: &str, case: &str| {
        let result = shell.run(&format!(
            "rm -rf case; cp -a fixture case; cd case; umask 022; P={program}; {case}"
        ));
        (
            result.status,
            describe_changes(&shell.path("fixture"), &shell.path("case")),
        )
    };
    let mut differences = Vec::new();
    for case in cases {
        let expected = run_case("lzop", case);
        for program in programs {
            let actual = run_case(program, case);
            if actual != expected {
                differences.push(format!(
                    "{case}\n  lzop: {expected:?}\n  {program}: {actual:?}"
                ));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

/// Describes each path that differs between the two directories.
fn describe_changes(before: &Path, after: &Path) -> BTreeMap<String, String> {
    let [before_entries, after_entries] = [before, after].map(read_entries);
    let deleted = before_entries
        .keys()
        .filter(|name| !after_entries.contains_key(*name));
    let changed = after_entries
        .iter()
        .filter(|(name, entry)| before_entries.get(*name) != Some(entry));
    let changed = changed.map(|(name, (mode, mtime, bytes))| {
        let content = describe_content(&after.join(name), bytes);
        (
            name.clone(),
            format!("mode {mode:o}, time {mtime:?}, {content}"),
        )
    });
    deleted
        .map(|name| (name.clone(), "deleted".to_owned()))
        .chain(changed)
        .collect()
}

/// The mode, the time unless it is recent, and the bytes of each path under `directory`.
fn read_entries(directory: &Path) -> BTreeMap<String, (u32, Option<i64>, Vec<u8>)> {
    let read_entry = |entry: walkdir::DirEntry| {
        let metadata = fs::symlink_metadata(entry.path()).unwrap();
        let name = entry
            .path()
            .strip_prefix(directory)
            .unwrap()
            .display()
            .to_string();
        let mtime = Some(metadata.mtime()).filter(|&mtime| mtime <= MAX_FIXTURE_TIME);
        let bytes = if metadata.is_file() {
            fs::read(entry.path()).unwrap()
        } else {
            Vec::new()
        };
        (name, (metadata.mode(), mtime, bytes))
    };
    WalkDir::new(directory)
        .into_iter()
        .map(Result::unwrap)
        .map(read_entry)
        .collect()
}

/// Two encoders write different bytes, so an lzop file is described by what lzop reads from it.
fn describe_content(path: &Path, bytes: &[u8]) -> String {
    const FLAGS_OFFSET: usize = 17;
    const CHECKSUM_FLAGS: u32 = 0x101;
    const MULTIPART_AND_PATH_FLAGS: u32 = 0x2400;

    let describe_bytes = |bytes: &[u8]| match bytes.len() {
        ..1000 => String::from_utf8_lossy(bytes).into_owned(),
        len => format!("{len} bytes with CRC-32 {:08x}", crc32fast::hash(bytes)),
    };
    if !bytes.starts_with(&MAGIC) {
        return describe_bytes(bytes);
    }
    let run_lzop = |option| {
        describe_bytes(
            &Command::new("lzop")
                .arg(option)
                .arg(path)
                .output()
                .unwrap()
                .stdout,
        )
    };
    let flags = u32::from_be_bytes(*bytes[FLAGS_OFFSET..].first_chunk().unwrap());
    format!(
        "checksum {}, flags {:#x}, members {}, data {}",
        flags & CHECKSUM_FLAGS != 0,
        flags & MULTIPART_AND_PATH_FLAGS,
        run_lzop("-lvvP"),
        run_lzop("-dc")
    )
}
