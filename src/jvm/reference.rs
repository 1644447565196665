//! Typed JNI references and member IDs.
//!
//! A local reference has the layout of a `jobject`, so a native declares its parameters with these
//! types. `'call` is the duration of that native call.

use std::marker::PhantomData;
use std::ptr;

use jni_sys::{
    JNIEnv, JNINativeInterface_, jarray, jfieldID, jint, jlong, jmethodID, jobject, jsize,
};

/// Null, or a local reference to any object.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Object<'call>(pub(super) jobject, PhantomData<&'call ()>);

impl Object<'_> {
    /// Java's `null`.
    pub const NULL: Self = Self(ptr::null_mut(), PhantomData);

    /// # Safety
    ///
    /// `raw` is null, or a reference that stays valid for the lifetime of the result.
    pub(super) unsafe fn from_raw(raw: jobject) -> Self {
        Self(raw, PhantomData)
    }

    /// Whether this is Java's `null`.
    pub fn is_null(self) -> bool {
        self.0.is_null()
    }
}

/// A local reference to a class; never null.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Class<'call>(pub(super) Object<'call>);

/// Null, or a local reference to a `java.nio.Buffer`.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct ByteBuffer<'call>(pub(super) Object<'call>);

/// Null, or a local reference to a primitive array with elements of type `T`.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Array<'call, T: ArrayElement>(pub(super) Object<'call>, PhantomData<T>);

impl<'call, T: ArrayElement> Array<'call, T> {
    /// # Safety
    ///
    /// `object` is null or a primitive array with elements of type `T`.
    pub const unsafe fn from_object(object: Object<'call>) -> Self {
        Self(object, PhantomData)
    }

    /// The same reference without its type.
    pub fn as_object(self) -> Object<'call> {
        self.0
    }
}

/// A strong or weak global reference to a class. It must be deleted through an `Env`.
#[derive(Debug)]
pub struct GlobalClass(pub(super) jobject);

/// The ID of an instance field of type `int`.
#[derive(Clone, Copy, Debug)]
pub struct IntField(pub(super) jfieldID);

/// The ID of an instance field of a reference type.
#[derive(Clone, Copy, Debug)]
pub struct ObjectField(pub(super) jfieldID);

/// The ID of an instance method.
#[derive(Clone, Copy, Debug)]
pub struct Method(pub(super) jmethodID);

macro_rules! impl_thread_safe {
    ($($name:ident),+) => {$(
        // SAFETY: JNI global references and member IDs are valid on every thread.
        unsafe impl Send for $name {}
        // SAFETY: JNI global references and member IDs are valid on every thread.
        unsafe impl Sync for $name {}
    )+};
}

impl_thread_safe!(GlobalClass, IntField, ObjectField);

/// A Java primitive type, with the JNI functions that copy a region of its arrays.
///
/// # Safety
///
/// Both functions are those for arrays whose elements have the size of `Self`, and every bit
/// pattern is a valid `Self`.
pub unsafe trait ArrayElement: Copy + Default {
    /// Calls `Get<Type>ArrayRegion`.
    ///
    /// # Safety
    ///
    /// `array` is a live array of this type, and `destination` is writable for `len` elements.
    unsafe fn get_region(
        env: *mut JNIEnv,
        array: jarray,
        start: jsize,
        len: jsize,
        destination: *mut Self,
    );

    /// Calls `Set<Type>ArrayRegion`.
    ///
    /// # Safety
    ///
    /// `array` is a live array of this type, and `source` is readable for `len` elements.
    unsafe fn set_region(
        env: *mut JNIEnv,
        array: jarray,
        start: jsize,
        len: jsize,
        source: *const Self,
    );
}

macro_rules! impl_array_element {
    ($($element:ty => $get:ident, $set:ident;)+) => {$(
        // SAFETY: `$get` and `$set` are the functions for this integer type.
        unsafe impl ArrayElement for $element {
            #[inline]
            unsafe fn get_region(
                env: *mut JNIEnv,
                array: jarray,
                start: jsize,
                len: jsize,
                destination: *mut Self,
            ) {
                // SAFETY: `destination` is writable for `len` elements; the JVM checks `start`.
                unsafe {
                    let table: &JNINativeInterface_ = &**env;
                    (table.v1_1.$get)(env, array, start, len, destination.cast());
                }
            }

            #[inline]
            unsafe fn set_region(
                env: *mut JNIEnv,
                array: jarray,
                start: jsize,
                len: jsize,
                source: *const Self,
            ) {
                // SAFETY: `source` is readable for `len` elements; the JVM checks `start`.
                unsafe {
                    let table: &JNINativeInterface_ = &**env;
                    (table.v1_1.$set)(env, array, start, len, source.cast());
                }
            }
        }
    )+};
}

impl_array_element! {
    u8 => GetByteArrayRegion, SetByteArrayRegion;
    jint => GetIntArrayRegion, SetIntArrayRegion;
    jlong => GetLongArrayRegion, SetLongArrayRegion;
}
