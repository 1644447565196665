//! Deletes temporary files when a signal or a panic terminates the process.
//!
//! Everything that the handler calls is async-signal-safe: it takes no lock and allocates nothing.

use std::ffi::{CStr, c_int, c_void};
use std::io::Write;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::sync::Once;
use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::SeqCst};
use std::{mem, panic, process, ptr};

use libc::{SIGCHLD, SIGCONT, SIGPIPE, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH, SIGXFSZ};

/// The signals that can be caught and do not terminate a process by default.
const NON_TERMINATING_SIGNALS: [c_int; 7] = [
    SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH,
];
/// The signals that accompany a failed `write`.
const WRITE_ERROR_SIGNALS: [c_int; 2] = [SIGPIPE, SIGXFSZ];
const NO_DIRECTORY: c_int = -1;

/// One for an output file and one for its index.
static SLOTS: [Slot; 2] = [const { Slot::new() }; 2];
/// The terminating signal that has arrived, or 0.
static CAUGHT_SIGNAL: AtomicI32 = AtomicI32::new(0);

struct Slot {
    directory: AtomicI32,
    id: AtomicU64,
}

impl Slot {
    const fn new() -> Self {
        Self {
            directory: AtomicI32::new(NO_DIRECTORY),
            id: AtomicU64::new(0),
        }
    }
}

/// The name of a temporary file. Hadoop skips names that start with a dot.
pub struct TemporaryName([u8; 32]);

impl TemporaryName {
    pub fn new(id: u64) -> Self {
        let mut bytes = [0; 32];
        // The 26 bytes always fit.
        let _ = write!(&mut bytes[..], ".hlzo-{id:016x}.tmp");
        Self(bytes)
    }

    pub fn as_c_str(&self) -> &CStr {
        CStr::from_bytes_until_nul(&self.0).unwrap_or_default()
    }
}

/// While this exists, a terminating signal deletes one temporary file.
pub struct CleanupGuard(&'static Slot);

impl CleanupGuard {
    /// Registers `TemporaryName::new(id)` in `directory`, which must stay open until the guard is
    /// dropped. Call this before creating the file.
    ///
    /// Until the first call, signals keep their default action.
    pub fn register(directory: BorrowedFd, id: u64) -> Self {
        static HANDLERS: Once = Once::new();
        HANDLERS.call_once(|| {
            (1..=libc::SIGRTMAX())
                .filter(|signal| !NON_TERMINATING_SIGNALS.contains(signal) && !is_ignored(*signal))
                .for_each(install_handler);
        });
        let is_claimed = |slot: &&Slot| {
            slot.directory
                .compare_exchange(NO_DIRECTORY, directory.as_raw_fd(), SeqCst, SeqCst)
                .is_ok()
        };
        let slot = SLOTS
            .iter()
            .find(is_claimed)
            .expect("at most two temporary files exist at a time");
        slot.id.store(id, SeqCst);
        Self(slot)
    }
}

impl Drop for CleanupGuard {
    fn drop(&mut self) {
        self.0.directory.store(NO_DIRECTORY, SeqCst);
    }
}

/// Installs the handlers that are needed from the start of the process.
pub fn initialize_handlers() {
    WRITE_ERROR_SIGNALS.into_iter().for_each(install_handler);

    // The other threads would wait indefinitely for the job of a thread that unwinds.
    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        default_hook(info);
        delete_temporary_files();
        process::abort();
    }));
}

/// Ctrl-C also terminates the process that writes our input. One thread must not treat that as
/// the end of the data while another is still in the handler.
pub fn exit_if_signalled() {
    if let signal @ 1.. = CAUGHT_SIGNAL.load(SeqCst) {
        exit_with_signal(signal);
    }
}

/// Deletes the temporary files and terminates by the default action of `signal`.
pub fn exit_with_signal(signal: c_int) -> ! {
    CAUGHT_SIGNAL.store(signal, SeqCst);
    delete_temporary_files();
    // SAFETY: `signals` is a whole `sigset_t`, for which zeros are valid; no other pointer is passed.
    unsafe {
        let mut signals: libc::sigset_t = mem::zeroed();
        libc::sigaddset(&mut signals, signal);
        libc::signal(signal, libc::SIG_DFL);
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &signals, ptr::null_mut());
        libc::raise(signal);
        // The default action does not apply to process 1 of a container.
        libc::_exit(128 + signal)
    }
}

extern "C" fn handle_signal(signal: c_int, info: *mut libc::siginfo_t, _context: *mut c_void) {
    // SAFETY: with `SA_SIGINFO`, `info` points to a whole `siginfo_t`.
    let is_from_other_process =
        unsafe { (*info).si_code <= 0 && (*info).si_pid() != libc::getpid() };
    // Otherwise the `write` that raised the signal returns an error, which is reported.
    if is_from_other_process || !WRITE_ERROR_SIGNALS.contains(&signal) {
        exit_with_signal(signal);
    }
}

fn delete_temporary_files() {
    for slot in &SLOTS {
        let directory = slot.directory.load(SeqCst);
        if directory != NO_DIRECTORY {
            let name = TemporaryName::new(slot.id.load(SeqCst));
            // SAFETY: `name` is NUL-terminated and outlives the call.
            unsafe { libc::unlinkat(directory, name.as_c_str().as_ptr(), 0) };
        }
    }
}

/// Has no effect for `SIGKILL`, `SIGSTOP` and the signals that the C library reserves.
fn install_handler(signal: c_int) {
    // SAFETY: `action` is a whole `sigaction`, for which zeros are valid, and `handle_signal` has
    // the signature that `SA_SIGINFO` requires.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = handle_signal as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_RESTART;
        libc::sigfillset(&mut action.sa_mask);
        libc::sigaction(signal, &action, ptr::null_mut());
    }
}

/// `nohup` and shells ignore signals on behalf of a child process, and a handler would undo that.
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: `action` is a whole `sigaction`, for which zeros are valid; the call only fills it.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
