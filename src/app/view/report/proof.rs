//! A proof, told in words and drawn on the board.

use std::io::{self, Write};

use super::board::Artist;
use super::words::write_paragraph;
use crate::engine::proof::Proof;

pub fn write(out: &mut dyn Write, artist: &Artist, proof: &Proof) -> io::Result<()> {
    for passage in proof.describe(artist.model) {
        writeln!(out)?;
        write_paragraph(out, 0, &passage.text)?;
        if let Some(labels) = &passage.cells {
            write!(out, "\n{}", artist.labels(labels).indented(1))?;
        }
    }
    Ok(())
}
