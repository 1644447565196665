//! Seeded data of the kinds that Hadoop jobs compress.

use std::io::Write;

use fastrand::Rng;

/// Appends one record, given its index.
type Record = fn(&mut Source, usize, &mut Vec<u8>) -> std::io::Result<()>;

const KINDS: [(&str, Record); 6] = [
    ("log", write_log_line),
    ("json", write_json_line),
    ("csv", write_csv_line),
    ("prose", write_sentence),
    ("records", write_binary_record),
    ("sort keys", write_sort_record),
];

/// `len` bytes of each kind, with its name.
pub fn generate_typical(len: usize) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    KINDS.into_iter().map(move |(name, record)| {
        let mut source = Source::new();
        let mut data = Vec::new();
        for index in 0.. {
            if data.len() >= len {
                break;
            }
            record(&mut source, index, &mut data).expect("writing to a Vec cannot fail");
        }
        data.truncate(len);
        (name, data)
    })
}

/// Bytes that do not compress.
pub fn generate_random(rng: &mut Rng, len: usize) -> Vec<u8> {
    (0..len).map(|_| rng.u8(..)).collect()
}

struct Source {
    rng: Rng,
    words: Vec<String>,
}

impl Source {
    fn new() -> Self {
        const LETTERS: &[u8] = b"eeeeetttaaaooiinnsshhrrdlcumwfgypbvk";
        let mut rng = Rng::with_seed(1);
        let mut word = |_| {
            let letters = 0..rng.u8(2..11);
            let letter = |_| char::from(LETTERS[rng.usize(..LETTERS.len())]);
            letters.map(letter).collect()
        };
        let words = (0..4096).map(&mut word).collect();
        Self { rng, words }
    }

    /// A number under `2^bits`, where small ones are as common as the common words of a language.
    fn generate_skewed(&mut self, bits: u32) -> usize {
        let limit = 1 << self.rng.u32(1..=bits);
        self.rng.usize(..limit)
    }

    fn generate_phrase(&mut self, words: usize, bits: u32) -> String {
        let word = |_| {
            let index = self.generate_skewed(bits);
            self.words[index].clone()
        };
        (0..words).map(word).collect::<Vec<_>>().join(" ")
    }
}

fn write_log_line(source: &mut Source, index: usize, output: &mut Vec<u8>) -> std::io::Result<()> {
    let (millis, event) = (
        index * 37 + source.generate_skewed(5),
        source.generate_skewed(6),
    );
    let level = ["INFO", "INFO", "DEBUG", "WARN"][event % 4];
    let class = source.words[event..][..3].join(".");
    let message = source.words[100 + event * 9..][..3 + event % 7].join(" ");
    let (block, host) = (source.rng.u32(..), source.generate_skewed(7));
    let (minute, second, milli) = (millis / 60_000 % 60, millis / 1000 % 60, millis % 1000);
    write!(
        output,
        "2024-03-01 12:{minute:02}:{second:02},{milli:03} {level} org.{class}: "
    )?;
    writeln!(output, "{message} blk_{block} from node{host}:9866")
}

fn write_json_line(source: &mut Source, index: usize, output: &mut Vec<u8>) -> std::io::Result<()> {
    let (session, user) = (source.rng.u64(..), source.generate_skewed(20));
    let (action, query) = (source.generate_phrase(1, 3), source.generate_phrase(3, 12));
    let (price, mobile) = (source.generate_skewed(14), source.rng.bool());
    write!(
        output,
        r#"{{"event_id":{index},"session":"{session:016x}","user":{{"id":{user},"#
    )?;
    write!(
        output,
        r#""mobile":{mobile}}},"action":"{action}","query":"{query}","#
    )?;
    writeln!(output, r#""price_cents":{price},"currency":"EUR"}}"#)
}

fn write_csv_line(source: &mut Source, index: usize, output: &mut Vec<u8>) -> std::io::Result<()> {
    let (order, part, count) = (
        index / 4,
        source.rng.u32(..200_000),
        source.generate_skewed(5),
    );
    let (month, day) = (source.rng.u8(1..13), source.rng.u8(1..29));
    let (mode, comment) = (source.generate_phrase(1, 2), source.generate_phrase(4, 8));
    writeln!(
        output,
        "{order},{part},{count},0.0{},2023-{month:02}-{day:02},{mode},{comment}",
        count % 9
    )
}

fn write_sentence(source: &mut Source, _: usize, output: &mut Vec<u8>) -> std::io::Result<()> {
    let words = source.rng.usize(4..20);
    writeln!(output, "{}.", source.generate_phrase(words, 12))
}

/// As in a SequenceFile: two lengths, a key and a value.
fn write_binary_record(
    source: &mut Source,
    index: usize,
    output: &mut Vec<u8>,
) -> std::io::Result<()> {
    let text = source.generate_phrase(2, 9);
    output.write_all(&(text.len() as u32 + 25).to_be_bytes())?;
    output.write_all(&8u32.to_be_bytes())?;
    output.write_all(&(index as u64 * 3).to_be_bytes())?;
    output.write_all(&(source.generate_skewed(16) as u64).to_be_bytes())?;
    output.write_all(&(source.generate_skewed(10) as f64 / 100.0).to_be_bytes())?;
    output.write_all(&[text.len() as u8])?;
    output.write_all(text.as_bytes())
}

/// As in TeraSort: a random key, a row number and runs of filler.
fn write_sort_record(
    source: &mut Source,
    index: usize,
    output: &mut Vec<u8>,
) -> std::io::Result<()> {
    output.write_all(&generate_random(&mut source.rng, 10))?;
    write!(output, "\0\x11{index:032X}")?;
    output.write_all(&[0x88, 0x99, 0xaa, 0xbb])?;
    for _ in 0..12 {
        output.write_all(&[b"0123456789ABCDEF"[source.rng.usize(..16)]; 4])?;
    }
    output.write_all(&[0xcc, 0xdd, 0xee, 0xff])
}
