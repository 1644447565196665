//! The Bitshuffle transform: within a block, bit `r` of every element goes to row `r`.

use std::array;

const BLOCK_BYTES: usize = 8192;
/// Blocks of wide elements have this many, although they exceed [`BLOCK_BYTES`].
const MIN_BLOCK_ELEMENTS: usize = 128;

/// Turns elements of `width` bytes into rows of bits. Both slices have the same length.
pub fn shuffle(elements: &[u8], rows: &mut [u8], width: usize) {
    transform_blocks(elements, rows, width, |elements, rows, row_len| {
        for (byte, rows) in rows.chunks_exact_mut(8 * row_len).enumerate() {
            for (column, group) in elements.chunks_exact(8 * width).enumerate() {
                let bits = transpose(array::from_fn(|element| group[element * width + byte]));
                for (row, bits) in bits.into_iter().enumerate() {
                    rows[row * row_len + column] = bits;
                }
            }
        }
    });
}

/// Undoes [`shuffle`].
pub fn unshuffle(rows: &[u8], elements: &mut [u8], width: usize) {
    transform_blocks(rows, elements, width, |rows, elements, row_len| {
        for (byte, rows) in rows.chunks_exact(8 * row_len).enumerate() {
            for (column, group) in elements.chunks_exact_mut(8 * width).enumerate() {
                let bytes = transpose(array::from_fn(|row| rows[row * row_len + column]));
                for (element, value) in bytes.into_iter().enumerate() {
                    group[element * width + byte] = value;
                }
            }
        }
    });
}

/// Calls `callback` with each block and the length of its rows. The last `count % 8` elements are copied.
fn transform_blocks(
    input: &[u8],
    output: &mut [u8],
    width: usize,
    callback: impl Fn(&[u8], &mut [u8], usize),
) {
    let block_len = (BLOCK_BYTES / width / 8 * 8).max(MIN_BLOCK_ELEMENTS) * width;
    let (input, input_tail) = input.split_at(input.len() - input.len() % (8 * width));
    let (output, output_tail) = output.split_at_mut(input.len());
    for (input, output) in input.chunks(block_len).zip(output.chunks_mut(block_len)) {
        callback(input, output, input.len() / (8 * width));
    }
    output_tail.copy_from_slice(input_tail);
}

/// Transposes 8 by 8 bits, by swapping ever larger squares across the diagonal.
fn transpose(bytes: [u8; 8]) -> [u8; 8] {
    let mut bits = u64::from_le_bytes(bytes);
    for (distance, mask) in [
        (7, 0x00aa_00aa_00aa_00aa),
        (14, 0x0000_cccc_0000_cccc),
        (28, 0x0000_0000_f0f0_f0f0),
    ] {
        let differing = (bits ^ (bits >> distance)) & mask;
        bits ^= differing ^ (differing << distance);
    }
    bits.to_le_bytes()
}
