//! The natives of `SplitNatives2`.

use hadoop_lzo::format::Container;
use hadoop_lzo::format::scan::search::{self, SearchResult};
use hadoop_lzo::format::scan::{self, BlockScanner};
use hadoop_lzo::jvm::sys::{jboolean, jint, jlong};
use hadoop_lzo::jvm::{Array, ArrayRange, Class, Env, Object, jni_mangle, run_native};

use super::convert::{to_java_len, to_start_cursor};
use super::source::{JavaSource, convert_scan_error, read_position, serialize_position};

#[jni_mangle("com.hadoop.compression.internal.split.SplitNatives2")]
pub fn detect_splittable_format(env: Env, _: Class, file: Object) -> jint {
    run_native(env, || {
        let mut file = JavaSource::new(env, "file", file)?;
        let start = scan::detect_splittable_format(&mut BlockScanner::new(&mut file))
            .map_err(|error| convert_scan_error(error.into()))?;
        Ok(match start.map(|start| start.container()) {
            None => 0,
            Some(Container::Lzop) => 1,
            Some(_) => 2,
        })
    })
}

#[jni_mangle("com.hadoop.compression.internal.split.SplitNatives2")]
pub fn compute_lookback_length(
    env: Env,
    _: Class,
    file: Object,
    container: jint,
    strategy: jint,
) -> jint {
    run_native(env, || {
        let start = to_start_cursor(container, strategy)?;
        let mut file = JavaSource::new(env, "file", file)?;
        let len = search::compute_lookback_len(&mut BlockScanner::new(&mut file), start);
        to_java_len(len.map_err(convert_scan_error)?)
    })
}

#[jni_mangle("com.hadoop.compression.internal.split.SplitNatives2")]
pub fn find_block(
    env: Env,
    _: Class,
    file: Object,
    container: jint,
    strategy: jint,
    offset: jlong,
    searches_near_offset: jboolean,
    position: Array<jlong>,
) -> jboolean {
    run_native(env, || {
        let (start, offset) = (to_start_cursor(container, strategy)?, offset.max(0) as u64);
        let mut file = JavaSource::new(env, "file", file)?;
        let scanner = &mut BlockScanner::new(&mut file);
        let result = match searches_near_offset {
            true => search::search_near_offset(scanner, start, offset),
            false => search::scan_from_start(scanner, start, offset).map(SearchResult::Found),
        };
        let SearchResult::Found(block) = result.map_err(convert_scan_error)? else {
            return Ok(false);
        };
        ArrayRange::whole(env, "position", position)?.copy_from(&serialize_position(block))?;
        Ok(true)
    })
}

#[jni_mangle("com.hadoop.compression.internal.split.SplitNatives2")]
pub fn verify_split_boundary(
    env: Env,
    _: Class,
    file: Object,
    actual: Array<jlong>,
    next_split_start: Array<jlong>,
) -> jboolean {
    run_native(env, || {
        let actual = read_position(ArrayRange::whole(env, "actual", actual)?)?;
        let next_split_start =
            read_position(ArrayRange::whole(env, "nextSplitStart", next_split_start)?)?;
        let mut file = JavaSource::new(env, "file", file)?;
        search::verify_split_boundary(&mut BlockScanner::new(&mut file), actual, next_split_start)
            .map_err(convert_scan_error)
    })
}
