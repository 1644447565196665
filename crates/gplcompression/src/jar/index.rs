//! The natives of `IndexNatives2`.

use hadoop_lzo::format::Cursor;
use hadoop_lzo::format::scan::index::{self, Coverage, Index, IndexError};
use hadoop_lzo::format::scan::{BlockScanner, ScanError};
use hadoop_lzo::jvm::sys::{jboolean, jint, jlong};
use hadoop_lzo::jvm::{Array, ArrayRange, Class, Env, JvmError, Object, jni_mangle, run_native};

use super::source::{JavaSource, convert_scan_error, read_position, serialize_position};

/// Calls `callback` with an index and its file.
fn with_index<T>(
    env: Env,
    file: Object,
    index: Object,
    index_len: jlong,
    callback: impl FnOnce(&mut Index, &mut BlockScanner) -> Result<T, IndexError>,
) -> Result<T, JvmError> {
    let mut file = JavaSource::new(env, "file", file)?;
    let mut index = JavaSource::new(env, "index", index)?;
    let result = Index::new(&mut index, index_len as u64)
        .map_err(IndexError::from)
        .and_then(|mut index| callback(&mut index, &mut BlockScanner::new(&mut file)));
    result.map_err(|error| match error {
        IndexError::Scan(error) => convert_scan_error(error),
        IndexError::Invalid(kind) => JvmError::Custom {
            class_name: c"com/hadoop/compression/internal/index/InvalidIndexException",
            message: kind.to_string(),
        },
    })
}

#[jni_mangle("com.hadoop.compression.internal.index.IndexNatives2")]
pub fn check_index(
    env: Env,
    _: Class,
    file: Object,
    file_len: jlong,
    index: Object,
    index_len: jlong,
    checks_all_entries: jboolean,
) -> jint {
    run_native(env, || {
        let coverage =
            with_index(
                env,
                file,
                index,
                index_len,
                |index, scanner| match checks_all_entries {
                    true => index.check(scanner, file_len as u64),
                    false => index.check_ends(scanner, file_len as u64),
                },
            )?;
        Ok(match coverage {
            Coverage::WholeFile => 0,
            Coverage::FirstMember => 1,
            Coverage::Partial => 2,
        })
    })
}

#[jni_mangle("com.hadoop.compression.internal.index.IndexNatives2")]
pub fn align_offsets(
    env: Env,
    _: Class,
    file: Object,
    file_len: jlong,
    index: Object,
    index_len: jlong,
    offsets: Array<jlong>,
) -> jint {
    run_native(env, || {
        let offsets_array = ArrayRange::whole(env, "offsets", offsets)?;
        let mut fields = vec![0; offsets_array.len()];
        offsets_array.copy_to(&mut fields)?;
        let mut offsets: Vec<_> = fields.into_iter().map(jlong::cast_unsigned).collect();
        let aligned_count = with_index(env, file, index, index_len, |index, scanner| {
            index.align_offsets(scanner, file_len as u64, &mut offsets)
        })?;
        let fields: Vec<_> = offsets.into_iter().map(u64::cast_signed).collect();
        offsets_array.copy_from(&fields)?;
        Ok(aligned_count as jint)
    })
}

#[jni_mangle("com.hadoop.compression.internal.index.IndexNatives2")]
pub fn find_listed_blocks(
    env: Env,
    _: Class,
    file: Object,
    index: Object,
    index_len: jlong,
    offsets: Array<jlong>,
    positions: Array<jlong>,
) {
    run_native(env, || {
        let offsets_array = ArrayRange::whole(env, "offsets", offsets)?;
        let mut offsets = vec![0; offsets_array.len()];
        offsets_array.copy_to(&mut offsets)?;
        let blocks: Vec<_> = with_index(env, file, index, index_len, |index, scanner| {
            (offsets.iter())
                .map(|&offset| {
                    index
                        .find_block_at_or_after(scanner, offset as u64)
                        .map(serialize_position)
                })
                .collect()
        })?;
        ArrayRange::whole(env, "positions", positions)?.copy_from(blocks.as_flattened())
    });
}

#[jni_mangle("com.hadoop.compression.internal.index.IndexNatives2")]
pub fn scan_block_offsets(
    env: Env,
    _: Class,
    file: Object,
    position: Array<jlong>,
    offsets: Array<jlong>,
    stops_at_truncation: jboolean,
) -> jint {
    run_native(env, || {
        let position = ArrayRange::whole(env, "position", position)?;
        let offsets_array = ArrayRange::whole(env, "offsets", offsets)?;
        let mut cursor = read_position(position)?.unwrap_or(Cursor::LZOP_START);
        let mut file = JavaSource::new(env, "file", file)?;
        let mut scanner = BlockScanner::new(&mut file);
        let offsets =
            std::iter::from_fn(|| index::find_next_offset(&mut scanner, &mut cursor).transpose())
                .take(offsets_array.len())
                .take_while(|result| {
                    !matches!(result, Err(ScanError::Format(error))
                        if stops_at_truncation && error.kind.is_truncation())
                })
                .map(|offset| offset.map(|offset| offset as jlong))
                .collect::<Result<Vec<_>, _>>()
                .map_err(convert_scan_error)?;
        offsets_array.copy_from(&offsets)?;
        position.copy_from(&serialize_position(Some(cursor)))?;
        Ok(offsets.len() as jint)
    })
}
