//! A name in an lzop header is used only on request, and stays inside the target directory.

use hadoop_lzo::block::Encoder;
use hadoop_lzo::format::lzop::Header;
use hadoop_lzo::format::{Ending, Writer};

use crate::shell::Shell;

fn encode_member(name: &[u8], mode: u32) -> Vec<u8> {
    let mut header = Header::new(Encoder::Lzo1x, 0)
        .with_path_flag()
        .with_multipart_flag();
    (header.name, header.mode) = (name.to_vec(), mode);
    let writer = Writer::lzop(Encoder::Lzo1x);
    let mut frames = vec![0; writer.max_frames_len(4)];
    let len = writer.write(b"data", Ending::Close, &mut frames).unwrap();
    [&header.to_bytes(), &frames[..len]].concat()
}

fn create_shell() -> Shell {
    let shell = Shell::new();
    shell.run_ok("rm text; mkdir target outside; echo original > outside/file; ln -s $(command -v hlzo) lzop");
    shell
}

#[test]
fn absolute_and_parent_paths_stay_inside_the_target() {
    let shell = create_shell();
    let absolute_path = shell.path("outside/file").display().to_string();
    for (name, expected) in [
        ("../outside/file", "/outside/file"),
        ("a/../../../outside/./file/", "/outside/file"),
        (&absolute_path, &absolute_path),
        ("..", "/archive"),
        ("/", "/archive"),
    ] {
        shell.write("archive.lzo", encode_member(name.as_bytes(), 0o104_755));
        let files = shell.run_ok(
            "hlzo -xf -ptarget archive.lzo; find target -type f -printf '%p %m'; rm -r target/*",
        );
        assert_eq!(files, format!("target{expected} 755"));
        assert_eq!(shell.run_ok("cat outside/*"), "original");
    }
    shell.write("archive.lzo", encode_member(b"nul\0byte", 0));
    shell.assert_exit(1, "hlzo -x -ptarget archive.lzo", r"target/nul\0byte");
    assert_eq!(shell.run_ok("ls -A target"), "");
}

#[test]
fn links_in_the_target_are_never_followed() {
    let shell = create_shell();
    shell.run_ok("mkdir target/a; ln -s ../../outside target/a/directory; ln -s ../outside/file target/link; ln -s ../outside/new target/dangling");
    let names = [
        "a/directory/file",
        "a/directory/new/file",
        "link",
        "dangling",
        "last",
    ];
    shell.write(
        "archive.lzo",
        names.map(|name| encode_member(name.as_bytes(), 0)).concat(),
    );
    for options in ["-xU", "-xfU"] {
        shell.assert_exit(
            1,
            &format!("hlzo {options} -ptarget archive.lzo"),
            "directory is a symbolic link",
        );
        assert_eq!(
            shell.run_ok("test -f archive.lzo; ls -A outside; cat outside/file target/last"),
            "file\noriginal\ndata"
        );
    }
    shell.run_ok("test ! -L target/link -a ! -L target/dangling");
}

#[test]
fn multipart_archive_uses_no_stored_name_by_default() {
    let shell = create_shell();
    shell.write(
        "target/archive.lzo",
        [b"a", b"b"].map(|name| encode_member(name, 0)).concat(),
    );
    for (status, command) in [
        (0, "hlzo -d"),
        (2, "./lzop -d"),
        (0, "LZOP=-N hlzo --salvage"),
    ] {
        shell.assert_exit(status, &format!("{command} -f target/archive.lzo"), "");
        assert_eq!(
            shell.run_ok("ls -A target; cat target/archive"),
            "archive\narchive.lzo\ndatadata"
        );
    }
}

#[test]
fn large_members_extract_on_any_number_of_threads() {
    Shell::new().run_ok(
        "mkdir -p in/sub; mv text in/sub; : > in/empty; seq 7 200000 > in/other
         hlzo -P --index -o all.lzo in/sub/text in/empty in/other; hlzo -lq all.lzo | grep ' ok '
         for threads in 1 3; do mkdir $threads; cat all.lzo | hlzo -x -j$threads -p$threads; diff -r in $threads/in; done",
    );
}

#[test]
fn member_that_may_be_truncated_keeps_the_archive() {
    let shell = create_shell();
    let header_only = &encode_member(b"a", 0)[..39];
    shell.write(
        "archive.lzo",
        [header_only, &encode_member(b"b", 0)].concat(),
    );
    shell.assert_exit(2, "hlzo -xU -ptarget archive.lzo", "no end marker");
    assert_eq!(shell.run_ok("test -f archive.lzo; ls target"), "a\nb");
}

#[test]
fn rejects_path_longer_than_the_header_field() {
    let script =
        "name=$(printf 'n%.0s' {1..200}); mkdir $name; mv text $name/$name; hlzo -P $name/$name";
    Shell::new().assert_exit(1, script, "cannot store a path of 401 bytes");
}
