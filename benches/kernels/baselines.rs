//! The libraries that the kernels are compared with.

use std::error::Error;
use std::ffi::c_int;
use std::path::Path;
use std::process::Command;

use crate::libraries::{Liblzo2, Libsnappy, load_functions};

pub struct Baselines {
    pub lzo: Liblzo2,
    /// Snappy 1.3.1, built by clang.
    pub snappy: Libsnappy,
    pub lz4: Liblz4,
}

impl Baselines {
    /// Builds Snappy if the target directory does not have it yet.
    pub fn open() -> Result<Self, Box<dyn Error>> {
        let snappy_file = concat!(env!("CARGO_TARGET_TMPDIR"), "/libsnappy-1.3.1-clang.so");
        if !Path::new(snappy_file).exists() {
            let script = concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/benches/kernels/build-snappy.sh"
            );
            let status = Command::new(script).arg(snappy_file).status()?;
            if !status.success() {
                return Err(format!("{script}: {status}").into());
            }
        }
        Ok(Self {
            lzo: Liblzo2::open()?,
            snappy: Libsnappy::open_file(snappy_file)?,
            lz4: Liblz4::open()?,
        })
    }
}

/// Input, output, input length, output capacity. Returns the output length.
type Lz4Function = unsafe extern "C" fn(*const u8, *mut u8, c_int, c_int) -> c_int;

/// The system's LZ4, which has another format and is shown for scale.
pub struct Liblz4 {
    encoder: Lz4Function,
    decoder: Lz4Function,
}

impl Liblz4 {
    fn open() -> Result<Self, String> {
        let names = ["LZ4_compress_default", "LZ4_decompress_safe"];
        // SAFETY: lz4.h declares both with the type `Lz4Function`.
        let [encoder, decoder] = unsafe { load_functions("liblz4.so.1", "liblz4-1", names)? };
        Ok(Self { encoder, decoder })
    }

    pub fn compress(&self, uncompressed: &[u8], compressed: &mut [u8]) -> usize {
        Self::call(self.encoder, uncompressed, compressed)
    }

    pub fn decompress(&self, compressed: &[u8], uncompressed: &mut [u8]) -> usize {
        Self::call(self.decoder, compressed, uncompressed)
    }

    fn call(function: Lz4Function, input: &[u8], output: &mut [u8]) -> usize {
        let [input_len, capacity] =
            [input.len(), output.len()].map(|len| len.try_into().expect("a block is under 2 GiB"));
        // SAFETY: `function` reads `input_len` bytes of `input` and writes at most `capacity` bytes
        // to `output`.
        let len = unsafe { function(input.as_ptr(), output.as_mut_ptr(), input_len, capacity) };
        assert!(len > 0, "LZ4 returned {len}");
        len as usize
    }
}
