//! The 32-bit big-endian fields of block headers.

/// The length of one field.
pub const FIELD_LEN: usize = size_of::<u32>();

/// Returns field number `index` of `input`, if the input is long enough.
#[inline]
pub fn read_field(input: &[u8], index: usize) -> Option<u32> {
    (input.as_chunks().0.get(index)).map(|bytes| u32::from_be_bytes(*bytes))
}

/// Fills the start of `output` with `values`.
#[inline]
pub fn write_fields(output: &mut [u8], values: &[u32]) {
    for (field, value) in output.as_chunks_mut().0.iter_mut().zip(values) {
        *field = value.to_be_bytes();
    }
}
