//! Bytes of a text as the protocol counts them: in lines that end at LF, CRLF or CR, and in UTF-16 units.

use lsp_types::{Position, Range};

use crate::app::assist::offset_of_units;
use crate::language::model::Span;

pub struct Lines {
    pub text: String,
    /// The first byte of each line.
    starts: Vec<usize>,
}

impl Lines {
    pub fn new(text: String) -> Self {
        let breaks = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        let starts = [0].into_iter().chain(breaks.map(|(at, _)| at + 1)).collect();
        Self { text, starts }
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return self.text.len() };
        start + offset_of_units(&self.text[self.rest_of_line(start)], position.character as usize)
    }

    pub fn span(&self, range: Range) -> Span {
        let start = self.offset(range.start);
        start..self.offset(range.end).max(start)
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let units = self.text[self.starts[line]..offset].trim_end_matches('\r').encode_utf16().count();
        Position::new(line as u32, units as u32)
    }

    pub fn range(&self, span: &Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    /// From a byte to the end of its line.
    pub fn rest_of_line(&self, start: usize) -> Span {
        start..self.text[start..].find(['\n', '\r']).map_or(self.text.len(), |length| start + length)
    }
}
