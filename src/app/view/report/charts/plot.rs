//! Axes, marks and strokes in SVG. Across is in per cent and down in pixels, so text keeps its size at any width.

use std::io::{self, Write};

use super::page::text;
use super::scale::{Scale, tick_label};

/// Where the horizontal axis lies, and how far the plot rises above it, in pixels.
const AXIS_Y: f64 = 210.0;
const PLOT_HEIGHT: f64 = 200.0;
const MAX_GRID_LINES: usize = 9;

/// How a series is drawn. Its shape tells it from the others without its colour.
#[derive(Clone, Copy)]
pub struct Marker {
    colour: &'static str,
    outline: &'static str,
}

/// The colours are Okabe and Ito's, but for a yellow that is too faint for a line.
pub const MARKERS: [Marker; 8] = [
    Marker { colour: "#0072b2", outline: "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z" },
    Marker { colour: "#d55e00", outline: "M-4-4h8v8h-8z" },
    Marker { colour: "#009e73", outline: "M0-5.5l5.5 9.5h-11z" },
    Marker { colour: "#444444", outline: "M0-6l5 6-5 6-5-6z" },
    Marker { colour: "#cc79a7", outline: "M0 5.5l5.5-9.5h-11z" },
    Marker { colour: "#e69f00", outline: "M-2-5.5h4v3.5h3.5v4h-3.5v3.5h-4v-3.5h-3.5v-4h3.5z" },
    Marker {
        colour: "#7b3294",
        outline: "M0-6.5l1.9 4 4.3.5-3.2 3 .8 4.3-3.8-2.1-3.8 2.1.8-4.3-3.2-3 4.3-.5z",
    },
    Marker { colour: "#56b4e9", outline: "M-4.5-5h9l-3 5 3 5h-9l3-5z" },
];

/// A share of the plot's width, and a value on its scale.
pub type Point = (f64, f64);

pub struct Plot<'a> {
    out: &'a mut dyn Write,
    scale: &'a Scale,
}

impl Marker {
    /// The mark alone, for a key.
    pub fn sample(self, is_filled: bool) -> String {
        format!(r#"<svg viewBox="-7 -7 14 14" aria-hidden="true">{}</svg>"#, self.mark(is_filled))
    }

    fn mark(self, is_filled: bool) -> String {
        let Self { colour, outline } = self;
        format!(
            r#"<path d="{outline}" fill="{}" stroke="{colour}"/>"#,
            if is_filled { colour } else { "#fff" }
        )
    }
}

impl<'a> Plot<'a> {
    /// Draws the axes. Each label stands at a share of the width.
    pub fn open(
        out: &'a mut dyn Write,
        title: &str,
        scale: &'a Scale,
        across: &str,
        labels: impl Iterator<Item = (f64, usize)>,
    ) -> io::Result<Self> {
        let plot = Self { out, scale };
        let height = AXIS_Y + 44.0;
        writeln!(
            plot.out,
            r#"<svg class="plot" height="{height}" role="img" aria-label="{title} by {across}">"#
        )?;
        for &tick in scale.ticks.iter().step_by(scale.ticks.len().div_ceil(MAX_GRID_LINES)) {
            let y = plot.y(tick);
            writeln!(plot.out, r#"<line class="grid" x2="100%" y1="{y:.1}" y2="{y:.1}"/>"#)?;
            writeln!(
                plot.out,
                r#"<text x="-6" y="{:.1}" text-anchor="end">{}</text>"#,
                y + 4.0,
                tick_label(tick)
            )?;
        }
        for (share, label) in labels {
            writeln!(
                plot.out,
                r#"<text x="{}" y="{}" text-anchor="middle">{label}</text>"#,
                x(share),
                AXIS_Y + 20.0
            )?;
        }
        writeln!(plot.out, r#"<text x="50%" y="{}" text-anchor="middle">{across}</text>"#, AXIS_Y + 38.0)?;
        Ok(plot)
    }

    pub fn join(&mut self, from: Point, to: Point, marker: Marker, is_solid: bool) -> io::Result<()> {
        let (x1, y1, x2, y2) = (x(from.0), self.y(from.1), x(to.0), self.y(to.1));
        let class = if is_solid { "stroke" } else { "stroke broken" };
        let ends = format!(r#"x1="{x1}" y1="{y1:.1}" x2="{x2}" y2="{y2:.1}""#);
        writeln!(self.out, r#"<line class="{class}" {ends} stroke="{}"/>"#, marker.colour)
    }

    pub fn mark(&mut self, at: Point, marker: Marker, is_filled: bool, tip: &str) -> io::Result<()> {
        // A path cannot be placed in per cent, but an inner `svg` can.
        let (x, y) = (x(at.0), self.y(at.1));
        writeln!(
            self.out,
            r#"<svg x="{x}" y="{y:.1}"><title>{}</title>{}</svg>"#,
            text(tip),
            marker.mark(is_filled)
        )
    }

    pub fn dot(
        &mut self,
        at: Point,
        radius: f64,
        marker: Marker,
        is_filled: bool,
        tip: &str,
    ) -> io::Result<()> {
        let (x, y, colour) = (x(at.0), self.y(at.1), marker.colour);
        let fill = if is_filled { colour } else { "#fff" };
        write!(self.out, r#"<circle cx="{x}" cy="{y:.1}" r="{radius:.1}" fill="{fill}" stroke="{colour}">"#)?;
        writeln!(self.out, "<title>{}</title></circle>", text(tip))
    }

    pub fn close(self) -> io::Result<()> {
        writeln!(self.out, "</svg>")
    }

    fn y(&self, value: f64) -> f64 {
        AXIS_Y - PLOT_HEIGHT * self.scale.position(value)
    }
}

fn x(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}
