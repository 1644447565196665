//! A scratch directory and a shell that has `hlzo` on its path.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

use crate::tools::installed;

pub const FORMATS: [&str; 4] = ["lzo", "lzo_deflate", "snappy", "sz"];
/// The length of the file `text`, which fills eleven lzop blocks.
pub const TEXT_LEN: usize = 2_688_895;

pub struct Shell(TempDir);

pub struct ScriptResult {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn get_golden_directory() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden")
}

impl Shell {
    /// Starts in a directory that holds only the file `text`.
    pub fn new() -> Self {
        let shell = Self(TempDir::new().unwrap());
        shell.run_ok("seq 400000 > text");
        shell
    }

    /// Returns `None`, and prints a notice, if a system tool is missing.
    pub fn with_tool(tool: &str) -> Option<Self> {
        let shell = Self::new();
        installed(match shell.run(&format!("command -v {tool}")).status {
            0 => Ok(shell),
            _ => Err(format!("{tool} is not installed")),
        })
    }

    /// Runs a script up to its first failing command.
    pub fn run(&self, script: &str) -> ScriptResult {
        let binaries = Path::new(env!("CARGO_BIN_EXE_hlzo")).parent().unwrap();
        let output = Command::new("timeout")
            .args([
                "-s", "KILL", "200", "bash", "-euo", "pipefail", "-c", script,
            ])
            .current_dir(self.0.path())
            .env(
                "PATH",
                format!("{}:{}", binaries.display(), env::var("PATH").unwrap()),
            )
            .env("GOLDEN", get_golden_directory())
            .env(
                "RELEASED",
                get_golden_directory().with_file_name("released"),
            )
            .env_remove("LZOP")
            .env("LC_ALL", "C")
            .stdin(Stdio::null())
            .output()
            .unwrap();
        ScriptResult {
            status: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8_lossy(&output.stdout)
                .trim_end()
                .to_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    /// Expects success, and returns the standard output.
    #[track_caller]
    pub fn run_ok(&self, script: &str) -> String {
        self.assert_exit(0, script, "").stdout
    }

    #[track_caller]
    pub fn assert_exit(&self, status: i32, script: &str, message: &str) -> ScriptResult {
        let result = self.run(script);
        let ScriptResult { stdout, stderr, .. } = &result;
        assert!(
            result.status == status && stderr.contains(message),
            "{script}\nshould exit {status} with {message:?}, but exits {}:\n{stderr}{stdout}",
            result.status
        );
        result
    }

    /// Every name in the directory, hidden ones included.
    pub fn list_names(&self) -> String {
        self.run_ok("ls -A").replace('\n', " ")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn flip_bit(&self, name: &str, offset: usize) {
        let mut bytes = self.read(name);
        bytes[offset] ^= 0x10;
        self.write(name, bytes);
    }

    /// The offset and the uncompressed length of each block.
    pub fn list_blocks(&self, name: &str) -> Vec<(usize, usize)> {
        let listing = self.run_ok(&format!("hlzo -lvv {name}"));
        let blocks = listing.lines().filter_map(|line| {
            let (offset, len) = line
                .strip_prefix("  block at ")?
                .strip_suffix(" uncompressed bytes")?
                .split_once(": ")?;
            Some((offset.parse().unwrap(), len.parse().unwrap()))
        });
        blocks.collect()
    }

    /// The columns that `hlzo -l` prints for one file.
    pub fn list_columns(&self, name: &str) -> Vec<String> {
        self.run_ok(&format!("hlzo -lq {name}"))
            .split_whitespace()
            .map(str::to_owned)
            .collect()
    }
}

/// Bytes that do not compress.
pub fn generate_random_bytes(len: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..len).map(|_| random.u8(..)).collect()
}

pub fn encode_words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}
