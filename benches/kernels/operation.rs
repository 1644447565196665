//! The implementations that each operation compares.

use hadoop_lzo::block::{BlockError, Tier, lzo1x, snappy};

use crate::baselines::Baselines;
use crate::measurement::Implementation;

type Kernel = fn(Tier, &[u8], &mut [u8]) -> Result<usize, BlockError>;

#[derive(Clone, Copy)]
pub enum Operation {
    LzoDecode,
    Lzo999Decode,
    LzoEncode,
    SnappyDecode,
    SnappyEncode,
}

impl Operation {
    pub const ALL: [Self; 5] = [
        Self::LzoDecode,
        Self::Lzo999Decode,
        Self::LzoEncode,
        Self::SnappyDecode,
        Self::SnappyEncode,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::LzoDecode => "LZO decode",
            Self::Lzo999Decode => "LZO1X-999 decode",
            Self::LzoEncode => "LZO encode",
            Self::SnappyDecode => "Snappy decode",
            Self::SnappyEncode => "Snappy encode",
        }
    }

    pub fn is_encoding(self) -> bool {
        matches!(self, Self::LzoEncode | Self::SnappyEncode)
    }

    /// Returns the implementation to which all ratios refer.
    pub fn create_baseline(self, baselines: &Baselines) -> Implementation<'_> {
        let Baselines { lzo, snappy, .. } = baselines;
        let lzo_decoder = Implementation::new("liblzo2", |input, output| {
            lzo.decompress(input, output).unwrap()
        });
        match self {
            Self::LzoDecode => {
                lzo_decoder.with_input_encoder(|input, output| lzo.compress(input, output))
            }
            Self::Lzo999Decode => {
                lzo_decoder.with_input_encoder(|input, output| lzo.compress_999(input, output))
            }
            Self::LzoEncode => {
                Implementation::new("liblzo2", |input, output| lzo.compress(input, output))
            }
            Self::SnappyDecode => Implementation::new("Snappy 1.3.1", |input, output| {
                snappy.decompress(input, output).unwrap()
            })
            .with_input_encoder(|input, output| snappy.compress(input, output)),
            Self::SnappyEncode => Implementation::new("Snappy 1.3.1", |input, output| {
                snappy.compress(input, output)
            }),
        }
    }

    pub fn create_lz4(self, baselines: &Baselines) -> Implementation<'_> {
        let compress = |input: &[u8], output: &mut [u8]| baselines.lz4.compress(input, output);
        if self.is_encoding() {
            return Implementation::new("LZ4", compress);
        }
        Implementation::new("LZ4", |input, output| {
            baselines.lz4.decompress(input, output)
        })
        .with_input_encoder(compress)
    }

    pub fn create_kernel(self, tier: Tier) -> Implementation<'static> {
        let kernel: Kernel = match self {
            Self::LzoDecode | Self::Lzo999Decode => lzo1x::decompress_on,
            Self::LzoEncode => lzo1x::compress_on,
            Self::SnappyDecode => snappy::decompress_on,
            Self::SnappyEncode => snappy::compress_on,
        };
        Implementation::new(tier.name(), move |input, output| {
            kernel(tier, input, output).unwrap()
        })
    }
}
