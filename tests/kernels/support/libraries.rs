//! The system's liblzo2 and libsnappy. They are opened at run time, so building needs neither.

use std::ffi::{c_int, c_void};
use std::ptr::null_mut;

use libloading::Library;

type LzoFunction =
    unsafe extern "C" fn(*const u8, usize, *mut u8, *mut usize, *mut c_void) -> c_int;
/// `LzoFunction` with a dictionary, its length, a callback and a level.
type LzoLevelFunction = unsafe extern "C" fn(
    *const u8,
    usize,
    *mut u8,
    *mut usize,
    *mut c_void,
    *const u8,
    usize,
    *mut c_void,
    c_int,
) -> c_int;
type SnappyFunction = unsafe extern "C" fn(*const u8, usize, *mut u8, *mut usize) -> c_int;

/// More work memory than either of liblzo2's encoders requires.
const WORK_WORDS: usize = 1 << 16;

/// Finds functions of the type `F` in a library, which then stays loaded.
///
/// # Safety
/// The functions must have that type.
pub unsafe fn load_functions<F: Copy, const N: usize>(
    file: &str,
    package: &str,
    names: [&str; N],
) -> Result<[F; N], String> {
    // SAFETY: loading these libraries runs no code with preconditions.
    let library = unsafe { Library::new(file) };
    let library = library.map_err(|_| format!("{file} is missing; install {package}"))?;
    let library = Box::leak(Box::new(library));
    // SAFETY: the caller guarantees that each function in `names` has the type `F`.
    Ok(names.map(|name| *unsafe { library.get::<F>(name) }.expect(name)))
}

pub struct Liblzo2 {
    fast_encoder: LzoFunction,
    high_ratio_encoder: LzoLevelFunction,
    decoder: LzoFunction,
}

impl Liblzo2 {
    pub fn open() -> Result<Self, String> {
        let (file, package) = ("liblzo2.so.2", "liblzo2-2");
        let names = ["lzo1x_1_compress", "lzo1x_decompress_safe"];
        // SAFETY: lzo1x.h declares both with the type `LzoFunction`.
        let [fast_encoder, decoder] = unsafe { load_functions(file, package, names)? };
        // SAFETY: lzo1x.h declares it with the type `LzoLevelFunction`.
        let [high_ratio_encoder] =
            unsafe { load_functions(file, package, ["lzo1x_999_compress_level"])? };
        Ok(Self {
            fast_encoder,
            high_ratio_encoder,
            decoder,
        })
    }

    pub fn compress(&self, uncompressed: &[u8], compressed: &mut [u8]) -> usize {
        let (input, input_len) = (uncompressed.as_ptr(), uncompressed.len());
        // SAFETY: `input` has `input_len` bytes, and `encode` provides the other buffers.
        Self::encode(input_len, compressed, |output, len, work| unsafe {
            (self.fast_encoder)(input, input_len, output, len, work)
        })
    }

    /// LZO1X-999 at its default level.
    pub fn compress_999(&self, uncompressed: &[u8], compressed: &mut [u8]) -> usize {
        self.compress_with_level(uncompressed, compressed, 8)
    }

    pub fn compress_with_level(
        &self,
        uncompressed: &[u8],
        compressed: &mut [u8],
        level: u8,
    ) -> usize {
        let (input, input_len, encoder) = (
            uncompressed.as_ptr(),
            uncompressed.len(),
            self.high_ratio_encoder,
        );
        // SAFETY: `input` has `input_len` bytes, and `encode` provides the other buffers. The dictionary and the callback are optional.
        Self::encode(input_len, compressed, |output, len, work| unsafe {
            encoder(
                input,
                input_len,
                output,
                len,
                work,
                null_mut(),
                0,
                null_mut(),
                level.into(),
            )
        })
    }

    pub fn decompress(&self, compressed: &[u8], uncompressed: &mut [u8]) -> Option<usize> {
        let (mut len, output) = (uncompressed.len(), uncompressed.as_mut_ptr());
        // SAFETY: the decoder reads `compressed.len()` bytes of `compressed` and writes at most
        // `len` bytes to `output`.
        let status = unsafe {
            (self.decoder)(
                compressed.as_ptr(),
                compressed.len(),
                output,
                &mut len,
                null_mut(),
            )
        };
        (status == 0).then_some(len)
    }

    /// Calls `encoder` with an output of `max_packed_len` bytes and `WORK_WORDS` of work memory.
    fn encode(
        uncompressed_len: usize,
        compressed: &mut [u8],
        encoder: impl FnOnce(*mut u8, *mut usize, *mut c_void) -> c_int,
    ) -> usize {
        thread_local!(static WORK: *mut u64 = vec![0; WORK_WORDS].leak().as_mut_ptr());
        assert!(compressed.len() >= hadoop_lzo::block::lzo1x::max_packed_len(uncompressed_len));
        let mut len = 0;
        let status = encoder(
            compressed.as_mut_ptr(),
            &mut len,
            WORK.with(|work| work.cast()),
        );
        assert_eq!(status, 0);
        len
    }
}

pub struct Libsnappy {
    encoder: SnappyFunction,
    decoder: SnappyFunction,
}

impl Libsnappy {
    pub fn open() -> Result<Self, String> {
        Self::open_file("libsnappy.so.1")
    }

    pub fn open_file(file: &str) -> Result<Self, String> {
        let names = ["snappy_compress", "snappy_uncompress"];
        // SAFETY: snappy-c.h declares both with the type `SnappyFunction`.
        let [encoder, decoder] = unsafe { load_functions(file, "libsnappy1v5", names)? };
        Ok(Self { encoder, decoder })
    }

    pub fn compress(&self, uncompressed: &[u8], compressed: &mut [u8]) -> usize {
        Self::call(self.encoder, uncompressed, compressed)
            .expect("the output has the maximum compressed length")
    }

    pub fn decompress(&self, compressed: &[u8], uncompressed: &mut [u8]) -> Option<usize> {
        Self::call(self.decoder, compressed, uncompressed)
    }

    fn call(function: SnappyFunction, input: &[u8], output: &mut [u8]) -> Option<usize> {
        let mut len = output.len();
        // SAFETY: `function` reads `input.len()` bytes of `input` and writes at most `len` bytes to
        // `output`.
        let status =
            unsafe { function(input.as_ptr(), input.len(), output.as_mut_ptr(), &mut len) };
        (status == 0).then_some(len)
    }
}
