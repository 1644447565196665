//! Field IDs, kept for each class that has registered them.
//!
//! Two class loaders can share one mapping of a library, and their classes of the same name can
//! have different field layouts. An ID is valid only for the class in which it was looked up.

use std::sync::{PoisonError, RwLock};

use super::env::Env;
use super::error::JvmError;
use super::reference::{Class, GlobalClass, Object};

/// A set of field IDs `T` for each registered class. It does not keep a class loaded.
#[derive(Debug)]
pub struct FieldCache<T>(RwLock<Vec<(GlobalClass, T)>>);

impl<T: Copy> FieldCache<T> {
    /// An empty cache.
    #[expect(clippy::new_without_default, reason = "it is only used as a static")]
    pub const fn new() -> Self {
        Self(RwLock::new(Vec::new()))
    }

    /// Records the `fields` that were looked up in `class`.
    pub fn register(&self, env: Env, class: Class, fields: T) -> Result<(), JvmError> {
        self.remove_unloaded(env);
        let class = env.new_weak_class(class)?;
        let mut entries = self.0.write().unwrap_or_else(PoisonError::into_inner);
        entries.push((class, fields));
        Ok(())
    }

    /// Returns the fields of a registered class of which `instance` is an instance.
    #[inline]
    pub fn get(&self, env: Env, instance: Object) -> Result<T, JvmError> {
        let entries = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let entry = (entries.iter()).find(|(class, _)| env.is_instance_of_weak(instance, class));
        entry.map(|(_, fields)| *fields).ok_or_else(|| {
            JvmError::IllegalArgument("initIDs has not been called for this class".into())
        })
    }

    /// Frees the entries of unloaded classes. `JNI_OnUnload` must call this.
    pub fn remove_unloaded(&self, env: Env) {
        let mut entries = self.0.write().unwrap_or_else(PoisonError::into_inner);
        for (class, _) in entries.extract_if(.., |(class, _)| env.is_unloaded(class)) {
            // SAFETY: `register` made `class` with `new_weak_class`.
            unsafe { env.delete_weak_class(class) };
        }
        entries.shrink_to_fit();
    }
}
