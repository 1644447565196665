//! Instance fields of other projects' classes, whose natives take their arguments from fields.
//!
//! The accessors go through `sys`: the jni crate's would add a trip into the JVM to each, to look
//! for a pending exception, and that costs several times the access.

use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use jni::Env;
use jni::objects::{JClass, JObject};
use jni::signature::FieldSignature;
use jni::strings::JNIStr;
use jni::sys::{_jfieldID, jfieldID, jint};

use super::JvmError;

/// A field's id. It can be set again, since a library can outlive the class loader that bound it.
#[derive(Debug)]
pub struct Field(AtomicPtr<_jfieldID>);

impl Field {
    /// A field that [`Self::resolve`] has yet to find.
    pub const fn unresolved() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()))
    }

    /// Finds the field in `class`.
    pub fn resolve(
        &self,
        env: &mut Env<'_>,
        class: &JClass<'_>,
        name: &JNIStr,
        signature: &FieldSignature<'_>,
    ) -> Result<(), JvmError> {
        let id = env.get_field_id(class, name, signature)?;
        self.0.store(id.into_raw(), Ordering::Release);
        Ok(())
    }

    /// Reads an `int`.
    ///
    /// # Safety
    ///
    /// `owner` must be an instance of the class given to [`Self::resolve`], and the field must
    /// have the accessor's type.
    #[inline]
    pub unsafe fn int(&self, env: &Env<'_>, owner: &JObject<'_>) -> Result<jint, JvmError> {
        let (env, id) = (env.get_raw(), self.id()?);
        // SAFETY: the caller's promise.
        Ok(unsafe { ((**env).v1_1.GetIntField)(env, owner.as_raw(), id) })
    }

    /// Writes an `int`.
    ///
    /// # Safety
    ///
    /// As for [`Self::int`].
    #[inline]
    pub unsafe fn set_int(
        &self,
        env: &Env<'_>,
        owner: &JObject<'_>,
        value: jint,
    ) -> Result<(), JvmError> {
        let (env, id) = (env.get_raw(), self.id()?);
        // SAFETY: the caller's promise.
        unsafe { ((**env).v1_1.SetIntField)(env, owner.as_raw(), id, value) };
        Ok(())
    }

    /// Reads a reference.
    ///
    /// # Safety
    ///
    /// As for [`Self::int`].
    #[inline]
    pub unsafe fn object<'local>(
        &self,
        env: &Env<'local>,
        owner: &JObject<'_>,
    ) -> Result<JObject<'local>, JvmError> {
        let (raw, id) = (env.get_raw(), self.id()?);
        // SAFETY: the caller's promise. The result is null or a new local reference.
        Ok(unsafe {
            JObject::from_raw(env, ((**raw).v1_1.GetObjectField)(raw, owner.as_raw(), id))
        })
    }

    /// Writes a reference.
    ///
    /// # Safety
    ///
    /// As for [`Self::int`], and `value` must be of the field's class.
    pub unsafe fn set_object(
        &self,
        env: &Env<'_>,
        owner: &JObject<'_>,
        value: &JObject<'_>,
    ) -> Result<(), JvmError> {
        let (env, id) = (env.get_raw(), self.id()?);
        // SAFETY: the caller's promise.
        unsafe { ((**env).v1_1.SetObjectField)(env, owner.as_raw(), id, value.as_raw()) };
        Ok(())
    }

    #[inline]
    fn id(&self) -> Result<jfieldID, JvmError> {
        let id = self.0.load(Ordering::Acquire);
        match id.is_null() {
            true => Err(JvmError::IllegalArgument("initIDs has not been called")),
            false => Ok(id),
        }
    }
}
