//! Gives the library the name that libhadoop opens.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libsnappy.so.1");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
