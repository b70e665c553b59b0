//! Rectangles of text that can be stacked and set side by side.

use std::fmt;
use std::io::{self, Write};

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

use super::words::PAGE_WIDTH;

const GUTTER: usize = 3;

#[derive(Clone, Default)]
pub struct Block {
    /// They may hold colour codes.
    pub lines: Vec<String>,
    /// The columns that the longest line takes.
    pub width: usize,
}

impl Block {
    pub fn line(text: impl Into<String>) -> Self {
        let mut block = Self::default();
        block.push(text.into());
        block
    }

    pub fn push(&mut self, line: String) {
        self.width = self.width.max(visible_width(&line));
        self.lines.push(line);
    }

    pub fn above(mut self, other: Self) -> Self {
        self.width = self.width.max(other.width);
        self.lines.extend(other.lines);
        self
    }

    pub fn beside(mut self, gap: usize, other: &Self) -> Self {
        self.lines.resize(self.lines.len().max(other.lines.len()), String::new());
        for (line, addition) in self.lines.iter_mut().zip(&other.lines) {
            *line += &(" ".repeat(self.width + gap - visible_width(line)) + addition);
        }
        self.width += gap + other.width;
        self
    }

    /// `self -> after`.
    pub fn before_arrow(self, after: &Self) -> Self {
        let mut arrow = Self { lines: vec![String::new(); self.lines.len().saturating_sub(1) / 2], width: 0 };
        arrow.push("->".to_owned());
        self.beside(1, &arrow).beside(1, after)
    }

    pub fn widened(self, width: usize) -> Self {
        Self { width: self.width.max(width), ..self }
    }

    pub fn indented(&self, columns: usize) -> Self {
        Self::default().beside(columns, self)
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for line in &self.lines {
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

/// Fills the page with blocks from left to right. Each row of blocks comes after an empty line.
pub fn write_across(out: &mut dyn Write, blocks: impl IntoIterator<Item = Block>) -> io::Result<()> {
    let mut blocks = blocks.into_iter().peekable();
    while let Some(mut row) = blocks.next() {
        while let Some(block) = blocks.next_if(|block| row.width + GUTTER + block.width <= PAGE_WIDTH) {
            row = row.beside(GUTTER, &block);
        }
        write!(out, "\n{row}")?;
    }
    Ok(())
}

fn visible_width(line: &str) -> usize {
    strip_str(line).map(UnicodeWidthStr::width).sum()
}
