//! Decompresses, tests and salvages files.

use anyhow::Result;
use hadoop_lzo::format::lzop::Header;

use super::compressed_input::{CompressedInput, MULTIPART_WARNING};
use super::extract::extract_members;
use super::invocation::Invocation;
use super::output_names::derive_uncompressed_destination;
use crate::io::input::Source;
use crate::io::output::Destination;
use crate::stream::decode::{DecodeSummary, Extent, Sink};

pub fn test_file(invocation: Invocation, source: Source) -> Result<()> {
    let mut input = CompressedInput::open(invocation, &source)?;
    let header = input.read_header()?;
    let summary = decode_all_members(invocation, &mut input, header, &mut |_, _: &[u8]| Ok(()))?;
    if summary.is_complete() {
        invocation
            .console
            .print_info(format_args!("testing {} OK", source.name));
    }
    Ok(())
}

pub fn decompress_all(invocation: Invocation) -> Result<()> {
    let Invocation { args, console } = invocation;
    invocation.convert_files(|sources, shared_destination| match shared_destination {
        // As with `cat`, an error in one file does not stop the others.
        Some(destination @ Destination::Stdout) => {
            for source in sources.chunks(1) {
                console.report_error(decompress_sources(invocation, source, &destination));
            }
            Ok(())
        }
        Some(destination) => decompress_sources(invocation, sources, &destination),
        None if args.restores_names()
            && (sources[0].path.is_some() || args.output_directory.is_some()) =>
        {
            extract_members(invocation, &sources[0])
        }
        None => {
            let destination =
                derive_uncompressed_destination(args, &sources[0], args.accepts_any_suffix())?;
            decompress_sources(invocation, sources, &destination)
        }
    })
}

fn decompress_sources(
    invocation: Invocation,
    sources: &[Source],
    destination: &Destination,
) -> Result<()> {
    let open_input = |source| -> Result<_> {
        let mut input = CompressedInput::open(invocation, source)?;
        Ok((input.read_header()?, input))
    };
    let first = open_input(&sources[0])?;
    let is_one_file = matches!(sources, [source] if source.regular_path().is_some());
    let attributes = invocation.get_attributes(sources, first.0.as_ref().filter(|_| is_one_file));
    let mut output = invocation.create_output(destination, sources, attributes)?;

    let mut is_complete = true;
    for opened in [Ok(first)]
        .into_iter()
        .chain(sources[1..].iter().map(open_input))
    {
        let (header, mut input) = opened?;
        let summary = decode_all_members(invocation, &mut input, header, &mut output)?;
        is_complete &= summary.is_complete();
        invocation.console.print_verbose(format_args!(
            "{}: {} bytes -> {}: {} bytes",
            input.input_buffer.source().name,
            input.input_buffer.offset(),
            output.name,
            summary.uncompressed_len
        ));
    }
    output.commit(invocation.args.deletes_input())?;
    if is_complete {
        invocation.delete_inputs(sources);
    }
    Ok(())
}

/// Decodes the input after `first_header` as one stream. lzop warns if that joins several members.
fn decode_all_members(
    invocation: Invocation,
    input: &mut CompressedInput,
    first_header: Option<Header>,
    sink: &mut impl Sink,
) -> Result<DecodeSummary> {
    let Invocation { args, console } = invocation;
    if !args.acts_as_lzop() || args.salvage || args.test && args.restores_names() {
        return input.decode(invocation, Extent::Stream, sink);
    }
    let first = input.decode(invocation, Extent::Member, sink)?;
    if first.has_next_member || first_header.is_some_and(|header| header.is_multipart()) {
        console.report_warning(&input.input_buffer.source().name, MULTIPART_WARNING);
    }
    if !first.has_next_member {
        return Ok(first);
    }
    let mut summary = input.decode(invocation, Extent::Stream, sink)?;
    summary.uncompressed_len += first.uncompressed_len;
    summary.missing_end_marker = first.missing_end_marker.or(summary.missing_end_marker);
    Ok(summary)
}
