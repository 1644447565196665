//! What tests do about a missing system tool or library.

use std::env;
use std::fmt::Display;

/// Gives `None` and says why, or fails if `HLZO_REQUIRE_TOOLS` is 1.
pub fn installed<T>(tool: Result<T, impl Display>) -> Option<T> {
    let is_required = env::var("HLZO_REQUIRE_TOOLS").is_ok_and(|value| value == "1");
    tool.inspect_err(|missing| {
        assert!(!is_required, "{missing}");
        eprintln!("skipped: {missing}");
    })
    .ok()
}
