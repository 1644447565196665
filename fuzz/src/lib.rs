//! What the fuzz targets share.

#[path = "../../tests/kernels/support/libraries.rs"]
pub mod libraries;
#[path = "../../tests/support/streams.rs"]
pub mod streams;

use std::sync::LazyLock;

use hadoop_lzo::block::{BlockError, Tier};

pub static LIBLZO2: LazyLock<libraries::Liblzo2> =
    LazyLock::new(|| libraries::Liblzo2::open().unwrap());

pub type Kernel = fn(Tier, &[u8], &mut [u8]) -> Result<usize, BlockError>;

const FILL_BYTE: u8 = 0xa5;

/// Checks that every tier returns `expected`, and writes nothing beyond it.
pub fn assert_decodes_to(
    decoder: Kernel,
    compressed: &[u8],
    capacity: usize,
    expected: Option<&[u8]>,
) {
    // An allocation of the exact length puts the sanitizer's red zones right at both ends.
    let compressed = Box::<[u8]>::from(compressed);
    for tier in Tier::available() {
        let mut uncompressed = vec![FILL_BYTE; capacity];
        let len = decoder(tier, &compressed, &mut uncompressed).ok();
        assert!(
            len.map(|len| &uncompressed[..len]) == expected,
            "{tier:?} differs"
        );
        let rest = &uncompressed[len.unwrap_or(capacity)..];
        assert!(
            rest == vec![FILL_BYTE; rest.len()],
            "{tier:?} wrote past the decoded length"
        );
    }
}

/// The capacities around a decoded length at which a decoder switches to another code path.
pub fn get_boundary_capacities(uncompressed_len: usize) -> [usize; 3] {
    [
        uncompressed_len.saturating_sub(1),
        uncompressed_len,
        uncompressed_len + 300,
    ]
}
