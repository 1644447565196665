//! Finds the element size of a primitive array that arrives as an `Object`.

use std::ffi::CStr;
use std::sync::{PoisonError, RwLock};

use crate::jvm::{Env, GlobalClass, JvmError, Object};

/// The classes of primitive arrays with their element sizes, the most frequent first.
const ARRAY_TYPES: [(&CStr, usize); 8] = [
    (c"[B", 1),
    (c"[J", 8),
    (c"[I", 4),
    (c"[D", 8),
    (c"[F", 4),
    (c"[C", 2),
    (c"[S", 2),
    (c"[Z", 1),
];

static CLASSES: RwLock<[Option<GlobalClass>; ARRAY_TYPES.len()]> = RwLock::new([const { None }; _]);

/// Returns the size in bytes of the parameter `name`, which must be a primitive array.
#[inline]
pub fn get_array_size(env: Env, name: &'static str, array: Object) -> Result<usize, JvmError> {
    if array.is_null() {
        return Err(JvmError::Null(name));
    }
    for (index, (_, element_size)) in ARRAY_TYPES.iter().enumerate() {
        if has_array_type(env, array, index)? {
            // SAFETY: `array` is a non-null array.
            return Ok(unsafe { env.get_array_len(array) } * element_size);
        }
    }
    Err(JvmError::IllegalArgument(format!(
        "{name} is not a primitive array"
    )))
}

#[inline]
fn has_array_type(env: Env, array: Object, index: usize) -> Result<bool, JvmError> {
    loop {
        if let Some(class) = &CLASSES.read().unwrap_or_else(PoisonError::into_inner)[index] {
            // SAFETY: `load_class` made `class` with `new_global_class`.
            return Ok(unsafe { env.is_instance_of(array, class) });
        }
        load_class(env, index)?;
    }
}

#[cold]
fn load_class(env: Env, index: usize) -> Result<(), JvmError> {
    let class = env.new_global_class(env.find_class(ARRAY_TYPES[index].0)?)?;
    let mut classes = CLASSES.write().unwrap_or_else(PoisonError::into_inner);
    if let Some(duplicate) = classes[index].replace(class) {
        // SAFETY: another thread made `duplicate` with `new_global_class`.
        unsafe { env.delete_global_class(duplicate) };
    }
    Ok(())
}

/// Deletes the global references. Another class loader on the same mapping creates them again.
pub fn release_array_classes(env: Env) {
    let mut classes = CLASSES.write().unwrap_or_else(PoisonError::into_inner);
    for class in classes.iter_mut().filter_map(Option::take) {
        // SAFETY: `load_class` made `class` with `new_global_class`.
        unsafe { env.delete_global_class(class) };
    }
}
