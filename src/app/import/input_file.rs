//! Reads users' files as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::language::error::{Error, Problem, SourceText, printable};
use crate::language::syntax::{MAX_FILE_BYTES, MAX_PACK_BYTES};

/// A kind of file, and the most of it that is read.
pub struct FileKind {
    name: &'static str,
    max_mebibytes: usize,
}

pub const RULES: FileKind = FileKind { name: "rule file", max_mebibytes: MAX_FILE_BYTES >> 20 };
pub const BOARD: FileKind = FileKind { name: "board file", max_mebibytes: 4 };
pub const PACK: FileKind = FileKind { name: "pack of levels", max_mebibytes: MAX_PACK_BYTES >> 20 };
pub const ANSWER: FileKind = FileKind { name: "written answer", max_mebibytes: 1 };
pub const ROSTER: FileKind = FileKind { name: "list of students", max_mebibytes: 1 };
pub const QUIZ: FileKind = FileKind { name: "quiz's settings", max_mebibytes: 1 };
pub const RESULT: FileKind = FileKind { name: "saved result", max_mebibytes: 256 };

/// The text of a file, or of standard input for `-`. It may be UTF-8, UTF-16 with a byte-order mark, or
/// in a code page such as Windows-1252.
pub fn read(path: &Path, kind: &FileKind) -> Result<SourceText, Error> {
    let from_stdin = path == Path::new("-");
    let name = if from_stdin { "standard input".to_owned() } else { printable(&path.to_string_lossy()) };
    let mut bytes = Vec::new();
    let max_bytes = kind.max_mebibytes << 20;
    let mut fill = |source: &mut dyn Read| source.take(max_bytes as u64 + 1).read_to_end(&mut bytes);
    let filled = if from_stdin {
        fill(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| fill(&mut file))
    };
    let length = filled.map_err(|fault| Problem::new(format!("cannot read {name}: {fault}")))?;
    if length > max_bytes {
        let FileKind { name: kind, max_mebibytes } = kind;
        return Err(
            Problem::new(format!("{name} is over {max_mebibytes} MiB, the limit for a {kind}")).into()
        );
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    let (text, _, is_malformed) = detector.guess(None, Utf8Detection::Allow).decode(&bytes);
    if is_malformed || text.contains('\0') {
        let problem = Problem::new(format!("{name} is not plain text"));
        return Err(problem.hint(format!("save the {} as plain text, in UTF-8", kind.name)).into());
    }
    Ok(SourceText::new(&name, &text))
}
