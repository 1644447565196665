//! Valid bitstreams of random instructions, including the forms that no encoder writes.

use fastrand::Rng;

use super::inputs::generate_boundary_value;
use super::samples::generate_random;

/// The maximum uncompressed length of these bitstreams.
pub const MAX_UNCOMPRESSED_LEN: usize = 100_000;

const MAX_TARGET_LEN: usize = MAX_UNCOMPRESSED_LEN - 2 * MAX_LENGTH;
const MAX_LENGTH: usize = 600;

pub fn push_lzo_length(compressed: &mut Vec<u8>, opcode: usize, field_max: usize, len: usize) {
    if len <= field_max {
        compressed.push((opcode | len) as u8);
        return;
    }
    let excess = len - field_max - 1;
    compressed.push(opcode as u8);
    compressed.resize(compressed.len() + excess / 255, 0);
    compressed.push((excess % 255 + 1) as u8);
}

pub fn generate_lzo1x(rng: &mut Rng) -> Vec<u8> {
    let (target_len, max_len) = (
        generate_boundary_value(rng, MAX_TARGET_LEN),
        generate_boundary_value(rng, MAX_LENGTH - 4),
    );
    let mut literals = generate_boundary_value(rng, 238);
    let mut compressed = [vec![17 + literals as u8], generate_random(rng, literals)].concat();
    let mut written = literals;
    while written < target_len {
        let (distance, mut len) = (
            generate_boundary_value(rng, written.min(49151)),
            2 + generate_boundary_value(rng, max_len),
        );
        let trailing_literal_len = if rng.bool() { rng.usize(..4) } else { 0 };
        let m1_distances = if literals >= 4 { 2049..=3072 } else { 1..=1024 };
        if literals > 0 && m1_distances.contains(&distance) && rng.bool() {
            let field = distance - m1_distances.start();
            compressed.extend(
                [(field & 3) << 2 | trailing_literal_len, field >> 2].map(|byte| byte as u8),
            );
            len = if literals >= 4 { 3 } else { 2 };
        } else if len <= 8 && distance <= 2048 && rng.bool() {
            let field = distance - 1;
            compressed.extend(
                [
                    (len - 1) << 5 | (field & 7) << 2 | trailing_literal_len,
                    field >> 3,
                ]
                .map(|byte| byte as u8),
            );
        } else {
            let (opcode, field_max, field) = match distance {
                ..=16384 => (32, 31, distance - 1),
                _ => (16 | (distance - 16384) >> 11 & 8, 7, distance - 16384),
            };
            push_lzo_length(&mut compressed, opcode, field_max, len - 2);
            compressed.extend(((field << 2 | trailing_literal_len) as u16).to_le_bytes());
        }
        literals = trailing_literal_len;
        if trailing_literal_len == 0 && rng.bool() {
            literals = 3 + generate_boundary_value(rng, max_len);
            push_lzo_length(&mut compressed, 0, 15, literals - 3);
        }
        compressed.extend(generate_random(rng, literals));
        written += len + literals;
    }
    // The end marker may have any length and any count of literals, both of which are ignored.
    push_lzo_length(
        &mut compressed,
        16,
        7,
        generate_boundary_value(rng, 100_000),
    );
    compressed.extend([rng.u8(..4), 0]);
    compressed
}

pub fn generate_snappy(rng: &mut Rng) -> Vec<u8> {
    let (target_len, max_len) = (
        generate_boundary_value(rng, MAX_TARGET_LEN),
        generate_boundary_value(rng, MAX_LENGTH),
    );
    let (mut elements, mut written) = (Vec::new(), 0);
    let mut push = |tag: usize, operand: usize, operand_len: usize, literals: &[u8]| {
        elements.push(tag as u8);
        elements.extend(&operand.to_le_bytes()[..operand_len]);
        elements.extend(literals);
    };
    while written < target_len {
        let mut len = generate_boundary_value(rng, max_len);
        let is_overlong = rng.u8(..16) == 0;
        if written == 0 || rng.u8(..3) == 0 {
            let min_byte_count = usize::from(len > 60) + usize::from(len > 256);
            let bytes = if is_overlong {
                rng.usize(min_byte_count..=4)
            } else {
                min_byte_count
            };
            let field = if bytes == 0 { len - 1 } else { 59 + bytes };
            push(field << 2, len - 1, bytes, &generate_random(rng, len));
        } else {
            let distance = generate_boundary_value(rng, written);
            len = len.min(64);
            if is_overlong || distance > 65535 {
                push((len - 1) << 2 | 3, distance, 4, &[]);
            } else if (4..12).contains(&len) && distance < 2048 {
                push(distance >> 8 << 5 | (len - 4) << 2 | 1, distance, 1, &[]);
            } else {
                push((len - 1) << 2 | 2, distance, 2, &[]);
            }
        }
        written += len;
    }
    let header = [written | 128, written >> 7 | 128, written >> 14].map(|byte| byte as u8);
    [&header[..], &elements].concat()
}
