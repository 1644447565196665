//! Bitstreams of chosen sequences, in both formats.

use fastrand::Rng;

use super::bitstreams::push_lzo_length;
use super::samples::generate_random;

/// The number of literals before the first match.
const FIRST_LITERAL_LEN: usize = 40;

/// The same sequences as uncompressed data and in each format.
pub struct SequenceBuilder {
    rng: Rng,
    pub uncompressed: Vec<u8>,
    lzo1x: Vec<u8>,
    snappy: Vec<u8>,
    last_literal_len: usize,
}

impl SequenceBuilder {
    pub fn new(seed: u64) -> Self {
        let mut builder = Self {
            rng: Rng::with_seed(seed),
            uncompressed: Vec::new(),
            lzo1x: Vec::new(),
            snappy: Vec::new(),
            last_literal_len: 0,
        };
        builder.push_literals(FIRST_LITERAL_LEN);
        builder
    }

    /// Appends a sequence in its shortest form. `distance` is limited to what LZO1X and the data so
    /// far allow, and `match_len` is raised to 3 where no M1 match of 2 bytes is possible.
    pub fn push(&mut self, match_len: usize, distance: usize, literal_len: usize) {
        let distance = distance.min(self.uncompressed.len()).min(49151);
        let allows_two_bytes = (1..4).contains(&self.last_literal_len) && distance <= 1024;
        let match_len = match_len.max(if allows_two_bytes { 2 } else { 3 });
        self.push_lzo1x_match(
            match_len,
            distance,
            if literal_len < 4 { literal_len } else { 0 },
        );
        for start in (0..match_len).step_by(64) {
            let len = (match_len - start).min(64);
            if (4..12).contains(&len) && distance < 2048 {
                self.snappy.extend([
                    (distance >> 8 << 5 | (len - 4) << 2 | 1) as u8,
                    distance as u8,
                ]);
            } else {
                self.snappy.push(((len - 1) << 2 | 2) as u8);
                self.snappy.extend((distance as u16).to_le_bytes());
            }
        }
        for _ in 0..match_len {
            self.uncompressed
                .push(self.uncompressed[self.uncompressed.len() - distance]);
        }
        self.push_literals(literal_len);
    }

    pub fn to_lzo1x(&self) -> Vec<u8> {
        [&self.lzo1x[..], b"\x11\0\0"].concat()
    }

    pub fn to_snappy(&self) -> Vec<u8> {
        let len = self.uncompressed.len();
        let prefix = [len | 128, len >> 7 | 128, len >> 14].map(|byte| byte as u8);
        [&prefix[..], &self.snappy].concat()
    }

    fn push_lzo1x_match(&mut self, len: usize, distance: usize, literal_field: usize) {
        let is_long_m1 =
            len == 3 && self.last_literal_len >= 4 && (2049..=3072).contains(&distance);
        let operands = if len == 2 || is_long_m1 {
            let field = (distance - 1) % 2048;
            (field & 3) << 2 | field >> 2 << 8
        } else if len <= 8 && distance <= 2048 {
            (len - 1) << 5 | ((distance - 1) & 7) << 2 | (distance - 1) >> 3 << 8
        } else if distance <= 16384 {
            push_lzo_length(&mut self.lzo1x, 32, 31, len - 2);
            (distance - 1) << 2
        } else {
            push_lzo_length(
                &mut self.lzo1x,
                16 | (distance - 16384) >> 11 & 8,
                7,
                len - 2,
            );
            (distance - 16384) << 2
        };
        self.lzo1x
            .extend(((operands | literal_field) as u16).to_le_bytes());
    }

    fn push_literals(&mut self, len: usize) {
        if len >= 4 {
            push_lzo_length(&mut self.lzo1x, 0, 15, len - 3);
        }
        match len {
            0 => {}
            1..=60 => self.snappy.push(((len - 1) << 2) as u8),
            _ => self
                .snappy
                .extend([61 << 2, (len - 1) as u8, ((len - 1) >> 8) as u8]),
        }
        let literals = generate_random(&mut self.rng, len);
        for bytes in [&mut self.uncompressed, &mut self.lzo1x, &mut self.snappy] {
            bytes.extend(&literals);
        }
        self.last_literal_len = len;
    }
}
