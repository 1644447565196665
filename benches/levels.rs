//! Compares the size and speed of every compression level with liblzo2 and libsnappy, on one thread.
//!
//! `cargo bench --bench levels -- [DIR]` takes the files in `DIR`, else in `$CORPUS`, else generates
//! data. `--patterns` takes sparse, random, zero and periodic inputs instead.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/kernels/support/libraries.rs"]
mod libraries;
#[path = "../tests/kernels/support/samples.rs"]
mod samples;
#[path = "../tests/kernels/support/sparse.rs"]
mod sparse;

use std::error::Error;
use std::io::Read;
use std::{env, fs};

use cpu_time::ThreadTime;
use hadoop_lzo::block::{Encoder, Tier, lzo1x};
use libraries::{Liblzo2, Libsnappy};

const BLOCK_LEN: usize = 256 << 10;

/// The bytes of each generated file, and the most that are taken from a given one.
const FILE_LEN: usize = 4 * BLOCK_LEN;

/// Smaller files are mostly the cost of reading the clock.
const MIN_FILE_LEN: usize = 16 << 10;

const ROUND_COUNT: usize = 3;

/// A file that the fast LZO encoder leaves at more than this share of its size is skipped.
const MAX_SIZE_RATIO: f64 = 0.95;

type File = (String, Vec<u8>);
type Compress<'a> = Box<dyn Fn(&[u8], &mut [u8]) -> usize + 'a>;

struct Implementation<'a> {
    name: String,
    compress: Compress<'a>,
    /// The index of the implementation that this one is compared with.
    baseline_index: usize,
}

#[derive(Clone, Copy)]
struct Measurement {
    size_ratio: f64,
    megabytes_per_second: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (liblzo2, libsnappy) = (Liblzo2::open()?, Libsnappy::open()?);
    let implementations = list_implementations(&liblzo2, &libsnappy);
    println!("Tier {}, 256 KiB blocks", Tier::current().name());
    if env::args().any(|argument| argument == "--patterns") {
        for (name, data) in generate_patterns() {
            print_means(
                &name,
                &implementations,
                &[measure_file(&implementations, &data)],
            );
        }
        return Ok(());
    }
    let directory = env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'));
    let files = match directory
        .or(env::var("CORPUS").ok())
        .filter(|path| !path.is_empty())
    {
        Some(path) => read_corpus(&path).map_err(|cause| format!("{path}: {cause}"))?,
        None => samples::generate_typical(FILE_LEN)
            .map(|(name, data)| (name.into(), data))
            .collect(),
    };
    let measurements: Vec<_> = files
        .iter()
        .map(|(_, data)| measure_file(&implementations, data))
        .collect();
    let names: Vec<_> = files.iter().map(|(name, _)| name.as_str()).collect();
    print_means(
        &format!("Geometric means of {}", names.join(", ")),
        &implementations,
        &measurements,
    );
    Ok(())
}

/// Each baseline precedes the implementations that are compared with it.
fn list_implementations<'a>(
    liblzo2: &'a Liblzo2,
    libsnappy: &'a Libsnappy,
) -> Vec<Implementation<'a>> {
    let mut implementations = Vec::new();
    let mut add_group =
        |name: String, baseline: Compress<'a>, encoders: &[(String, Encoder)]| {
            let baseline_index = implementations.len();
            implementations.push(Implementation {
                name,
                compress: baseline,
                baseline_index,
            });
            implementations.extend(encoders.iter().cloned().map(|(name, encoder)| {
                Implementation {
                    name,
                    compress: Box::new(move |input, output| {
                        encoder.compress(input, output).unwrap()
                    }),
                    baseline_index,
                }
            }));
        };
    add_group(
        "liblzo2 fast".into(),
        Box::new(|input, output| liblzo2.compress(input, output)),
        &[("LZO fast".into(), Encoder::Lzo1x)],
    );
    for level in 1..=9 {
        add_group(
            format!("liblzo2 {level}"),
            Box::new(move |input, output| liblzo2.compress_with_level(input, output, level)),
            &[(format!("LZO {level}"), Encoder::Lzo1x999(level))],
        );
    }
    let mut encoders = vec![("Snappy fast".into(), Encoder::Snappy)];
    encoders
        .extend([7, 8, 9].map(|level| (format!("Snappy {level}"), Encoder::SnappyLevel(level))));
    add_group(
        "libsnappy".into(),
        Box::new(|input, output| libsnappy.compress(input, output)),
        &encoders,
    );
    implementations
}

fn read_corpus(directory: &str) -> Result<Vec<File>, Box<dyn Error>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(directory)? {
        let (entry, mut data) = (entry?, Vec::new());
        if entry.path().is_file() {
            fs::File::open(entry.path())?
                .take(FILE_LEN as u64)
                .read_to_end(&mut data)?;
        }
        let compressed_len =
            lzo1x::compress(&data, &mut vec![0; lzo1x::max_packed_len(data.len())])?;
        if data.len() >= MIN_FILE_LEN
            && (compressed_len as f64) < MAX_SIZE_RATIO * data.len() as f64
        {
            files.push((entry.file_name().to_string_lossy().into_owned(), data));
        }
    }
    if files.is_empty() {
        return Err(format!("no compressible file of {MIN_FILE_LEN} bytes or more").into());
    }
    files.sort();
    Ok(files)
}

fn generate_patterns() -> Vec<File> {
    let mut rng = fastrand::Rng::with_seed(1);
    let random = samples::generate_random(&mut rng, BLOCK_LEN);
    let mut patterns = vec![
        ("Zeros".into(), vec![0; BLOCK_LEN]),
        ("Random".into(), random.clone()),
    ];
    for period in [7, 1000, 40_000] {
        let data = random[..period].iter().copied().cycle().take(BLOCK_LEN);
        patterns.push((format!("Period {period}"), data.collect()));
    }
    for (mean_gap, max_value) in [(2, 1), (16, 1), (64, 1), (256, 1), (2048, 1), (64, 255)] {
        let data = sparse::generate_sparse(&mut rng, BLOCK_LEN, mean_gap, max_value);
        patterns.push((
            format!("One byte in {mean_gap} is from 1 to {max_value}"),
            data,
        ));
    }
    patterns
}

/// Alternation, thread CPU time and the best round of each block exclude other load from the result.
fn measure_file(implementations: &[Implementation], data: &[u8]) -> Vec<Measurement> {
    let mut output = vec![0; 2 * BLOCK_LEN];
    let blocks = data.chunks(BLOCK_LEN);
    let mut best_rounds = vec![vec![(0, f64::INFINITY); blocks.len()]; implementations.len()];
    for _ in 0..ROUND_COUNT {
        for (implementation, best_rounds) in implementations.iter().zip(&mut best_rounds) {
            for (block, (len, seconds)) in blocks.clone().zip(best_rounds) {
                let clock = ThreadTime::now();
                *len = (implementation.compress)(block, &mut output);
                *seconds = seconds.min(clock.elapsed().as_secs_f64());
            }
        }
    }
    let summarize = |blocks: &Vec<(usize, f64)>| Measurement {
        size_ratio: blocks.iter().map(|&(len, _)| len as f64).sum::<f64>() / data.len() as f64,
        megabytes_per_second: data.len() as f64
            / 1e6
            / blocks.iter().map(|(_, seconds)| seconds).sum::<f64>(),
    };
    best_rounds.iter().map(summarize).collect()
}

/// `measurements` are by file and then by implementation.
fn print_means(title: &str, implementations: &[Implementation], measurements: &[Vec<Measurement>]) {
    let compute_mean = |get_figure: &dyn Fn(&[Measurement]) -> f64| {
        let logarithms = measurements.iter().map(|file| get_figure(file).ln());
        (logarithms.sum::<f64>() / measurements.len() as f64).exp()
    };
    println!(
        "\n{title}\n{:14}   size    MB/s | to baseline: size  worst file   speed",
        ""
    );
    for (
        index,
        Implementation {
            name,
            baseline_index,
            ..
        },
    ) in implementations.iter().enumerate()
    {
        let size_percent = 100.0 * compute_mean(&|file| file[index].size_ratio);
        let speed = compute_mean(&|file| file[index].megabytes_per_second);
        print!("{name:14}{size_percent:6.2}%{speed:8.1}");
        if index != *baseline_index {
            let get_size =
                |file: &[Measurement]| file[index].size_ratio / file[*baseline_index].size_ratio;
            let max_size = measurements
                .iter()
                .map(|file| get_size(file))
                .fold(0.0, f64::max);
            let speedup = speed / compute_mean(&|file| file[*baseline_index].megabytes_per_second);
            print!(
                " | {:17.3}{max_size:12.3}{speedup:7.2}x",
                compute_mean(&get_size)
            );
        }
        println!();
    }
}
