//! Compresses files.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::{Result, ensure};
use hadoop_lzo::format::lzop::Header;

use super::index_writer::IndexWriter;
use super::invocation::Invocation;
use super::output_names::derive_destination;
use crate::io::attributes::Attributes;
use crate::io::console::format_ratio;
use crate::io::file_name::{append_suffix, strip_suffix};
use crate::io::input::{Input, Source};
use crate::io::output::Destination;
use crate::io::stored_name::StoredName;
use crate::stream::encode::StreamEncoder;
use crate::stream::format::{Format, TAR_SUFFIX};

/// An lzop header stores the length of the name in one byte.
const MAX_NAME_LEN: usize = u8::MAX as usize;

pub fn compress_all(invocation: Invocation) -> Result<()> {
    let Invocation { args, console } = invocation;
    let by_output = || Format::from_path(args.output.as_ref()?);
    let by_suffix = || Format::from_path(&append_suffix(Path::new("file"), args.suffix.as_ref()?));
    let format = args
        .format
        .or_else(by_output)
        .or_else(by_suffix)
        .unwrap_or(Format::Lzo);
    ensure!(
        args.index.is_none() || format == Format::Lzo,
        "only .lzo files have an index"
    );
    let has_one_output = args.files.len() == 1 || args.stdout || args.output.is_some();
    ensure!(
        has_one_output || !matches!(args.index, Some(Some(_))),
        "--index=FILE cannot be used with several outputs"
    );
    let encoder = StreamEncoder::new(format, args.level.0, args.buffer_size, args.no_checksum)?;
    let suffix = args.suffix.as_deref().unwrap_or(format.suffix());

    let tar_suffix = (format == Format::Lzo).then_some(TAR_SUFFIX);

    invocation.convert_files(|sources, shared_destination| {
        let source = &sources[0];
        let destination = match (shared_destination, source.path) {
            (Some(destination), _) => destination,
            (None, None) => {
                ensure!(
                    args.output_directory.is_none(),
                    "{}: -p needs an output name; use -o",
                    source.name
                );
                Destination::Stdout
            }
            (None, Some(path)) => {
                let mut reserved_suffixes = [suffix, format.suffix(), ".lzo.index"]
                    .into_iter()
                    .chain(tar_suffix);
                if !args.accepts_any_suffix()
                    && let Some(suffix) =
                        reserved_suffixes.find(|suffix| strip_suffix(path, suffix).is_some())
                {
                    console.report_warning(
                        &source.name,
                        format_args!("already has the suffix {suffix}; skipped"),
                    );
                    return Ok(());
                }
                derive_destination(args, append_suffix(path, suffix))
            }
        };
        compress_sources(invocation, format, &encoder, sources, &destination)
    })
}

fn compress_sources(
    invocation: Invocation,
    format: Format,
    encoder: &StreamEncoder,
    sources: &[Source],
    destination: &Destination,
) -> Result<()> {
    let Invocation { args, console } = invocation;
    let attributes = invocation.get_attributes(sources, None);
    let mut output = invocation.create_output(destination, sources, attributes)?;
    ensure!(
        args.is_forced() || !output.is_terminal(),
        "compressed data is not written to a terminal without -f; see --help"
    );
    let mut index = match format {
        Format::Lzo => {
            IndexWriter::create_if_needed(destination, &output, sources, attributes, args)?
        }
        _ => None,
    };

    // By default several inputs become one member, since hadoop-lzo reads only the first.
    let is_archive =
        sources.len() > 1 && format == Format::Lzo && (args.stored_path || args.acts_as_lzop());
    let sources_per_member = if is_archive { 1 } else { sources.len() };
    let (mut uncompressed_len, mut compressed_len) = (0, 0);
    for (member_index, member_sources) in sources.chunks(sources_per_member).enumerate() {
        let mut header = Some(encode_header(
            encoder,
            member_sources,
            args.stored_path,
            is_archive,
        )?);
        let mut remaining_sources = member_sources.iter();
        let mut input: Option<Input> = None;
        let read = |buffer: &mut [u8]| loop {
            if let Some(len @ 1..) = input.as_mut().map(|input| input.read(buffer)).transpose()? {
                uncompressed_len += len as u64;
                return Ok(len);
            }
            match remaining_sources.next() {
                Some(source) => input = Some(source.open(console)?),
                None => return Ok(0),
            }
        };
        let write = |frames: &[u8]| {
            let header = header.take().unwrap_or_default();
            let frames_offset = compressed_len + header.len() as u64;
            compressed_len = frames_offset + frames.len() as u64;
            // An index lists only the first member.
            if let Some(index) = index.as_mut().filter(|_| member_index == 0) {
                index.add_frames(encoder.writer(), frames, frames_offset)?;
            }
            // A header alone reads as an empty file, so it is written together with the first block.
            match header.is_empty() {
                true => output.write(frames),
                false => output.write(&[&header, frames].concat()),
            }
        };
        encoder.encode(invocation.get_thread_count(member_sources), read, write)?;
    }

    let output_name = output.name.clone();
    let commit_output = || output.commit(args.deletes_input());
    match index {
        Some(index) => index.commit_after(commit_output)?,
        None => commit_output()?,
    }
    let ratio = format_ratio(compressed_len, uncompressed_len);
    console.print_verbose(format_args!(
        "{}: {uncompressed_len} bytes -> {output_name}: {compressed_len} bytes ({ratio})",
        sources[0].name
    ));
    invocation.delete_inputs(sources);
    Ok(())
}

/// The header of the member that contains `sources`.
fn encode_header(
    encoder: &StreamEncoder,
    sources: &[Source],
    stores_path: bool,
    is_archive: bool,
) -> Result<Vec<u8>> {
    let stored_name = sources[0]
        .regular_path()
        .and_then(|path| StoredName::parse(path.as_os_str().as_bytes(), stores_path));
    let name = stored_name
        .as_ref()
        .map_or(&[][..], |name| name.as_path().as_os_str().as_bytes());
    ensure!(
        !stores_path || name.len() <= MAX_NAME_LEN,
        "{}: -P cannot store a path of {} bytes; the limit is {MAX_NAME_LEN}",
        sources[0].name,
        name.len()
    );
    let Attributes { mode, mtime, .. } = Attributes::from_sources(sources).unwrap_or_default();
    Ok(encoder.encode_header(|mut header: Header| {
        (header.name, header.mode, header.mtime) = (name.to_vec(), mode, mtime);
        if name.contains(&b'/') {
            header = header.with_path_flag();
        }
        if is_archive {
            header = header.with_multipart_flag();
        }
        header
    }))
}
