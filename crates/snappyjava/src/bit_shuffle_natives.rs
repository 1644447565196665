//! The natives of `BitShuffleNative`. That class has no `throw_error`, so they throw directly.

use hadoop_lzo::block::BlockError;
use hadoop_lzo::jvm::snappy_java::{Input, Memory, Output};
use hadoop_lzo::jvm::sys::jint;
use hadoop_lzo::jvm::{ByteBuffer, Env, JvmError, Object, run_native};

use crate::bit_shuffle::{shuffle, unshuffle};

macro_rules! export {
    ($($name:ident($memory:ident) => $transform:expr;)+) => {$(
        #[unsafe(no_mangle)]
        extern "system" fn $name<'call>(
            env: Env<'call>,
            _: Object,
            input: $memory<'call>,
            offset: jint,
            element_size: jint,
            len: jint,
            output: $memory<'call>,
            output_offset: jint,
        ) -> jint {
            let (input, output) = ((input, offset, len), (output, output_offset));
            run_native(env, || apply_transform(env, input, output, element_size, $transform))
        }
    )+};
}

export! {
    Java_org_xerial_snappy_BitShuffleNative_shuffle(Object) => shuffle;
    Java_org_xerial_snappy_BitShuffleNative_shuffleDirectBuffer(ByteBuffer) => shuffle;
    Java_org_xerial_snappy_BitShuffleNative_unshuffle(Object) => unshuffle;
    Java_org_xerial_snappy_BitShuffleNative_unshuffleDirectBuffer(ByteBuffer) => unshuffle;
}

/// Transforms the input's whole elements, and returns their length in bytes.
fn apply_transform<'call, M: Memory<'call>>(
    env: Env<'call>,
    input: Input<M>,
    output: Output<M>,
    element_size: jint,
    transform: fn(&[u8], &mut [u8], usize),
) -> Result<jint, JvmError> {
    let Ok(width @ 1..) = usize::try_from(element_size) else {
        return Err(JvmError::IllegalArgument(format!(
            "the element size {element_size} is not positive"
        )));
    };
    M::read_into(env, input, output, |input, output| {
        let (len, capacity) = (input.len() / width * width, output.len());
        let output = (output.get_mut(..len)).ok_or(BlockError::OutputTooSmall { capacity })?;
        transform(&input[..len], output, width);
        Ok(len as jint)
    })?
}
