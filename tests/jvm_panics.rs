//! A panic in a native reaches Java as an exception. No input is known to cause one, so this starts
//! a JVM and forces it, inside the guard that every native uses.

use hadoop_lzo::jvm::{Access, ArrayRange, Env, run_native};
use jni::{InitArgsBuilder, JavaVM, jni_sig, jni_str};

#[test]
fn panic_with_arrays_pinned_releases_them_and_throws() {
    let options = InitArgsBuilder::new()
        .option("-Xcheck:jni")
        .option("-XX:+UseSerialGC");
    let jvm = JavaVM::new(options.build().unwrap()).expect("this test needs a JDK");
    jvm.attach_current_thread(|env| {
        // SAFETY: this is the current thread's environment, as a native would be given it.
        let native_env = unsafe { Env::from_raw(env.get_raw()) };
        let result: i32 = run_native(native_env, || {
            let range =
                ArrayRange::whole(native_env, "array", native_env.new_byte_array(&[0; 8])?)?;
            range.read_into(range, Access::Pin, |_, _| panic!("forced"))
        });
        assert_eq!(result, i32::MIN);

        let thrown = env.exception_occurred().expect("nothing was thrown");
        env.exception_clear();
        assert!(env.is_instance_of(&thrown, jni_str!("java/io/IOException"))?);
        let message = thrown.get_message(env)?.to_string();
        assert_eq!(message, "internal error in hadoop-lzo-rs: forced");

        // While an array is pinned, the collector cannot run and so cannot clear this reference.
        let garbage = env.new_byte_array(8)?;
        let weak = env.new_weak_ref(&garbage)?;
        env.delete_local_ref(garbage);
        env.call_static_method(
            jni_str!("java/lang/System"),
            jni_str!("gc"),
            jni_sig!("()V"),
            &[],
        )?;
        assert!(weak.is_garbage_collected(env)?);
        Ok::<_, jni::errors::Error>(())
    })
    .unwrap();
}
