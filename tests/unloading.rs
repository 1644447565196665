//! `dlclose` unmaps the libraries with a C interface, while a thread that used them is alive.
#![cfg(target_os = "linux")]

use std::ffi::c_int;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use libloading::Library;

type CodecFunction = unsafe extern "C" fn(*const u8, usize, *mut u8, *mut usize) -> c_int;

/// Builds the shared libraries, which `cargo test` does not do, and returns their directory.
fn build_libraries() -> PathBuf {
    let status = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--release", "--workspace"])
        .status()
        .unwrap();
    assert!(status.success(), "cargo build: {status}");
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("release")
}

fn is_mapped(path: &Path) -> bool {
    let mappings = fs::read_to_string("/proc/self/maps").unwrap();
    mappings.contains(path.to_str().unwrap())
}

fn call_codec(library: &Library, name: &str, input: &[u8]) -> Vec<u8> {
    let mut output = vec![0; 1 << 20];
    let mut len = output.len();
    // SAFETY: every `name` in this file is a `CodecFunction`. `input` is readable for
    // `input.len()` bytes, and `output` is writable for `len` bytes.
    let status = unsafe {
        let function = library.get::<CodecFunction>(name).unwrap();
        function(
            input.as_ptr(),
            input.len(),
            output.as_mut_ptr(),
            &raw mut len,
        )
    };
    assert_eq!(status, 0, "{name}");
    output.truncate(len);
    output
}

#[test]
fn dlclose_unmaps_a_library_that_a_live_thread_has_used() {
    let directory = build_libraries().canonicalize().unwrap();
    let text: String = (0..20_000).map(|row| format!("row {row}\n")).collect();
    for (file_name, compress, decompress) in [
        ("libsnappy.so", "snappy_compress", "snappy_uncompress"),
        (
            "libgplcompression.so",
            "hlzo_lzo1x_compress",
            "hlzo_lzo1x_decompress",
        ),
        (
            "libgplcompression.so",
            "hlzo_snappy_compress",
            "hlzo_snappy_decompress",
        ),
    ] {
        let path = directory.join(file_name);
        let use_and_unload = || {
            // SAFETY: the library's initialisers and finalisers have no preconditions.
            let library = unsafe { Library::new(&path) }.unwrap();
            let compressed = call_codec(&library, compress, text.as_bytes());
            assert!(call_codec(&library, decompress, &compressed) == text.as_bytes());
            assert!(is_mapped(&path));
            library.close().unwrap();
            assert!(
                !is_mapped(&path),
                "{file_name} stays mapped after {compress}"
            );
        };
        // Joining waits for thread-local destructors, which would run in unmapped code.
        thread::scope(|scope| scope.spawn(use_and_unload).join().unwrap());
    }
}
