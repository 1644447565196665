//! The files that the benchmark compresses.

use std::error::Error;
use std::fs;
use std::io::Read;
use std::path::Path;

use crate::libraries::Liblzo2;
use crate::samples;

/// The length of each generated file, and the maximum that is read from a corpus file.
const FILE_LEN: usize = 2 << 20;

/// For smaller files, reading the clock would be a large part of the time.
const MIN_FILE_LEN: usize = 16 << 10;

/// A file that LZO compresses to more than this fraction of its length is left out of the means.
const MAX_COMPRESSED_FRACTION: f64 = 0.95;

pub struct File {
    pub name: String,
    pub data: Vec<u8>,
    pub is_in_mean: bool,
}

impl File {
    fn new(name: &str, data: Vec<u8>) -> Self {
        Self {
            name: name.into(),
            data,
            is_in_mean: true,
        }
    }

    pub fn generate_random() -> Self {
        Self::new(
            "random",
            samples::generate_random(&mut fastrand::Rng::with_seed(1), FILE_LEN),
        )
    }

    pub fn generate_zeros() -> Self {
        Self::new("zeros", vec![0; FILE_LEN])
    }
}

pub fn generate_corpus() -> Vec<File> {
    samples::generate_typical(FILE_LEN)
        .map(|(name, data)| File::new(name, data))
        .collect()
}

pub fn read_corpus(directory: &Path, lzo: &Liblzo2) -> Result<Vec<File>, Box<dyn Error>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(directory)? {
        let (entry, mut data) = (entry?, Vec::new());
        if entry.path().is_file() {
            fs::File::open(entry.path())?
                .take(FILE_LEN as u64)
                .read_to_end(&mut data)?;
        }
        if data.len() >= MIN_FILE_LEN {
            let compressed_len = lzo.compress(&data, &mut vec![0; 2 * data.len()]);
            let is_in_mean = (compressed_len as f64) < MAX_COMPRESSED_FRACTION * data.len() as f64;
            files.push(File {
                is_in_mean,
                ..File::new(&entry.file_name().to_string_lossy(), data)
            });
        }
    }
    if !files.iter().any(|file| file.is_in_mean) {
        return Err(format!("no compressible file of {MIN_FILE_LEN} bytes or more").into());
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(files)
}
