//! Compares the kernels with liblzo2, a clang build of Snappy 1.3.1 and LZ4, on one thread.
//!
//! `cargo bench --bench kernels -- [DIRECTORY]` reads the files in `DIRECTORY`, else in `$CORPUS`,
//! else generates data.
//!
//! | Variable | Default | Meaning |
//! |---|---|---|
//! | `TABLES` | all | text that a table's title must contain, such as `Snappy decode by file` |
//! | `BLOCK_LEN` | 262144 | the block length of the tables by file |
//! | `SECONDS_EACH` | 4 | the time that each table measures for |
//! | `HLZO_CPU` | | the only tier to measure |

mod baselines;
mod corpus;
#[path = "../../tests/kernels/support/libraries.rs"]
#[expect(dead_code, reason = "the system's libsnappy is not a baseline")]
mod libraries;
mod measurement;
mod operation;
#[path = "../../tests/kernels/support/samples.rs"]
mod samples;

use std::env;
use std::error::Error;
use std::fmt::Display;
use std::num::NonZero;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use baselines::Baselines;
use corpus::{File, generate_corpus, read_corpus};
use hadoop_lzo::block::Tier;
use measurement::Comparison;
use operation::Operation;

const KIB: usize = 1024;
const BLOCK_LENS: [usize; 7] = [64, 256, KIB, 4 * KIB, 32 * KIB, 64 * KIB, 256 * KIB];

fn main() -> Result<(), Box<dyn Error>> {
    let filter = env::var("TABLES").unwrap_or_default();
    let block_len = parse_variable("BLOCK_LEN")?.map_or(256 * KIB, NonZero::get);
    let duration = Duration::try_from_secs_f64(parse_variable("SECONDS_EACH")?.unwrap_or(4.0))?;
    let baselines = Baselines::open()?;
    let argument = env::args().skip(1).find(|word| !word.starts_with('-'));
    let files = match argument.or(parse_variable("CORPUS")?) {
        Some(directory) => read_corpus(Path::new(&directory), &baselines.lzo)
            .map_err(|cause| format!("{directory}: {cause}"))?,
        None => generate_corpus(),
    };

    let mut table_count = 0;
    let mut start_table = |title: String| {
        let is_selected = title.contains(&filter);
        if is_selected {
            table_count += 1;
            print!("\n{title}");
        }
        is_selected
    };
    for operation in Operation::ALL {
        if start_table(format!("{} by file", operation.name())) {
            print_files(operation, &baselines, &files, block_len, duration);
        }
        // liblzo2's LZO1X-999 encoder takes too long to write the input for every length.
        if !matches!(operation, Operation::Lzo999Decode)
            && start_table(format!("{} by block length", operation.name()))
        {
            print_block_lens(operation, &baselines, &files, duration);
        }
    }
    if table_count == 0 {
        return Err(
            format!("TABLES={filter} matches no title, such as `LZO decode by file`").into(),
        );
    }
    Ok(())
}

/// Returns `None` if the environment variable `name` is unset or empty.
fn parse_variable<T: FromStr<Err: Display>>(name: &str) -> Result<Option<T>, String> {
    let value = env::var(name).ok().filter(|value| !value.is_empty());
    value
        .map(|value| {
            value
                .parse()
                .map_err(|cause| format!("{name}={value}: {cause}"))
        })
        .transpose()
}

fn print_files(
    operation: Operation,
    baselines: &Baselines,
    files: &[File],
    block_len: usize,
    duration: Duration,
) {
    let mut implementations = vec![
        operation.create_baseline(baselines),
        operation.create_lz4(baselines),
    ];
    let tiers = Tier::available()
        .filter(|&tier| tier == Tier::current() || env::var_os("HLZO_CPU").is_none());
    implementations.extend(tiers.map(|tier| operation.create_kernel(tier)));
    println!(
        ", blocks of {block_len} bytes: MB/s and ratio to {}",
        implementations[0].name
    );
    print!("{:20}", "");
    for implementation in &implementations {
        print!("{:>14}", implementation.name);
    }
    println!(
        "{}",
        if operation.is_encoding() {
            "      size"
        } else {
            ""
        }
    );

    let comparison = Comparison::measure(&implementations, files, block_len, duration);
    type Figure<'a> = &'a dyn Fn(usize) -> f64;
    let print_row = |name: &str, evaluate: &dyn Fn(Figure) -> f64| {
        print!("{name:20.20}");
        for index in 0..implementations.len() {
            let speed = evaluate(&|file| comparison.get_speed(index, file));
            print!(
                "{speed:7.0} {:5.2}x",
                evaluate(&|file| comparison.get_speed_ratio(index, file))
            );
        }
        if operation.is_encoding() {
            print_size(evaluate(&|file| {
                comparison.get_size_ratio(implementations.len() - 1, file)
            }));
        }
        println!();
    };
    for (
        index,
        File {
            name, is_in_mean, ..
        },
    ) in files.iter().enumerate()
    {
        let name = if *is_in_mean {
            name
        } else {
            &format!("({name})")
        };
        print_row(name, &|get_figure| get_figure(index));
    }
    print_row("geometric mean", &|get_figure| {
        comparison.compute_mean(get_figure)
    });
}

fn print_block_lens(
    operation: Operation,
    baselines: &Baselines,
    files: &[File],
    duration: Duration,
) {
    let implementations = [
        operation.create_baseline(baselines),
        operation.create_kernel(Tier::current()),
    ];
    println!(
        ", {}: MB/s and ratio to {}",
        implementations[1].name, implementations[0].name
    );
    let size_title = if operation.is_encoding() { "size" } else { "" };
    println!(
        "{:12}{:>14}{:>14}{:>14}{size_title:>10}",
        "", "random", "zeros", "corpus"
    );

    let (random, zeros) = ([File::generate_random()], [File::generate_zeros()]);
    let row_duration = duration / BLOCK_LENS.len() as u32;
    for block_len in BLOCK_LENS {
        print!("{block_len:>6} bytes");
        let columns: [(&[File], _); 3] = [
            (&random, row_duration / 8),
            (&zeros, row_duration / 8),
            (files, row_duration * 3 / 4),
        ];
        let [.., corpus_size_ratio] = columns.map(|(files, duration)| {
            let comparison = Comparison::measure(&implementations, files, block_len, duration);
            let speed = comparison.compute_mean(|file| comparison.get_speed(1, file));
            print!(
                "{speed:7.0} {:5.2}x",
                comparison.compute_mean(|file| comparison.get_speed_ratio(1, file))
            );
            comparison.compute_mean(|file| comparison.get_size_ratio(1, file))
        });
        if operation.is_encoding() {
            print_size(corpus_size_ratio);
        }
        println!();
    }
}

/// Prints by how much the kernel's output is larger than the baseline's.
fn print_size(ratio: f64) {
    print!("{:+9.1}%", 100.0 * (ratio - 1.0));
}
