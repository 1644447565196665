//! Formats times in the local time zone.

use std::ffi::CStr;
use std::mem;

/// Formats `seconds` since 1970 with the `strftime` string `format`, or as a number if the year
/// is out of range.
pub fn format_local_time(seconds: u64, format: &CStr) -> String {
    let time = seconds.try_into().unwrap_or(i64::MAX);
    let mut text = [0_u8; 64];
    // SAFETY: `time` and `fields` are a whole `time_t` and `tm`, for which zeros are valid;
    // `format` is NUL-terminated; `strftime` writes at most `text.len()` bytes to `text`.
    let len = unsafe {
        let mut fields: libc::tm = mem::zeroed();
        if libc::localtime_r(&time, &mut fields).is_null() {
            return seconds.to_string();
        }
        libc::strftime(
            text.as_mut_ptr().cast(),
            text.len(),
            format.as_ptr(),
            &fields,
        )
    };
    String::from_utf8_lossy(&text[..len]).into_owned()
}
