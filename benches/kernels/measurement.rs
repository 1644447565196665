//! Times several implementations on the same blocks.

use std::hint::black_box;
use std::rc::Rc;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use hadoop_lzo::block::snappy;

use crate::corpus::File;

const MIN_ROUND_COUNT: usize = 5;

/// Each segment of a file counts with its best time. Short ones are less often disturbed.
const SEGMENT_LEN: usize = 256 << 10;

/// Converts one block into a buffer, and returns the length of the result.
type Codec<'a> = Box<dyn Fn(&[u8], &mut [u8]) -> usize + 'a>;

pub struct Implementation<'a> {
    pub name: &'static str,
    codec: Codec<'a>,
    /// For a decoder, the encoder that writes its input. Without one, an implementation reads the
    /// baseline's input, at the same addresses: the speed of long copies depends on them.
    input_encoder: Option<Codec<'a>>,
}

impl<'a> Implementation<'a> {
    pub fn new(name: &'static str, codec: impl Fn(&[u8], &mut [u8]) -> usize + 'a) -> Self {
        Self {
            name,
            codec: Box::new(codec),
            input_encoder: None,
        }
    }

    pub fn with_input_encoder(self, encoder: impl Fn(&[u8], &mut [u8]) -> usize + 'a) -> Self {
        Self {
            input_encoder: Some(Box::new(encoder)),
            ..self
        }
    }

    /// Returns the input of one call.
    fn prepare_input(&self, uncompressed: &[u8], buffer: &mut [u8]) -> Vec<u8> {
        match &self.input_encoder {
            Some(encoder) => {
                let len = encoder(uncompressed, buffer);
                buffer[..len].to_vec()
            }
            None => uncompressed.to_vec(),
        }
    }
}

/// Snappy's bound exceeds that of the other formats, except for LZO's constant.
fn get_max_compressed_len(uncompressed_len: usize) -> usize {
    snappy::max_packed_len(uncompressed_len) + 64
}

/// The blocks of part of a file, with the best time of one implementation.
#[derive(Clone)]
struct Segment<'a> {
    file_index: usize,
    /// The input of each call, and its uncompressed data.
    blocks: Rc<[(Vec<u8>, &'a [u8])]>,
    seconds: f64,
    output_len: usize,
}

impl Segment<'_> {
    fn measure(&mut self, implementation: &Implementation, is_decoding: bool, output: &mut [u8]) {
        let must_verify = is_decoding && self.output_len == 0;
        let clock = ThreadTime::now();
        self.output_len = 0;
        for (input, uncompressed) in self.blocks.iter() {
            let capacity = if is_decoding {
                uncompressed.len()
            } else {
                get_max_compressed_len(uncompressed.len())
            };
            let len = (implementation.codec)(input, black_box(&mut output[..capacity]));
            assert!(
                !must_verify || output[..len] == **uncompressed,
                "{} differs",
                implementation.name
            );
            self.output_len += len;
        }
        self.seconds = self.seconds.min(clock.elapsed().as_secs_f64());
    }
}

/// The result of one comparison. The first implementation is the baseline.
pub struct Comparison<'a> {
    files: &'a [File],
    segments: Vec<Vec<Segment<'a>>>,
}

impl<'a> Comparison<'a> {
    /// An implementation processes all files before it repeats one, so that the branch predictor
    /// cannot learn them. Alternation, thread CPU time and the best round exclude other load.
    pub fn measure(
        implementations: &[Implementation],
        files: &'a [File],
        block_len: usize,
        duration: Duration,
    ) -> Self {
        let mut output = vec![0; get_max_compressed_len(block_len)];
        let mut prepare_segments = |implementation: &Implementation| {
            let mut segments = Vec::new();
            for (file_index, file) in files.iter().enumerate() {
                for data in file.data.chunks(SEGMENT_LEN.next_multiple_of(block_len)) {
                    let blocks = data
                        .chunks(block_len)
                        .map(|block| (implementation.prepare_input(block, &mut output), block));
                    segments.push(Segment {
                        file_index,
                        blocks: blocks.collect(),
                        seconds: f64::INFINITY,
                        output_len: 0,
                    });
                }
            }
            segments
        };
        let is_decoding = implementations[0].input_encoder.is_some();
        let mut segments = vec![prepare_segments(&implementations[0])];
        for implementation in &implementations[1..] {
            segments.push(match implementation.input_encoder {
                Some(_) => prepare_segments(implementation),
                None => segments[0].clone(),
            });
        }
        let (start, mut round_count) = (Instant::now(), 0);
        while round_count < MIN_ROUND_COUNT || start.elapsed() < duration {
            for (implementation, segments) in implementations.iter().zip(&mut segments) {
                for segment in segments {
                    segment.measure(implementation, is_decoding, &mut output);
                }
            }
            round_count += 1;
        }
        Self { files, segments }
    }

    /// Returns megabytes of uncompressed data per second.
    pub fn get_speed(&self, implementation_index: usize, file_index: usize) -> f64 {
        let seconds =
            self.sum_segments(implementation_index, file_index, |segment| segment.seconds);
        self.files[file_index].data.len() as f64 / seconds / 1e6
    }

    pub fn get_speed_ratio(&self, implementation_index: usize, file_index: usize) -> f64 {
        self.get_speed(implementation_index, file_index) / self.get_speed(0, file_index)
    }

    pub fn get_size_ratio(&self, implementation_index: usize, file_index: usize) -> f64 {
        let get_size =
            |index| self.sum_segments(index, file_index, |segment| segment.output_len as f64);
        get_size(implementation_index) / get_size(0)
    }

    /// Returns the geometric mean of `get_figure` over the indexes of the compressible files.
    pub fn compute_mean(&self, get_figure: impl Fn(usize) -> f64) -> f64 {
        let indexes = (0..self.files.len()).filter(|&index| self.files[index].is_in_mean);
        let logarithms: Vec<f64> = indexes.map(|index| get_figure(index).ln()).collect();
        (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
    }

    fn sum_segments(
        &self,
        implementation_index: usize,
        file_index: usize,
        get_value: impl Fn(&Segment) -> f64,
    ) -> f64 {
        let segments = self.segments[implementation_index].iter();
        segments
            .filter(|segment| segment.file_index == file_index)
            .map(get_value)
            .sum()
    }
}
