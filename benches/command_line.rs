//! Compares `hlzo` with `lzop` on a 1 GiB file in the page cache, writing to /dev/null, and on
//! 20,000 tiny files.
//!
//! The file repeats those in `$CORPUS`, or else generated data. Each command's best round counts.

#[path = "../tests/kernels/support/samples.rs"]
mod samples;

use std::env;
use std::error::Error;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

const HLZO: &str = env!("CARGO_BIN_EXE_hlzo");
const FILE_LEN: usize = 1 << 30;
const SAMPLE_LEN: usize = 2 << 20;
const TINY_FILE_COUNT: usize = 20_000;
const TINY_FILE_ROUNDS: usize = 3;
const ROUNDS: usize = 5;
const MEBIBYTE: f64 = (1 << 20) as f64;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Clone, Copy)]
struct Measurement {
    wall_seconds: f64,
    cpu_seconds: f64,
    peak_bytes: u64,
}

fn main() -> Result<()> {
    let temporary_directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    compare_tiny_files(temporary_directory.path())?;
    compare_large_file(temporary_directory.path())
}

fn compare_tiny_files(directory: &Path) -> Result<()> {
    let names: Vec<_> = (0..TINY_FILE_COUNT)
        .map(|index| format!("{index}.txt"))
        .collect();
    for (index, name) in names.iter().enumerate() {
        fs::write(
            directory.join(name),
            format!("row {index} of a tiny file\n").repeat(1 + index % 8),
        )?;
    }
    let compressed_names: Vec<_> = names.iter().map(|name| format!("{name}.lzo")).collect();
    let delete_files = |names: &[String]| {
        names
            .iter()
            .try_for_each(|name| fs::remove_file(directory.join(name)))
    };
    let list_arguments =
        |option, names: &[String]| [vec![String::from(option)], names.to_vec()].concat();

    println!(
        "\nhlzo and lzop, {TINY_FILE_COUNT} tiny files, CPU seconds, best of {TINY_FILE_ROUNDS}"
    );
    println!("{:28}{:>8}{:>8}{:>10}", "", "lzop", "hlzo", "hlzo/lzop");
    measure_command(directory, "lzop", &names)?;
    for (operation, arguments, outputs) in [
        (
            "compress",
            list_arguments("-k", &names),
            &compressed_names[..],
        ),
        (
            "decompress",
            list_arguments("-d", &compressed_names),
            &names,
        ),
        ("test", list_arguments("-t", &compressed_names), &[]),
        ("compress, overwriting", list_arguments("-f", &names), &[]),
    ] {
        let mut best = [Measurement::INITIAL; 2];
        for _ in 0..TINY_FILE_ROUNDS {
            for (program, best) in ["lzop", HLZO].into_iter().zip(&mut best) {
                delete_files(outputs)?;
                *best = best.merge(measure_command(directory, program, &arguments)?);
            }
        }
        let [lzop, hlzo] = best.map(|measurement| measurement.cpu_seconds);
        println!("{operation:28}{lzop:8.3}{hlzo:8.3}{:10.2}", hlzo / lzop);
    }
    Ok(delete_files(&names).and_then(|()| delete_files(&compressed_names))?)
}

fn compare_large_file(directory: &Path) -> Result<()> {
    write_input(&directory.join("data"))?;
    // Both programs decode lzop's output.
    measure_command(directory, "lzop", &["data"])?;
    File::open(directory.join("data.lzo"))?.sync_all()?;

    println!("\nhlzo and lzop, 1 GiB to /dev/null, best of {ROUNDS}");
    println!(
        "{:28}{:>8}{:>8}{:>8}{:>10}",
        "", "MB/s", "wall s", "CPU s", "peak MiB"
    );
    for (operation, flags, file) in [
        ("compress", "-c", "data"),
        ("decompress", "-dc", "data.lzo"),
    ] {
        let implementations = [
            ("lzop", "lzop", &[flags, file][..]),
            ("hlzo, 1 thread", HLZO, &["-j1", flags, file]),
            ("hlzo, 2 threads", HLZO, &["-j2", flags, file]),
        ];
        let measurements = compare_commands(
            directory,
            implementations.map(|(_, program, arguments)| (program, arguments)),
        )?;
        for ((name, ..), measurement) in implementations.iter().zip(measurements) {
            measurement.print_row(&format!("{operation} {name}"));
        }
        let [lzop, one, two] = measurements;
        println!(
            "  1 thread is {:.2}x lzop ({:.2}x by CPU time); 2 threads are {:.2}x one",
            lzop.wall_seconds / one.wall_seconds,
            lzop.cpu_seconds / one.cpu_seconds,
            one.wall_seconds / two.wall_seconds
        );
    }
    let index = || -> Result<Measurement> {
        let measurement = measure_command(directory, HLZO, &["index", "data.lzo"])?;
        fs::remove_file(directory.join("data.lzo.index"))?;
        Ok(measurement)
    };
    (0..ROUNDS)
        .try_fold(Measurement::INITIAL, |best, _| -> Result<Measurement> {
            Ok(best.merge(index()?))
        })?
        .print_row("index");
    Ok(())
}

fn write_input(path: &Path) -> Result<()> {
    let mut sample = Vec::new();
    match env::var_os("CORPUS").filter(|corpus| !corpus.is_empty()) {
        Some(corpus) => {
            let entries = fs::read_dir(corpus)?.map(|entry| Ok(entry?.path()));
            let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
            paths.sort();
            for path in paths.iter().filter(|path| path.is_file()) {
                sample.extend(fs::read(path)?);
            }
        }
        None => sample.extend(samples::generate_typical(SAMPLE_LEN).flat_map(|(_, data)| data)),
    }
    if sample.is_empty() {
        return Err("the corpus is empty".into());
    }
    let mut file = File::create(path)?;
    for start in (0..FILE_LEN).step_by(sample.len()) {
        file.write_all(&sample[..sample.len().min(FILE_LEN - start)])?;
    }
    // Writeback would compete for the cores.
    Ok(file.sync_all()?)
}

/// Interleaves the commands, so that background load affects them equally.
fn compare_commands<const N: usize>(
    directory: &Path,
    commands: [(&str, &[&str]); N],
) -> Result<[Measurement; N]> {
    let mut best = [Measurement::INITIAL; N];
    for _ in 0..ROUNDS {
        for ((program, arguments), best) in commands.iter().zip(&mut best) {
            *best = best.merge(measure_command(directory, program, arguments)?);
        }
    }
    Ok(best)
}

fn measure_command(
    directory: &Path,
    program: &str,
    arguments: &[impl AsRef<OsStr>],
) -> Result<Measurement> {
    // A child's peak memory starts from its parent's, which this resets.
    fs::write("/proc/self/clear_refs", "5")?;
    let start = Instant::now();
    let mut command = Command::new(program);
    command
        .args(arguments)
        .arg("-q")
        .current_dir(directory)
        .stdout(Stdio::null());
    let usage = command
        .spawn()
        .map_err(|cause| format!("{program}: {cause}"))?
        .wait4()?;
    if !usage.status.success() {
        return Err(format!("{command:?}: {}", usage.status).into());
    }
    Ok(Measurement {
        wall_seconds: start.elapsed().as_secs_f64(),
        cpu_seconds: (usage.rusage.utime + usage.rusage.stime).as_secs_f64(),
        peak_bytes: usage.rusage.maxrss,
    })
}

impl Measurement {
    const INITIAL: Self = Self {
        wall_seconds: f64::INFINITY,
        cpu_seconds: f64::INFINITY,
        peak_bytes: 0,
    };

    /// The minimum times and the maximum memory.
    fn merge(self, other: Self) -> Self {
        Self {
            wall_seconds: self.wall_seconds.min(other.wall_seconds),
            cpu_seconds: self.cpu_seconds.min(other.cpu_seconds),
            peak_bytes: self.peak_bytes.max(other.peak_bytes),
        }
    }

    fn print_row(self, name: &str) {
        let Self {
            wall_seconds,
            cpu_seconds,
            peak_bytes,
        } = self;
        let (speed, peak) = (
            FILE_LEN as f64 / wall_seconds / 1e6,
            peak_bytes as f64 / MEBIBYTE,
        );
        println!("{name:28}{speed:8.0}{wall_seconds:8.3}{cpu_seconds:8.3}{peak:10.1}");
    }
}
