//! `include/hlzo.h` is what cbindgen makes of the C API.

use std::{env, fs};

#[test]
fn the_header_is_current() {
    let mut generated = Vec::new();
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml").unwrap())
        .with_src("src/c_api.rs")
        .generate()
        .unwrap()
        .write(&mut generated);
    let path = "../../include/hlzo.h";
    if env::var_os("HLZO_UPDATE_HEADER").is_some() {
        fs::write(path, &generated).unwrap();
    }
    assert!(
        fs::read(path).unwrap() == generated,
        "include/hlzo.h is stale; run this test with HLZO_UPDATE_HEADER=1"
    );
}
