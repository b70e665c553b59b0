//! Bar charts in SVG.

use std::io::{self, Write};

use html_escape::encode_text;

use super::scale::Scale;
use crate::error::grouped;
use crate::report::comparison::rounded;

pub const WIDTH: f64 = 560.0;
/// Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
pub const COLOURS: [&str; 8] =
    ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#444444", "#f0e442"];

/// Upright bars in groups. Each group has a label, and a value or none for each series.
pub fn write_columns(
    out: &mut dyn Write,
    title: &str,
    series: &[&str],
    groups: &[(String, Vec<Option<f64>>)],
) -> io::Result<()> {
    const LEFT: f64 = 78.0;
    const FOOT: f64 = 230.0;
    const RISE: f64 = 220.0;
    let scale = Scale::new(groups.iter().flat_map(|(_, values)| values.iter().flatten().copied()));
    open(out, title, &scale, FOOT + 44.0)?;
    for &tick in &scale.ticks {
        let y = FOOT - RISE * scale.position(tick);
        writeln!(out, r#"<line x1="{LEFT}" x2="{WIDTH}" y1="{y:.1}" y2="{y:.1}"/>"#)?;
        write_text(out, (LEFT - 6.0, y + 4.0), "end", &tick_label(tick))?;
    }
    let slot = (WIDTH - LEFT) / groups.len() as f64;
    let bar = (slot * 0.82 / series.len() as f64).min(36.0);
    for (index, (label, values)) in groups.iter().enumerate() {
        let middle = LEFT + slot * (index as f64 + 0.5);
        write_text(out, (middle, FOOT + 18.0), "middle", label)?;
        for (position, value) in values.iter().enumerate() {
            let Some(value) = *value else { continue };
            let x = middle + bar * (position as f64 - series.len() as f64 / 2.0);
            let height = RISE * scale.position(value);
            let tip = format!("{}, depth {label}: {}", series[position], rounded(value));
            write_bar(out, (x, FOOT - height), (bar * 0.92, height), position, &tip)?;
        }
    }
    write_text(out, ((LEFT + WIDTH) / 2.0, FOOT + 38.0), "middle", "solution depth")?;
    writeln!(out, "</svg>\n<ul>")?;
    for (name, colour) in series.iter().zip(COLOURS.iter().cycle()) {
        writeln!(out, r#"<li><i style="background: {colour}"></i>{}</li>"#, encode_text(name))?;
    }
    writeln!(out, "</ul></figure>")
}

/// A labelled bar on each row, with its value at its end.
pub fn write_rows(out: &mut dyn Write, title: &str, bars: &[(&str, Option<f64>)]) -> io::Result<()> {
    const LEFT: f64 = 160.0;
    const REACH: f64 = WIDTH - LEFT - 90.0;
    const ROW: f64 = 22.0;
    let scale = Scale::new(bars.iter().filter_map(|(_, value)| *value));
    open(out, title, &scale, ROW * bars.len() as f64)?;
    for (index, &(name, value)) in bars.iter().enumerate() {
        let y = ROW * index as f64;
        let length = value.map_or(0.0, |value| REACH * scale.position(value));
        let figure = value.map_or("no solution".to_owned(), rounded);
        write_text(out, (LEFT - 8.0, y + 15.0), "end", &format!("{name:.22}"))?;
        write_bar(out, (LEFT, y + 3.0), (length, ROW - 6.0), 0, &format!("{name}: {figure}"))?;
        write_text(out, (LEFT + length + 6.0, y + 15.0), "start", &figure)?;
    }
    writeln!(out, "</svg></figure>")
}

fn open(out: &mut dyn Write, title: &str, scale: &Scale, height: f64) -> io::Result<()> {
    let remark = if scale.is_logarithmic { "mean, log scale" } else { "mean" };
    writeln!(out, "<figure><figcaption>{title} <small>{remark}</small></figcaption>")?;
    writeln!(out, r#"<svg viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{title}">"#)
}

fn write_bar(
    out: &mut dyn Write,
    (x, y): (f64, f64),
    (width, height): (f64, f64),
    series: usize,
    tip: &str,
) -> io::Result<()> {
    let colour = COLOURS[series % COLOURS.len()];
    let tip = encode_text(tip);
    write!(out, r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{colour}">"#)?;
    writeln!(out, "<title>{tip}</title></rect>")
}

pub fn write_text(out: &mut dyn Write, (x, y): (f64, f64), anchor: &str, text: &str) -> io::Result<()> {
    writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, encode_text(text))
}

pub fn tick_label(tick: f64) -> String {
    match tick {
        1e8.. => format!("{} M", grouped((tick / 1e6).round())),
        1e3.. => grouped(tick.round()),
        // Rounding hides the error of multiplying by a step such as 0.1.
        _ => ((tick * 1e6).round() / 1e6).to_string(),
    }
}
