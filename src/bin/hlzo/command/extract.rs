//! Decompresses each member of a file to its stored name.

use std::slice;

use anyhow::{Context, Result};

use super::compressed_input::CompressedInput;
use super::invocation::Invocation;
use super::output_names::{derive_uncompressed_destination, get_stored_destination};
use crate::io::input::Source;
use crate::stream::decode::Extent;

pub fn extract_members(invocation: Invocation, source: &Source) -> Result<()> {
    let Invocation { args, console } = invocation;
    let sources = slice::from_ref(source);
    let mut input = CompressedInput::open(invocation, source)?;
    let mut is_complete = true;
    for member_number in 1_u64.. {
        let header = input.read_header()?;
        let destination = match header
            .as_ref()
            .and_then(|header| get_stored_destination(args, source, header))
        {
            None if member_number == 1 => {
                derive_uncompressed_destination(args, source, args.accepts_any_suffix())
            }
            destination => destination.with_context(|| {
                format!(
                    "{}: member {member_number} has no stored name; use -n, -c or -o",
                    source.name
                )
            }),
        };
        let attributes = invocation.get_attributes(sources, header.as_ref());
        let output = destination
            .and_then(|destination| invocation.create_output(&destination, sources, attributes));
        let summary = match output {
            Ok(mut output) => {
                let summary = input.decode(invocation, Extent::Member, &mut output)?;
                console.print_verbose(format_args!(
                    "{} -> {}: {} bytes",
                    source.name, output.name, summary.uncompressed_len
                ));
                output.commit(args.deletes_input())?;
                summary
            }
            // The member is skipped, and the others are still extracted.
            Err(error) => {
                console.report_error(Err(error));
                is_complete = false;
                input.decode(invocation, Extent::Member, &mut |_, _: &[u8]| Ok(()))?
            }
        };
        is_complete &= summary.is_complete();
        if !summary.has_next_member {
            break;
        }
    }
    if is_complete {
        invocation.delete_inputs(sources);
    }
    Ok(())
}
