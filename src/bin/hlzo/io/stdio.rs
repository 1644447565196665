//! The standard streams, which a parent process may leave closed or non-blocking.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{OFlags, fcntl_getfl};
use rustix::io::{Errno, retry_on_intr};

/// Whether descriptors 0, 1 and 2 were closed when the process started.
static WAS_CLOSED: [AtomicBool; 3] = [const { AtomicBool::new(false) }; 3];

/// Runs before the Rust runtime, which would open `/dev/null` on each closed descriptor and so
/// make lost output look written.
#[used]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: extern "C" fn() = reserve_closed_descriptors;

extern "C" fn reserve_closed_descriptors() {
    for (descriptor, was_closed) in (0..).zip(&WAS_CLOSED) {
        // SAFETY: `F_GETFD` takes no pointer, and the path is a NUL-terminated literal.
        unsafe {
            if libc::fcntl(descriptor, libc::F_GETFD) == -1 {
                was_closed.store(true, Relaxed);
                // `open` returns the lowest free descriptor. A directory can be neither read nor
                // written, even when it is reopened as `/dev/stdout`.
                libc::open(c"/".as_ptr(), libc::O_RDONLY);
            }
        }
    }
}

/// Standard input, unbuffered.
pub fn open_stdin() -> io::Result<BlockingFile> {
    duplicate_descriptor(io::stdin().as_fd(), OFlags::WRONLY)
}

/// Standard output, unbuffered. Unlike [`io::Stdout`], it reports `EBADF`.
pub fn open_stdout() -> io::Result<BlockingFile> {
    duplicate_descriptor(io::stdout().as_fd(), OFlags::RDONLY)
}

/// Standard error, unbuffered.
pub fn open_stderr() -> io::Result<BlockingFile> {
    duplicate_descriptor(io::stderr().as_fd(), OFlags::RDONLY)
}

fn duplicate_descriptor(descriptor: BorrowedFd, rejected_mode: OFlags) -> io::Result<BlockingFile> {
    let was_closed = WAS_CLOSED[descriptor.as_raw_fd() as usize].load(Relaxed);
    if was_closed || fcntl_getfl(descriptor)? & OFlags::RWMODE == rejected_mode {
        return Err(Errno::BADF.into());
    }
    Ok(BlockingFile(descriptor.try_clone_to_owned()?.into()))
}

/// A file whose reads and writes block even under `O_NONBLOCK`. Other processes share that flag,
/// so it cannot be cleared.
pub struct BlockingFile(pub File);

impl BlockingFile {
    fn retry_when_ready(
        &self,
        event: PollFlags,
        mut operation: impl FnMut(&File) -> io::Result<usize>,
    ) -> io::Result<usize> {
        loop {
            match operation(&self.0) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    retry_on_intr(|| poll(&mut [PollFd::new(&self.0, event)], None))?;
                }
                result => return result,
            }
        }
    }
}

impl Read for BlockingFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry_when_ready(PollFlags::IN, |mut file| file.read(buffer))
    }
}

impl Write for BlockingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry_when_ready(PollFlags::OUT, |mut file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
