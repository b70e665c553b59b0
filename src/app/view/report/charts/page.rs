//! What the pages of charts share: the head, captions and tables.

use std::io::{self, Write};

use html_escape::encode_text;
use itertools::Itertools;

use crate::app::view::report::means::Caveat;
use crate::app::view::report::table::{MARKS, Table};
use crate::language::error::printable;

const STYLE: &str = include_str!("page.css");

/// A user's text, as HTML.
pub fn text(words: &str) -> String {
    encode_text(&printable(words)).into_owned()
}

/// A run's name as HTML, which a narrow column breaks between its parts.
pub fn run_name(name: &str) -> String {
    text(name).replace(':', ":<wbr>").replace(',', ",<wbr>")
}

pub fn write_head(out: &mut dyn Write, title: &str) -> io::Result<()> {
    let title = text(title);
    writeln!(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
    writeln!(out, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
    writeln!(out, "<title>{title}</title>\n<style>\n{STYLE}</style>\n<h1>{title}</h1>")
}

pub fn open_figure(out: &mut dyn Write, title: &str, remark: &str) -> io::Result<()> {
    writeln!(out, "<figure><figcaption>{title} <small>{remark}</small></figcaption>")
}

/// Each chart explains its own marks, because it may be shown without the rest of the page.
pub fn write_footnotes(out: &mut dyn Write, caveats: &[Caveat]) -> io::Result<()> {
    for caveat in caveats {
        writeln!(out, "<p class=\"note\">{}</p>", caveat.footnote())?;
    }
    Ok(())
}

pub fn write_table<const COLUMNS: usize>(out: &mut dyn Write, table: &Table<COLUMNS>) -> io::Result<()> {
    write_rows(out, table.rows(), |column| table.is_numeric(column))
}

/// The first row is the heading. A table that is wider than the page scrolls by itself.
pub fn write_rows(
    out: &mut dyn Write,
    rows: &[impl AsRef<[String]>],
    is_numeric: impl Fn(usize) -> bool,
) -> io::Result<()> {
    writeln!(out, "<div class=\"scrolls\" tabindex=\"0\"><table>")?;
    for (index, row) in rows.iter().enumerate() {
        let tag = if index == 0 { "th" } else { "td" };
        let mut cells = row.as_ref().iter().enumerate().map(|(column, cell)| match column {
            _ if is_numeric(column) => {
                format!("<{tag} class=\"number\">{}</{tag}>", with_hanging_marks(cell))
            }
            0 => format!("<{tag}>{}</{tag}>", run_name(cell)),
            _ => format!("<{tag}>{}</{tag}>", text(cell)),
        });
        writeln!(out, "<tr>{}</tr>", cells.join(""))?;
    }
    writeln!(out, "</table></div>")
}

fn with_hanging_marks(cell: &str) -> String {
    let cell = cell.trim_end();
    match cell.split_at(cell.trim_end_matches(MARKS).len()) {
        (figure, "") => text(figure),
        (figure, marks) => format!("{}<span class=\"marks\">{marks}</span>", text(figure)),
    }
}
