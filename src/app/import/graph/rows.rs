//! A list of edges: `from to cost` on each line, as CSV with any usual separator, or with spaces between.
//!
//! A header with known words may put the columns in any order and add others. Lines above the edges are skipped as a
//! title or a header only if they cannot be edges of this graph, and a remark then names them.

use itertools::Itertools;

use super::header::Header;
use super::{Edge, GraphFile, NO_COSTS, amount};
use crate::app::import::delimited::{cells, numbered_lines};
use crate::language::error::Problem;

const SEPARATORS: [u8; 5] = *b"\t;,| ";

/// What may stand between two nodes, and whether it says that the edge goes both ways.
const LINKS: [(&str, Option<bool>); 6] = [
    ("<->", Some(true)),
    ("->", Some(false)),
    ("\u{2194}", Some(true)),
    ("\u{2192}", Some(false)),
    ("--", None),
    ("-", None),
];

struct Row {
    line: usize,
    /// Without the empty ones at the end.
    cells: Vec<String>,
    /// What an arrow between the nodes says.
    is_two_way: Option<bool>,
}

pub fn read(text: &str, is_one_way: bool) -> Result<GraphFile, Problem> {
    let is_blank = |line: &str| {
        line.starts_with("//")
            || line.starts_with('#')
            || line.chars().all(|c| c.is_whitespace() || ",;|-:\"".contains(c))
    };
    let lines = numbered_lines(text).map(|(line, number)| (line.trim_matches(' '), number));
    // Some programs write their header as a comment.
    let is_header =
        |line: &str| SEPARATORS.iter().any(|&separator| Header::read(&cells(line, separator)).is_some());
    let lines = lines.filter(|(line, _)| !is_blank(line) || is_header(line)).collect_vec();
    // The separator is the first that makes the most lines into edges, and of those the most with a cost.
    let tables = SEPARATORS.map(|separator| (separator, split(&lines, separator)));
    let fit = |(_, rows): &&(u8, Vec<Row>)| {
        let costed = rows
            .iter()
            .filter(|row| row.cells.len() > 2 && row.cells.iter().any(|cell| amount(cell).is_ok()));
        (rows.iter().filter(|row| row.cells.len() >= 2).count() * 2 >= rows.len(), costed.count())
    };
    let (separator, rows) = tables.iter().rev().max_by_key(fit).expect("there are separators");

    let found = rows.iter().enumerate().find_map(|(index, row)| Some((index, Header::read(&row.cells)?)));
    let (titles, rows, width) = match &found {
        Some((index, _)) => (&rows[..*index], &rows[index + 1..], rows[*index].cells.len()),
        None => {
            let (titles, rows) = rows.split_at(preamble_length(rows));
            (titles, rows, 3)
        }
    };
    let is_edge = |row: &Row| is_costed_edge(row) || row.cells.len() == 2;
    if let Some(edge) = titles.iter().find(|row| is_edge(row) && shares_a_node(row, rows)) {
        return Err(Problem::new(format!("line {} is an edge, but stands above the header", edge.line)));
    }
    let header = found.map(|(_, header)| header);
    let table = rows.iter().map(|row| &row.cells[..]).collect_vec();
    let (from, to, cost, direction) = match &header {
        Some(header) => (header.from, header.to, header.cost(&table)?, header.direction(&table)),
        None => (0, 1, table.iter().any(|cells| cells.len() > 2).then_some(2), None),
    };
    // A spreadsheet that separates by semicolons mostly writes 1200 as `1.200`, unless another cost shows a decimal point.
    let costs = table.iter().filter_map(|cells| cells.get(cost?));
    let points_may_group =
        *separator == b';' && costs.filter(|cost| cost.contains('.')).all(|cost| is_grouped(cost));

    let mut graph = GraphFile::default();
    for row in rows {
        let refuse = |reason: &str| {
            Problem::new(format!("line {} has {reason}", row.line)).hint(
                "write `from to cost` on each line, and put a name with spaces or commas in double quotes",
            )
        };
        let cell = |column: usize| row.cells.get(column).filter(|cell| !cell.is_empty());
        if row.cells.len() > width {
            return Err(refuse(&format!("{} fields, and not {width}", row.cells.len())));
        }
        let (from, to) = cell(from).zip(cell(to)).ok_or_else(|| refuse("fewer than two nodes"))?;
        let cost = match cost.map(cell) {
            None => "1".to_owned(),
            Some(None) => return Err(refuse("no cost, as other lines have")),
            Some(Some(cost)) if points_may_group && is_grouped(cost) => {
                let problem =
                    refuse(&format!("the cost `{cost}`, in which the point may mark thousands or decimals"));
                return Err(problem.hint("write thousands without a mark, or add a 0 to the decimals"));
            }
            Some(Some(cost)) => amount(cost).map_err(|fault| refuse(&format!("the cost {fault}")))?,
        };
        let is_two_way = match header.as_ref().zip(direction) {
            Some((header, column)) => {
                let said = cell(column).map_or("", String::as_str);
                header.is_two_way(column, said).ok_or_else(|| {
                    refuse(&format!("the direction `{said}`"))
                        .hint("write `one-way` or `two-way` in that column")
                })?
            }
            None => row.is_two_way.unwrap_or(!is_one_way),
        };
        graph.add_edge(Edge { from: from.clone(), to: to.clone(), cost, is_two_way });
    }

    let ways = if is_one_way { "one way, from its first node to its second" } else { "both ways" };
    graph.remarks.push(match rows.iter().filter(|row| row.is_two_way.is_some()).count() {
        _ if direction.is_some() => "Each edge goes one way or both ways, as its row said.".to_owned(),
        0 => format!("Each edge goes {ways}."),
        arrows if arrows < rows.len() => format!("Each edge that had no arrow goes {ways}."),
        _ => "Each edge goes one way or both ways, as its arrow said.".to_owned(),
    });
    for row in titles {
        graph.remarks.push(format!("Line {} was taken for a heading: {}", row.line, row.cells.join(" ")));
    }
    match (&header, rows) {
        (Some(header), _) => graph.remarks.extend(header.remarks(cost, direction)),
        (None, [first, others @ ..])
            if cost.is_none() && !others.is_empty() && !shares_a_node(first, others) =>
        {
            graph
                .remarks
                .push(format!("Line {} was taken for an edge, though it may be a heading.", first.line));
        }
        _ => {}
    }
    if cost.is_none() {
        graph.remarks.push(NO_COSTS.to_owned());
    }
    Ok(graph)
}

/// Whether a number looks like `1.200`.
fn is_grouped(number: &str) -> bool {
    number
        .split_once('.')
        .is_some_and(|(whole, rest)| (1..=3).contains(&whole.len()) && whole != "0" && rest.len() == 3)
}

fn split(lines: &[(&str, usize)], separator: u8) -> Vec<Row> {
    let mut rows = lines
        .iter()
        .map(|&(text, line)| Row { line, cells: cells(text, separator), is_two_way: None })
        .collect_vec();
    // A sheet may begin with empty columns, and a Markdown table does.
    let indent = rows.iter().map(|row| row.cells.iter().take_while(|cell| cell.is_empty()).count()).min();
    // Where no line has two nodes and a cost, `S-A 1` is an edge, and no node is called `S-A`.
    let is_joined = !rows.iter().any(is_costed_edge);
    for row in &mut rows {
        row.cells.drain(..indent.unwrap_or(0));
        for (link, is_two_way) in LINKS {
            if row.cells.len() > 2 && row.cells[1] == link {
                row.cells.remove(1);
            } else if let [first, rest @ ..] = &row.cells[..]
                && (is_two_way.is_some() || (is_joined && matches!(rest, [cost] if amount(cost).is_ok())))
                && let Some((from, to)) = first.split(link).map(|node| node.trim().to_owned()).collect_tuple()
            {
                row.cells.splice(..1, [from, to]);
            } else {
                continue;
            }
            row.is_two_way = is_two_way;
            break;
        }
    }
    rows
}

fn is_costed_edge(row: &Row) -> bool {
    matches!(&row.cells[..], [_, _, cost] if amount(cost).is_ok())
}

fn shares_a_node(row: &Row, others: &[Row]) -> bool {
    others
        .iter()
        .flat_map(|other| other.cells.iter().take(2))
        .any(|node| row.cells.iter().take(2).contains(node))
}

/// How many rows stand above the edges as a title, or as a header in words that are not known.
fn preamble_length(rows: &[Row]) -> usize {
    const MAX_LINES: usize = 5;
    let has_costs = rows.iter().any(is_costed_edge);
    let is_heading = |(index, row): &(usize, &Row)| {
        let is_edge = if has_costs { is_costed_edge(row) } else { row.cells.len() == 2 };
        !is_edge && !shares_a_node(row, &rows[index + 1..])
    };
    rows.iter().enumerate().take(MAX_LINES.min(rows.len().saturating_sub(1))).take_while(is_heading).count()
}
