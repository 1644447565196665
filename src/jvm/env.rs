//! Every JNI call that the libraries make.
//!
//! A method that returns a `Result` can load a class, allocate or throw; no other can. None uses
//! the context class loader: `FindClass` asks the loader of the class that declares the native.

use std::ffi::{CStr, CString, c_void};
use std::marker::PhantomData;
use std::ptr::{self, NonNull};

use jni_sys::{
    JNI_OK, JNI_VERSION_1_8, JNIEnv, JNINativeMethod, JavaVM, jfieldID, jint, jlong, jobject,
    jvalue,
};

use super::reference::{
    Array, ArrayElement, ByteBuffer, Class, GlobalClass, IntField, Method, Object, ObjectField,
};

/// A JNI function failed, which usually leaves a Java exception pending. The caller must return
/// to Java without another call that can fail.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the JNI function {function} failed")]
pub struct JniError {
    function: &'static str,
}

/// The `JNIEnv` pointer that a native receives, valid on this thread for the duration of the call.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Env<'call>(*mut JNIEnv, PhantomData<&'call ()>);

/// Calls an entry of the function table. Java 8 has every entry of `v1_6`.
macro_rules! call {
    ($env:expr, $function:ident $(, $argument:expr)*) => {
        ((**$env.0).v1_6.$function)($env.0 $(, $argument)*)
    };
}

/// Calls a function that reports failure by returning null.
macro_rules! call_non_null {
    ($env:expr, $function:ident $(, $argument:expr)*) => {
        NonNull::new(call!($env, $function $(, $argument)*))
            .map(NonNull::as_ptr)
            .ok_or(JniError { function: stringify!($function) })
    };
}

impl<'call> Env<'call> {
    /// # Safety
    ///
    /// `raw` is the current thread's `JNIEnv` pointer, and the thread stays attached for `'call`.
    pub unsafe fn from_raw(raw: *mut JNIEnv) -> Self {
        Self(raw, PhantomData)
    }

    /// Returns the environment of the thread that runs `JNI_OnUnload`, if it is attached.
    ///
    /// # Safety
    ///
    /// `vm` is the pointer that the JVM passed, and the result is dropped before that call returns.
    pub unsafe fn from_vm(vm: *mut JavaVM) -> Option<Self> {
        let mut raw = ptr::null_mut();
        // SAFETY: `vm` points to the invocation table, and `raw` is writable for one pointer.
        let status = unsafe { ((**vm).v1_2.GetEnv)(vm, &raw mut raw, JNI_VERSION_1_8) };
        (status == JNI_OK).then_some(Self(raw.cast(), PhantomData))
    }

    /// Whether a Java exception is pending.
    #[inline]
    pub fn has_exception(self) -> bool {
        // SAFETY: `self.0` is this thread's environment.
        unsafe { call!(self, ExceptionCheck) }
    }

    #[inline]
    fn check_exception(self, function: &'static str) -> Result<(), JniError> {
        match self.has_exception() {
            true => Err(JniError { function }),
            false => Ok(()),
        }
    }

    /// Makes a new exception of the named class pending.
    pub fn throw_new(self, class_name: &CStr, message: &str) -> Result<(), JniError> {
        let class = self.find_class(class_name)?;
        let message = to_modified_utf8(message);
        // SAFETY: `class` is live, and `message` is NUL-terminated modified UTF-8.
        match unsafe { call!(self, ThrowNew, class.0.0, message.as_ptr()) } {
            JNI_OK => Ok(()),
            _ => Err(JniError {
                function: "ThrowNew",
            }),
        }
    }

    /// Loads a class by its internal name, such as `java/io/IOException`.
    pub fn find_class(self, name: &CStr) -> Result<Class<'call>, JniError> {
        // SAFETY: `name` is NUL-terminated, and the result is a new local reference.
        unsafe { call_non_null!(self, FindClass, name.as_ptr()).map(|raw| Class(wrap(raw))) }
    }

    /// Binds native methods of `class`, whether or not they are bound already.
    ///
    /// # Safety
    ///
    /// Each of `methods` has a NUL-terminated name and descriptor, and a function that matches the
    /// descriptor and stays mapped for as long as `class` is loaded.
    pub(super) unsafe fn register_natives(
        self,
        class: Class,
        methods: &[JNINativeMethod],
    ) -> Result<(), JniError> {
        let count = to_index(methods.len());
        // SAFETY: `class` is live, and `methods` has `count` valid entries.
        let status = unsafe { call!(self, RegisterNatives, class.0.0, methods.as_ptr(), count) };
        match status {
            JNI_OK => Ok(()),
            _ => Err(JniError {
                function: "RegisterNatives",
            }),
        }
    }

    /// Looks up an `int` field.
    pub fn get_int_field_id(self, class: Class, name: &CStr) -> Result<IntField, JniError> {
        self.get_field_id(class, name, c"I").map(IntField)
    }

    /// Looks up a field of the reference type `signature`.
    pub fn get_object_field_id(
        self,
        class: Class,
        name: &CStr,
        signature: &CStr,
    ) -> Result<ObjectField, JniError> {
        self.get_field_id(class, name, signature).map(ObjectField)
    }

    pub(super) fn get_field_id(
        self,
        class: Class,
        name: &CStr,
        signature: &CStr,
    ) -> Result<jfieldID, JniError> {
        let (name, signature) = (name.as_ptr(), signature.as_ptr());
        // SAFETY: `class` is live, and both strings are NUL-terminated.
        unsafe { call_non_null!(self, GetFieldID, class.0.0, name, signature) }
    }

    /// # Safety
    ///
    /// `owner` is an instance of the class in which `field` was looked up.
    #[inline]
    pub unsafe fn get_int_field(self, owner: Object, field: IntField) -> jint {
        // SAFETY: `owner` has `field`, which is an `int`.
        unsafe { call!(self, GetIntField, owner.0, field.0) }
    }

    /// # Safety
    ///
    /// `owner` is an instance of the class in which `field` was looked up, as a `long`.
    #[inline]
    pub(super) unsafe fn get_long_field(self, owner: Object, field: jfieldID) -> jlong {
        // SAFETY: `owner` has `field`, which is a `long`.
        unsafe { call!(self, GetLongField, owner.0, field) }
    }

    /// # Safety
    ///
    /// `owner` is an instance of the class in which `field` was looked up.
    #[inline]
    pub unsafe fn set_int_field(self, owner: Object, field: IntField, value: jint) {
        // SAFETY: `owner` has `field`, which is an `int`.
        unsafe { call!(self, SetIntField, owner.0, field.0, value) }
    }

    /// # Safety
    ///
    /// `owner` is an instance of the class in which `field` was looked up.
    #[inline]
    pub unsafe fn get_object_field(self, owner: Object, field: ObjectField) -> Object<'call> {
        // SAFETY: `owner` has `field`, and the result is null or a new local reference.
        unsafe { wrap(call!(self, GetObjectField, owner.0, field.0)) }
    }

    /// # Safety
    ///
    /// `owner` is an instance of the class in which `field` was looked up, and `value` has the
    /// type of the field.
    pub(super) unsafe fn set_object_field(self, owner: Object, field: ObjectField, value: Object) {
        // SAFETY: `owner` has `field`, to which `value` is assignable.
        unsafe { call!(self, SetObjectField, owner.0, field.0, value.0) }
    }

    /// Looks up an instance method in the class of `receiver`.
    ///
    /// # Panics
    ///
    /// If `receiver` is null.
    pub fn get_method_id(
        self,
        receiver: Object,
        name: &CStr,
        signature: &CStr,
    ) -> Result<Method, JniError> {
        assert!(!receiver.is_null(), "the receiver of {name:?} is null");
        // SAFETY: `receiver` is live, both strings are NUL-terminated, and `class` is deleted once.
        unsafe {
            let class = call!(self, GetObjectClass, receiver.0);
            let id = call_non_null!(self, GetMethodID, class, name.as_ptr(), signature.as_ptr());
            call!(self, DeleteLocalRef, class);
            id.map(Method)
        }
    }

    /// # Safety
    ///
    /// `method` was looked up for `receiver`, returns a reference, and takes `arguments`.
    pub unsafe fn call_object_method(
        self,
        receiver: Object,
        method: Method,
        arguments: &[jvalue],
    ) -> Result<Object<'call>, JniError> {
        let arguments = arguments.as_ptr();
        // SAFETY: `arguments` has one value of the right type for each parameter of `method`.
        let result = unsafe {
            wrap(call!(
                self,
                CallObjectMethodA,
                receiver.0,
                method.0,
                arguments
            ))
        };
        self.check_exception("CallObjectMethodA").map(|()| result)
    }

    /// # Safety
    ///
    /// `method` was looked up for `receiver`, returns `void`, and takes `arguments`.
    pub unsafe fn call_void_method(
        self,
        receiver: Object,
        method: Method,
        arguments: &[jvalue],
    ) -> Result<(), JniError> {
        let arguments = arguments.as_ptr();
        // SAFETY: `arguments` has one value of the right type for each parameter of `method`.
        unsafe { call!(self, CallVoidMethodA, receiver.0, method.0, arguments) };
        self.check_exception("CallVoidMethodA")
    }

    /// Calls `ByteBuffer.allocateDirect(capacity)`.
    pub(super) fn allocate_direct(self, capacity: jint) -> Result<ByteBuffer<'call>, JniError> {
        let class = self.find_class(c"java/nio/ByteBuffer")?.0.0;
        let (name, signature) = (c"allocateDirect", c"(I)Ljava/nio/ByteBuffer;");
        // SAFETY: `class` is live, and the method takes the one `int` that is passed.
        let buffer = unsafe {
            let method = call_non_null!(
                self,
                GetStaticMethodID,
                class,
                name.as_ptr(),
                signature.as_ptr()
            )?;
            let argument = jvalue { i: capacity };
            wrap(call!(
                self,
                CallStaticObjectMethodA,
                class,
                method,
                &raw const argument
            ))
        };
        self.check_exception("CallStaticObjectMethodA")?;
        Ok(ByteBuffer(buffer))
    }

    /// Creates a `java.lang.String`.
    pub fn new_string(self, text: &str) -> Result<Object<'call>, JniError> {
        let text = to_modified_utf8(text);
        // SAFETY: `text` is NUL-terminated modified UTF-8, and the result is a new local reference.
        unsafe { call_non_null!(self, NewStringUTF, text.as_ptr()).map(|raw| wrap(raw)) }
    }

    /// Creates a `byte[]` with a copy of `bytes`.
    pub fn new_byte_array(self, bytes: &[u8]) -> Result<Array<'call, u8>, JniError> {
        let len = jint::try_from(bytes.len()).unwrap_or(jint::MAX);
        // SAFETY: the result is a new local reference to a `byte[]`.
        let array = unsafe { Array::from_object(wrap(call_non_null!(self, NewByteArray, len)?)) };
        self.set_array_region(array, 0, bytes).map(|()| array)
    }

    /// Creates a direct buffer over native memory.
    ///
    /// # Safety
    ///
    /// `start` is valid for reads and writes of `len` bytes for as long as Java can reach the buffer.
    pub unsafe fn new_direct_buffer(
        self,
        start: *mut u8,
        len: usize,
    ) -> Result<ByteBuffer<'call>, JniError> {
        // SAFETY: `start` is valid for `len` bytes, and the result is a new local reference.
        unsafe {
            let raw = call_non_null!(self, NewDirectByteBuffer, start.cast(), len as jlong);
            self.check_exception("NewDirectByteBuffer")?;
            Ok(ByteBuffer(wrap(raw?)))
        }
    }

    /// Returns the address and capacity of a non-null buffer: null and -1 unless it is direct.
    pub(super) fn get_direct_buffer(
        self,
        buffer: ByteBuffer,
    ) -> Result<(*mut c_void, jlong), JniError> {
        // SAFETY: `buffer` is live. The JVM's first such call loads `java.nio` classes.
        let address = unsafe { call!(self, GetDirectBufferAddress, buffer.0.0) };
        self.check_exception("GetDirectBufferAddress")?;
        // SAFETY: `buffer` is live.
        let capacity = unsafe { call!(self, GetDirectBufferCapacity, buffer.0.0) };
        self.check_exception("GetDirectBufferCapacity")?;
        Ok((address, capacity))
    }

    /// Returns the number of elements.
    ///
    /// # Safety
    ///
    /// `array` is a non-null array.
    #[inline]
    pub unsafe fn get_array_len(self, array: Object) -> usize {
        // SAFETY: `array` is a live array.
        unsafe { call!(self, GetArrayLength, array.0) as usize }
    }

    /// Fills `destination` from `array`, starting at index `start`.
    ///
    /// # Panics
    ///
    /// If `array` is null.
    #[inline]
    pub(super) fn get_array_region<T: ArrayElement>(
        self,
        array: Array<T>,
        start: usize,
        destination: &mut [T],
    ) -> Result<(), JniError> {
        assert!(!array.0.is_null(), "the source array is null");
        let (start, len) = (to_index(start), to_index(destination.len()));
        // SAFETY: `array` is live, and `destination` has at least `len` elements.
        unsafe { T::get_region(self.0, array.0.0, start, len, destination.as_mut_ptr()) };
        self.check_exception("GetArrayRegion")
    }

    /// Copies `source` into `array`, starting at index `start`.
    ///
    /// # Panics
    ///
    /// If `array` is null.
    #[inline]
    pub(super) fn set_array_region<T: ArrayElement>(
        self,
        array: Array<T>,
        start: usize,
        source: &[T],
    ) -> Result<(), JniError> {
        assert!(!array.0.is_null(), "the destination array is null");
        let (start, len) = (to_index(start), to_index(source.len()));
        // SAFETY: `array` is live, and `source` has at least `len` elements.
        unsafe { T::set_region(self.0, array.0.0, start, len, source.as_ptr()) };
        self.check_exception("SetArrayRegion")
    }

    /// # Safety
    ///
    /// `array` is a non-null primitive array. Until [`Self::unpin_array`], the thread makes no JNI
    /// call other than these two, and does not block.
    #[inline]
    pub(super) unsafe fn pin_array(self, array: Object) -> Result<*mut c_void, JniError> {
        // SAFETY: `array` is a live primitive array, and critical sections may nest.
        unsafe { call_non_null!(self, GetPrimitiveArrayCritical, array.0, ptr::null_mut()) }
    }

    /// # Safety
    ///
    /// `base` came from [`Self::pin_array`] for `array` on this thread, and is released once.
    #[inline]
    pub(super) unsafe fn unpin_array(self, array: Object, base: *mut c_void, mode: jint) {
        // SAFETY: `base` is the pinned address of `array`.
        unsafe { call!(self, ReleasePrimitiveArrayCritical, array.0, base, mode) }
    }

    /// Creates a reference that keeps `class` loaded.
    pub fn new_global_class(self, class: Class) -> Result<GlobalClass, JniError> {
        // SAFETY: `class` is live.
        unsafe { call_non_null!(self, NewGlobalRef, class.0.0).map(GlobalClass) }
    }

    /// # Safety
    ///
    /// `class` came from [`Self::new_global_class`].
    pub unsafe fn delete_global_class(self, class: GlobalClass) {
        // SAFETY: `class` is a strong global reference, and is consumed.
        unsafe { call!(self, DeleteGlobalRef, class.0) }
    }

    /// # Safety
    ///
    /// `class` came from [`Self::new_global_class`].
    #[inline]
    pub unsafe fn is_instance_of(self, object: Object, class: &GlobalClass) -> bool {
        // SAFETY: `class` is a strong reference, so it is live.
        !object.is_null() && unsafe { call!(self, IsInstanceOf, object.0, class.0) }
    }

    /// Creates a reference that lets `class` be unloaded.
    pub(super) fn new_weak_class(self, class: Class) -> Result<GlobalClass, JniError> {
        // SAFETY: `class` is live.
        unsafe { call_non_null!(self, NewWeakGlobalRef, class.0.0).map(GlobalClass) }
    }

    /// # Safety
    ///
    /// `class` came from [`Self::new_weak_class`].
    pub(super) unsafe fn delete_weak_class(self, class: GlobalClass) {
        // SAFETY: `class` is a weak global reference, and is consumed.
        unsafe { call!(self, DeleteWeakGlobalRef, class.0) }
    }

    /// Whether the class of a weak reference has been unloaded.
    pub(super) fn is_unloaded(self, class: &GlobalClass) -> bool {
        // SAFETY: `IsSameObject` accepts a cleared weak reference.
        unsafe { call!(self, IsSameObject, class.0, ptr::null_mut()) }
    }

    /// Like [`Self::is_instance_of`] for a weak reference; false if its class has been unloaded.
    #[inline]
    pub(super) fn is_instance_of_weak(self, object: Object, class: &GlobalClass) -> bool {
        // SAFETY: the local reference keeps the class live during the test, and is deleted once.
        unsafe {
            let local = call!(self, NewLocalRef, class.0);
            if local.is_null() {
                return false;
            }
            let is_instance = !object.is_null() && call!(self, IsInstanceOf, object.0, local);
            call!(self, DeleteLocalRef, local);
            is_instance
        }
    }

    /// # Safety
    ///
    /// No copy of `object` is used afterwards.
    pub unsafe fn delete_local(self, object: Object) {
        // SAFETY: `object` is null or a live local reference.
        unsafe { call!(self, DeleteLocalRef, object.0) }
    }
}

/// # Safety
///
/// `raw` is null or a local reference of the current native call.
unsafe fn wrap<'call>(raw: jobject) -> Object<'call> {
    // SAFETY: a local reference stays valid until the native returns.
    unsafe { Object::from_raw(raw) }
}

/// An index beyond `jint` is beyond every array, so the JVM rejects the saturated value too.
#[inline]
fn to_index(index: usize) -> jint {
    jint::try_from(index).unwrap_or(jint::MAX)
}

fn to_modified_utf8(text: &str) -> CString {
    CString::new(simd_cesu8::mutf8::encode(text)).expect("modified UTF-8 has no NUL byte")
}
