//! Writes and reads JSON and RON.
//!
//! Both are indented only at their outer levels, so that a move or a picture takes one line. An error in reading is
//! turned into a `Problem` that points at its place in the file.

use std::io::{self, Write};
use std::sync::Arc;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::ser::{CompactFormatter, Formatter};

use crate::language::error::{Error, Problem, SourceText, printable};
use crate::language::model::Decimal;

/// The version of every format that rulesolve writes.
pub const VERSION: u64 = 1;

/// Lists and objects that are nested deeper than this stay on one line.
const INDENTED_DEPTH: usize = 2;

/// A list whose items are made one at a time, as they are written.
pub struct Lazy<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

pub fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Layout::default()))?;
    writeln!(out)
}

pub fn write_ron(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let mut out = ErrorKeeper { out, fault: None };
    let layout = PrettyConfig::new().depth_limit(INDENTED_DEPTH).indentor("  ").new_line("\n");
    let written = ron_options().to_io_writer_pretty(&mut out, value, layout);
    written.map_err(|error| out.fault.take().unwrap_or_else(|| io::Error::other(error)))?;
    writeln!(out)
}

/// One of the `count` records of a list, as `write_json` or `write_ron` wrote it, with the punctuation around it.
pub fn list_item(record: &str, position: usize, count: usize) -> String {
    let before = if position == 0 { "[\n" } else { "" };
    let after = if position + 1 == count { "\n]" } else { "," };
    format!("{before}  {}{after}\n", record.trim_end().replace('\n', "\n  "))
}

pub fn read_json<'a, T: Deserialize<'a>>(source: &'a Arc<SourceText>) -> Result<T, Error> {
    serde_json::from_str(&source.text).map_err(|error| {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
        let offset = line_start(&source.text, error.line()) + error.column().saturating_sub(1);
        unreadable(source, "JSON", message, offset)
    })
}

pub fn read_ron<'a, T: Deserialize<'a>>(source: &'a Arc<SourceText>) -> Result<T, Error> {
    ron_options().from_str(&source.text).map_err(|error| {
        let start = line_start(&source.text, error.span.start.line);
        let before = source.text[start..].chars().take(error.span.start.col.saturating_sub(1));
        unreadable(source, "RON", &error.code.to_string(), start + before.map(char::len_utf8).sum::<usize>())
    })
}

/// Refuses a file from a later rulesolve, whose fields may mean something else.
pub fn check_version(source: &SourceText, version: u64) -> Result<(), Problem> {
    if version == VERSION {
        return Ok(());
    }
    let problem = Problem::new(format!(
        "{} has version {version}, but this rulesolve reads version {VERSION}",
        source.name
    ));
    Err(if version > VERSION {
        problem.hint("a newer rulesolve wrote it; upgrade to read it")
    } else {
        problem
    })
}

fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(32)
}

fn line_start(text: &str, line: usize) -> usize {
    text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum()
}

fn unreadable(source: &Arc<SourceText>, language: &str, message: &str, offset: usize) -> Error {
    let span = source.text.floor_char_boundary(offset)..source.text.ceil_char_boundary(offset + 1);
    let problem = Problem::new(printable(&format!("cannot read this {language}: {message:.300}")));
    Error::in_source(source, vec![problem.at(span, "here")])
}

/// Keeps a write's fault, which `ron` would turn into text: a closed pipe must stay recognisable.
struct ErrorKeeper<'a> {
    out: &'a mut dyn Write,
    fault: Option<io::Error>,
}

impl Write for ErrorKeeper<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).map_err(|fault| {
            let kind = fault.kind();
            self.fault = Some(fault);
            kind.into()
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Indents the outer levels only, so that each move and each picture takes one line.
#[derive(Default)]
struct Layout {
    depth: usize,
    is_empty: bool,
}

impl Layout {
    fn open<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &str) -> io::Result<()> {
        self.depth += 1;
        self.is_empty = true;
        out.write_all(bracket.as_bytes())
    }

    fn separate<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.is_empty = false;
        if !first {
            out.write_all(b",")?;
        }
        if self.depth <= INDENTED_DEPTH {
            write!(out, "\n{}", "  ".repeat(self.depth))?;
        } else if !first {
            out.write_all(b" ")?;
        }
        Ok(())
    }

    fn close<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &str) -> io::Result<()> {
        self.depth -= 1;
        if !self.is_empty && self.depth < INDENTED_DEPTH {
            write!(out, "\n{}", "  ".repeat(self.depth))?;
        }
        self.is_empty = false;
        out.write_all(bracket.as_bytes())
    }
}

impl Formatter for Layout {
    /// The usual form of 0.000001 is `1e-6`, but a cost keeps the digits that its author wrote.
    fn write_f64<W: Write + ?Sized>(&mut self, out: &mut W, number: f64) -> io::Result<()> {
        match Decimal::read(&number.to_string()) {
            Ok(decimal) if decimal.places() > 0 => write!(out, "{decimal}"),
            _ => CompactFormatter.write_f64(out, number),
        }
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.separate(out, first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, "]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.separate(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, "}")
    }
}
