//! One section of a comparison's page. Sections are listed before they are written, since the page opens with links to them.

use std::io::{self, Write};

use crate::app::view::report::means::{COST, DEPTH, EXPANDED, LENGTH, Measure, TIME, VISITED};

/// A section of charts has one for each of these.
pub const MEASURES: [Measure; 6] = [COST, VISITED, TIME, LENGTH, EXPANDED, DEPTH];

type Writer<'a> = dyn Fn(&mut dyn Write) -> io::Result<()> + 'a;

pub struct Section<'a> {
    pub heading: String,
    pub write: Box<Writer<'a>>,
}

impl<'a> Section<'a> {
    pub fn new(heading: impl Into<String>, write: impl Fn(&mut dyn Write) -> io::Result<()> + 'a) -> Self {
        Self { heading: heading.into(), write: Box::new(write) }
    }
}
