//! The sizes that bound every container.

/// The maximum uncompressed length of one block.
pub const MAX_BLOCK_LEN: usize = 64 << 20;

/// The block length of `lzop`, which is also the maximum that it reads.
pub const DEFAULT_BLOCK_LEN: usize = 256 << 10;

/// No byte of an LZO or Snappy bitstream decodes to more bytes than this, so a greater declared
/// length is rejected before anything is allocated for it.
pub(super) const MAX_COMPRESSION_RATIO: usize = 256;

/// Returns an upper bound, far above any encoder's, of the compressed length of a block.
pub(super) const fn compute_max_compressed_len(uncompressed_len: usize) -> usize {
    uncompressed_len + uncompressed_len / 4 + 1024
}
