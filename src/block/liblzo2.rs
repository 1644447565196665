//! The rare LZO families, through the system's liblzo2, which is opened on first use.

use std::error::Error;
use std::ffi::{c_int, c_long, c_short, c_uint, c_void};
use std::ptr;
use std::sync::OnceLock;

use libloading::Library;

use super::lzo1x;
use super::strategy_error::StrategyError;
use crate::kernel::BlockError;

const LIBRARY_NAME: &str = if cfg!(target_os = "macos") {
    "liblzo2.2.dylib"
} else {
    "liblzo2.so.2"
};
const LIBRARY_VERSION: c_uint = 0x20a0;

const OK: c_int = 0;
const INPUT_OVERRUN: c_int = -4;
const OUTPUT_OVERRUN: c_int = -5;
const EOF_NOT_FOUND: c_int = -7;

/// The maximum work memory that an encoder requires: LZO1B-999's.
const WORK_WORDS: usize = 3 * 65536;
/// The work memory of the encoders with a level from 1 to 9.
const FAST_WORK_WORDS: usize = 16384;

/// liblzo2 2.10's checked LZO1F decoder reads a few bytes past the end of some truncated inputs.
const INPUT_PADDING: [u8; 64] = [0xff; 64];

/// Input, its length, output, its length, work memory.
type Function = unsafe extern "C" fn(*const u8, usize, *mut u8, *mut usize, *mut c_void) -> c_int;

/// The families that have a checked decoder, apart from LZO1X.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Lzo1b,
    Lzo1c,
    Lzo1f,
    Lzo1y,
    Lzo1z,
    Lzo2a,
}

impl Family {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Lzo1b => "LZO1B",
            Self::Lzo1c => "LZO1C",
            Self::Lzo1f => "LZO1F",
            Self::Lzo1y => "LZO1Y",
            Self::Lzo1z => "LZO1Z",
            Self::Lzo2a => "LZO2A",
        }
    }
}

/// One of liblzo2's block functions.
#[derive(Clone, Copy, Debug)]
struct EntryPoint(Function);

impl EntryPoint {
    fn load(family: Family, suffix: &str) -> Result<Self, StrategyError> {
        let symbol = format!("{}_{suffix}", family.name().to_ascii_lowercase());
        get_library()
            // SAFETY: liblzo2's headers declare every `symbol` that this module builds with the
            // type `Function`, and the library is never closed.
            .and_then(|library| unsafe { library.get(symbol.as_str()) }.map_err(format_error))
            .map(|function| Self(*function))
            .map_err(|cause| StrategyError::NoSystemLibrary {
                family: family.name(),
                cause,
            })
    }
}

impl PartialEq for EntryPoint {
    fn eq(&self, other: &Self) -> bool {
        ptr::fn_addr_eq(self.0, other.0)
    }
}

impl Eq for EntryPoint {}

/// Returns the library, which stays open. A failure is not cached, so a later call tries again.
fn get_library() -> Result<&'static Library, String> {
    static LIBRARY: OnceLock<Library> = OnceLock::new();
    if let Some(library) = LIBRARY.get() {
        return Ok(library);
    }
    // If another thread initializes `LIBRARY` first, dropping this handle only releases a
    // reference.
    let library = open_library(LIBRARY_NAME)?;
    Ok(LIBRARY.get_or_init(|| library))
}

/// Returns an empty vector of at least `capacity` elements, or an error in place of an abort.
fn try_allocate<T>(capacity: usize) -> Result<Vec<T>, BlockError> {
    let mut vector = Vec::new();
    match vector.try_reserve_exact(capacity) {
        Ok(()) => Ok(vector),
        Err(_) => Err(BlockError::OutOfMemory {
            len: capacity.saturating_mul(size_of::<T>()),
        }),
    }
}

fn format_error(error: libloading::Error) -> String {
    error.source().unwrap_or(&error).to_string()
}

/// Opens the library and verifies the sizes of the types in [`Function`].
fn open_library(name: &str) -> Result<Library, String> {
    #[rustfmt::skip]
    type Init = unsafe extern "C" fn(
        c_uint, c_int, c_int, c_int, c_int, c_int, c_int, c_int, c_int, c_int,
    ) -> c_int;
    let [short, int, long, word] = [
        size_of::<c_short>(),
        size_of::<c_int>(),
        size_of::<c_long>(),
        size_of::<usize>(),
    ]
    .map(|size| size as c_int);
    let callback = 6 * word;
    // SAFETY: liblzo2 runs nothing when it is opened, and this is the call that its header's
    // `lzo_init` macro makes.
    unsafe {
        let library = Library::new(name).map_err(format_error)?;
        let init = *library.get::<Init>("__lzo_init_v2").map_err(format_error)?;
        #[rustfmt::skip]
        let status = init(LIBRARY_VERSION, short, int, long, 4, word, word, word, word, callback);
        match status {
            OK => Ok(library),
            _ => Err(format!("{name}: lzo_init returned {status}")),
        }
    }
}

/// An encoder of the system's liblzo2; see [`Encoder::from_strategy`](super::Encoder::from_strategy).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SystemEncoder {
    entry_point: EntryPoint,
    family: Family,
    is_high_level: bool,
}

impl SystemEncoder {
    /// `level` is the number in the variant's name: 1 to 9, 99 or 999.
    pub(super) fn load(family: Family, level: i32) -> Result<Self, StrategyError> {
        Ok(Self {
            entry_point: EntryPoint::load(family, &format!("{level}_compress"))?,
            family,
            is_high_level: level > 9,
        })
    }

    pub(super) fn max_packed_len(self, uncompressed_len: usize) -> usize {
        match self.family {
            Family::Lzo2a => uncompressed_len + uncompressed_len / 8 + 131,
            _ => lzo1x::max_packed_len(uncompressed_len),
        }
    }

    pub(super) fn compress(self, uncompressed: &[u8]) -> Result<Vec<u8>, BlockError> {
        let work_word_count = if self.is_high_level {
            WORK_WORDS
        } else {
            FAST_WORK_WORDS
        };
        let mut work_memory = try_allocate(work_word_count)?;
        work_memory.resize(work_word_count, 0usize);
        // The encoders check no capacity, so they get twice their documented worst case.
        let mut compressed_len = self.max_packed_len(uncompressed.len()).saturating_mul(2);
        let mut compressed = try_allocate(compressed_len)?;
        compressed.resize(compressed_len, 0);
        // SAFETY: the function reads `uncompressed.len()` bytes of `uncompressed`. `compressed` has
        // twice the documented maximum length, and `work_memory` the `work_word_count` words that
        // the headers require.
        let status = unsafe {
            (self.entry_point.0)(
                uncompressed.as_ptr(),
                uncompressed.len(),
                compressed.as_mut_ptr(),
                &raw mut compressed_len,
                work_memory.as_mut_ptr().cast(),
            )
        };
        compressed.truncate(compressed_len);
        (status == OK)
            .then_some(compressed)
            .ok_or(BlockError::Liblzo2 { status })
    }
}

/// A checked decoder of the system's liblzo2; see [`Decoder::from_strategy`](super::Decoder::from_strategy).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SystemDecoder(EntryPoint, pub(super) Family);

impl SystemDecoder {
    pub(super) fn load(family: Family) -> Result<Self, StrategyError> {
        EntryPoint::load(family, "decompress_safe").map(|entry_point| Self(entry_point, family))
    }

    pub(super) fn decompress(
        self,
        compressed: &[u8],
        uncompressed: &mut [u8],
    ) -> Result<usize, BlockError> {
        let mut uncompressed_len = uncompressed.len();
        let mut padded = try_allocate(compressed.len() + INPUT_PADDING.len())?;
        padded.extend_from_slice(compressed);
        padded.extend_from_slice(&INPUT_PADDING);
        // SAFETY: a `_decompress_safe` function writes at most `uncompressed_len` bytes to
        // `uncompressed`, reads at most 64 bytes of `padded` past `compressed.len()`, and needs no
        // work memory.
        let status = unsafe {
            (self.0.0)(
                padded.as_ptr(),
                compressed.len(),
                uncompressed.as_mut_ptr(),
                &raw mut uncompressed_len,
                ptr::null_mut(),
            )
        };
        match status {
            OK => Ok(uncompressed_len),
            OUTPUT_OVERRUN => Err(BlockError::OutputTooSmall {
                capacity: uncompressed.len(),
            }),
            INPUT_OVERRUN | EOF_NOT_FOUND => Err(BlockError::Truncated {
                compressed_len: compressed.len(),
            }),
            _ => Err(BlockError::Liblzo2 { status }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failed_allocation_is_an_error() {
        let len = isize::MAX as usize + 1;
        assert_eq!(
            try_allocate::<u8>(len),
            Err(BlockError::OutOfMemory { len })
        );
    }

    #[test]
    fn missing_library_error_names_the_package() {
        let error = StrategyError::NoSystemLibrary {
            family: Family::Lzo1b.name(),
            cause: open_library("liblzo2-absent.so.2").unwrap_err(),
        };
        let text = error.to_string();
        for part in ["LZO1B", "install liblzo2-2", "liblzo2-absent.so.2"] {
            assert!(text.contains(part), "{text}");
        }
    }
}
