//! A search as the table that a student writes by hand: a row for each state that is taken.

use std::io::{self, Write};
use std::rc::Rc;

use foldhash::HashSet;
use indexmap::IndexSet;
use itertools::Itertools;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::recording::Recording;
use super::trace::{frontier_size, priority, state_namer};
use crate::app::record::result::shown_bound;
use crate::engine::search::Fate;
use crate::engine::solver::{Event, FRONTIER_SHOWN, Node, Step, Strategy};
use crate::language::error::{grouped, plural};
use crate::language::model::{Cost, Decimal, Model, State};

pub const HEADING: [&str; 7] = ["step", "taken", "g", "h", "f", "frontier", "closed"];

/// A list that is wider goes on in the next line.
const LIST_WIDTH: usize = 40;

pub struct Row<'a> {
    strategy: Strategy,
    /// Set in the first row of a round: its bound, if it has one.
    round: Option<Option<Cost>>,
    step: &'a Step,
    /// The latest of the closed states, and how many there are.
    closed: Vec<Rc<State>>,
    closed_size: usize,
}

/// Follows a search's events, and keeps the closed set that they imply.
#[derive(Default)]
pub struct RowMaker {
    strategy: Strategy,
    keeps_closed_set: bool,
    round: Option<Option<Cost>>,
    closed: IndexSet<Rc<State>>,
}

impl RowMaker {
    /// The row of an event, if it is a step.
    pub fn row<'a>(&mut self, event: &'a Event) -> Option<Row<'a>> {
        let step = match event {
            &Event::Begin { strategy, bound, keeps_closed_set, .. } => {
                *self = Self { strategy, keeps_closed_set, round: Some(bound), closed: IndexSet::new() };
                return None;
            }
            Event::Step(step) => step,
        };
        if self.keeps_closed_set && !step.is_goal {
            self.closed.insert(Rc::new(step.taken.state.clone()));
        }
        for reopened in step.successors.iter().filter(|next| next.fate == Fate::Reopened) {
            self.closed.shift_remove(&reopened.node.state);
        }
        let closed_size = self.closed.len();
        let closed = self.closed[closed_size.saturating_sub(FRONTIER_SHOWN)..].iter().cloned().collect();
        Some(Row { strategy: self.strategy, round: self.round.take(), step, closed, closed_size })
    }
}

pub fn rows(recording: &Recording) -> impl Iterator<Item = Row<'_>> {
    let mut maker = RowMaker::default();
    recording.events.iter().filter_map(move |event| maker.row(event))
}

impl Row<'_> {
    pub fn taken(&self) -> &State {
        &self.step.taken.state
    }

    fn round(&self, model: &Model) -> Option<Option<Decimal>> {
        self.round.map(|bound| bound.map(|bound| shown_bound(model, self.strategy, bound)))
    }

    /// What the strategy ranks by.
    fn f(&self, model: &Model, node: &Node) -> Option<Decimal> {
        priority(model, self.strategy, node).map(|(_, value)| value)
    }

    /// A stack may still hold states that were taken since, and those will only be passed over.
    fn frontier(&self) -> impl Iterator<Item = &Node> {
        let mut closed: HashSet<&State> = HashSet::default();
        if self.strategy == Strategy::Dfs {
            closed.extend(self.closed.iter().map(Rc::as_ref));
        }
        self.step.frontier.iter().filter(move |node| !closed.contains(&node.state))
    }

    /// In the order of [`HEADING`], less the step's number. Each is a list of words that a line may break between.
    pub fn cells(&self, model: &Model) -> [Vec<String>; 6] {
        self.cells_within(model, &state_namer(model), usize::MAX)
    }

    /// As [`Self::cells`], but each list names only as many states as fit in about so many characters.
    pub fn cells_within(
        &self,
        model: &Model,
        name: &dyn Fn(&State) -> String,
        room: usize,
    ) -> [Vec<String>; 6] {
        let Step { taken, successors, is_goal, .. } = self.step;
        let number = |value: Option<Decimal>| Vec::from_iter(value.map(|value| value.to_string()));
        let own_name = name(&taken.state);
        let most = (room / own_name.len().max(1)).max(1);
        let entry = |node: &Node| {
            name(&node.state) + &self.f(model, node).map(|f| format!("({f})")).unwrap_or_default()
        };
        let unlisted = frontier_size(self.step).saturating_sub(self.step.frontier.len())
            + self.frontier().skip(most).count();
        let frontier = if *is_goal {
            vec!["It is a goal.".to_owned()]
        } else if let Some(goal) = successors.iter().find(|next| next.fate == Fate::Goal) {
            vec![format!("It generates the goal {}.", name(&goal.node.state))]
        } else {
            let mut entries = self.frontier().take(most).map(entry).collect_vec();
            if unlisted > 0 {
                entries.push(format!("{} more", grouped(unlisted)));
            }
            with_commas(entries)
        };
        let mut closed = Vec::new();
        let latest = &self.closed[self.closed.len().saturating_sub(most)..];
        if self.closed_size > latest.len() {
            closed.push(format!("{} earlier", grouped(self.closed_size - latest.len())));
        }
        closed.extend(latest.iter().map(|state| name(state)));
        [
            vec![own_name],
            number(Some(model.decimal(taken.g))),
            number(taken.h.map(|h| model.decimal(h))),
            number(self.f(model, taken)),
            frontier,
            with_commas(closed),
        ]
    }
}

fn with_commas(mut items: Vec<String>) -> Vec<String> {
    for item in items.iter_mut().rev().skip(1) {
        item.push(',');
    }
    items
}

#[derive(Serialize)]
pub struct Record {
    taken: String,
    g: Decimal,
    h: Option<Decimal>,
    f: Option<Decimal>,
    goal: bool,
    frontier: Vec<String>,
    /// The `f` of each.
    priorities: Vec<Option<Decimal>>,
    frontier_size: usize,
    closed: Vec<String>,
    closed_size: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<Decimal>,
}

pub fn records<'a>(model: &'a Model, recording: &'a Recording) -> impl Iterator<Item = Record> + 'a {
    rows(recording).map(|row| Record {
        taken: model.describe_state(row.taken()),
        g: model.decimal(row.step.taken.g),
        h: row.step.taken.h.map(|h| model.decimal(h)),
        f: row.f(model, &row.step.taken),
        goal: row.step.is_goal,
        frontier: row.frontier().map(|node| model.describe_state(&node.state)).collect(),
        priorities: row.frontier().map(|node| row.f(model, node)).collect(),
        frontier_size: frontier_size(row.step) - (row.step.frontier.len() - row.frontier().count()),
        closed: row.closed.iter().map(|state| model.describe_state(state)).collect(),
        closed_size: row.closed_size,
        bound: row.round(model).flatten(),
    })
}

/// Columns that the strategy has no use for are left out.
pub fn write(out: &mut dyn Write, model: &Model, recording: &Recording) -> io::Result<()> {
    let rows = rows(recording).collect_vec();
    if rows.is_empty() {
        return writeln!(out, "There is no table, since no search was made. --strategy bfs makes one.\n");
    }
    let lines_of = |(number, row): (usize, &Row)| {
        std::iter::once(vec![number.to_string()]).chain(row.cells(model).map(wrapped)).collect_vec()
    };
    let heading = HEADING.map(|name| vec![name.to_owned()]).to_vec();
    let table = std::iter::once(heading).chain((1..).zip(&rows).map(lines_of)).collect_vec();
    let width = |rows: &[Vec<Vec<String>>], column: usize| {
        rows.iter().flat_map(|row| &row[column]).map(|line| line.width()).max()
    };
    let columns = (0..HEADING.len())
        .filter_map(|column| Some((column, width(&table[1..], column)?.max(HEADING[column].len()))));
    let columns = columns.collect_vec();
    for (position, cells) in table.iter().enumerate() {
        match position.checked_sub(1).and_then(|row| rows[row].round(model)) {
            Some(Some(bound)) => writeln!(out, "Bound {bound}:")?,
            Some(None) if position > 1 => writeln!(out, "From the start again:")?,
            _ => {}
        }
        for line in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let padded = |&(column, width): &(usize, usize)| {
                let text = cells[column].get(line).map_or("", String::as_str);
                let padding = " ".repeat(width - text.width());
                if matches!(HEADING[column], "step" | "g" | "h" | "f") {
                    padding + text
                } else {
                    text.to_owned() + &padding
                }
            };
            writeln!(out, "{}", columns.iter().map(padded).join("  ").trim_end())?;
        }
    }
    if recording.is_cut {
        writeln!(
            out,
            "The table is cut after {} (--trace-steps); the search went on.",
            plural(rows.len(), "step")
        )?;
    }
    writeln!(out)
}

/// Joins words into lines of at most `LIST_WIDTH` columns.
fn wrapped(words: Vec<String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= LIST_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word),
        }
    }
    lines
}
