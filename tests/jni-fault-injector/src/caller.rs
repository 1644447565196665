//! Distinguishes the JNI calls of our libraries from those of the JDK's.

use std::ffi::{CStr, c_void};
use std::mem::MaybeUninit;
use std::ptr::null_mut;

const LIBRARY_NAMES: [&str; 3] = ["libgplcompression", "libhadoopsnappy", "libsnappyjava"];

/// More than the frames that this library has on the stack inside a hook.
const MAX_FRAME_COUNT: usize = 8;

/// Whether the innermost stack frame outside this library belongs to one of `LIBRARY_NAMES`.
pub fn is_called_by_product() -> bool {
    let mut frames = [null_mut(); MAX_FRAME_COUNT];
    // SAFETY: `frames` is writable for `MAX_FRAME_COUNT` pointers.
    let frame_count = unsafe { libc::backtrace(frames.as_mut_ptr(), MAX_FRAME_COUNT as i32) };
    let own_name = find_file_name(is_called_by_product as *const c_void);
    frames[..frame_count as usize]
        .iter()
        .map(|&address| find_file_name(address))
        .find(|name| *name != own_name)
        .flatten()
        .is_some_and(|name| LIBRARY_NAMES.iter().any(|library| name.contains(library)))
}

/// The file name of the shared object that contains `address`; `None` for generated code.
fn find_file_name(address: *const c_void) -> Option<String> {
    let mut info = MaybeUninit::uninit();
    // SAFETY: `info` is writable for one `Dl_info`. On success `dli_fname` is a NUL-terminated
    // string of an object that stays loaded, because it has a frame on this thread's stack.
    let path = unsafe {
        if libc::dladdr(address, info.as_mut_ptr()) == 0 {
            return None;
        }
        CStr::from_ptr(info.assume_init().dli_fname)
    };
    path.to_string_lossy().rsplit('/').next().map(str::to_owned)
}
