//! Writes a search's steps as text while it runs: the node taken, what became of each successor, and the frontier.

use std::io::{self, Write};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::app::import::walker::Walker;
use crate::app::record::result::shown_bound;
use crate::app::view::report::board::Artist;
use crate::app::view::report::words::PAGE_WIDTH;
use crate::engine::search::{Fate, Pruner};
use crate::engine::solver::{Event, FRONTIER_SHOWN, Node, Step, Strategy};
use crate::language::checkpoint;
use crate::language::error::{grouped, plural, printable};
use crate::language::model::{Decimal, Model, State};

/// The frontier names longer states by their numbers alone.
const SHORT_STATE: usize = 24;

pub struct Trace<'a> {
    artist: Artist<'a>,
    strategy: Option<Strategy>,
    steps: usize,
    expanded: u64,
}

impl<'a> Trace<'a> {
    pub fn new(artist: Artist<'a>) -> Self {
        Self { artist, strategy: None, steps: 0, expanded: 0 }
    }

    pub fn write(&mut self, out: &mut dyn Write, event: &Event) -> io::Result<()> {
        match event {
            Event::Begin { strategy, bound, .. } => {
                self.strategy = Some(*strategy);
                let bound = match bound {
                    Some(bound) => format!(", bound {}", shown_bound(self.artist.model, *strategy, *bound)),
                    None if self.steps > 0 => ", from the start again".to_owned(),
                    None => String::new(),
                };
                writeln!(
                    out,
                    "{}\n",
                    self.artist.heading(&format!("Searching by {}{bound}", strategy.name()))
                )
            }
            Event::Step(step) => self.write_step(out, step),
        }
    }

    /// Says why the trace is empty or short, if it is.
    pub fn write_end(&self, out: &mut dyn Write, is_cut: bool) -> io::Result<()> {
        if is_cut {
            writeln!(out, "The trace is cut after {}; the search went on.\n", plural(self.steps, "step"))
        } else if self.strategy.is_none() {
            writeln!(
                out,
                "There are no steps to trace, since no search was made. --strategy bfs makes one.\n"
            )
        } else {
            Ok(())
        }
    }

    fn write_step(&mut self, out: &mut dyn Write, step: &Step) -> io::Result<()> {
        let (model, taken) = (self.artist.model, &step.taken);
        self.steps += 1;
        let heading = self.artist.heading(&format!("Step {}:", self.steps));
        let side = if step.backward { "  (from the goal)" } else { "" };
        writeln!(
            out,
            "{heading} take #{} {}  {}{side}",
            taken.id,
            one_line(model, &taken.state),
            scores(model, self.strategy, taken)
        )?;
        if model.board.height > 1 {
            write!(out, "{}", self.artist.clipping(true).state(&taken.state, None).indented(3))?;
        }
        if step.is_goal {
            return writeln!(out, "  It is a goal.\n");
        }
        if step.stats.expanded == self.expanded {
            writeln!(out, "  not expanded: at the depth bound")?;
        } else {
            self.expanded = step.stats.expanded;
            self.write_successors(out, step)?;
        }
        if step.generates_goal() { writeln!(out) } else { self.write_frontier(out, step) }
    }

    fn write_successors(&self, out: &mut dyn Write, step: &Step) -> io::Result<()> {
        let model = self.artist.model;
        let rows = step.successors.iter().map(|next| {
            let id = format!("#{}", next.node.id);
            let state = one_line(model, &next.node.state);
            [
                printable(&model.tell_move(next.by, step.before(next))),
                id,
                state,
                scores(model, self.strategy, &next.node),
            ]
        });
        let rows = rows.collect_vec();
        let widths = [0, 1, 2, 3].map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
        for (row, next) in rows.iter().zip(&step.successors) {
            checkpoint::spend(widths.iter().sum());
            let [by, id, state, scores] =
                [0, 1, 2, 3].map(|i| row[i].clone() + &" ".repeat(widths[i] - row[i].width()));
            writeln!(out, "  {by} -> {id} {state}  {scores}  {}", fate_words(next.fate))?;
        }
        if rows.is_empty() { writeln!(out, "  no move: a dead end") } else { Ok(()) }
    }

    fn write_frontier(&self, out: &mut dyn Write, step: &Step) -> io::Result<()> {
        let unlisted = frontier_size(step).saturating_sub(step.frontier.len());
        let entries = step.frontier.iter().map(|node| self.entry(node));
        let mut entries =
            entries.chain((unlisted > 0).then(|| format!("and {} more", grouped(unlisted)))).peekable();
        let mut line =
            String::from(if entries.peek().is_some() { "  frontier:" } else { "  frontier: empty" });
        while let Some(entry) = entries.next() {
            if line.width() + entry.width() + 2 > PAGE_WIDTH {
                writeln!(out, "{line}")?;
                line = " ".repeat("  frontier:".len());
            }
            line += &format!(" {entry}{}", if entries.peek().is_some() { "," } else { "" });
        }
        writeln!(out, "{line}\n")
    }

    /// A waiting state, with the number that decides its place in the frontier.
    fn entry(&self, node: &Node) -> String {
        let state =
            Some(one_line(self.artist.model, &node.state)).filter(|state| state.width() <= SHORT_STATE);
        let priority = self.strategy.and_then(|strategy| priority(self.artist.model, strategy, node));
        let priority = priority.map(|(name, value)| format!("{name}={value}"));
        [Some(format!("#{}", node.id)), state, priority].into_iter().flatten().join(" ")
    }
}

/// The number that decides a node's place in the frontier, with its name.
pub fn priority(model: &Model, strategy: Strategy, node: &Node) -> Option<(&'static str, Decimal)> {
    let (name, value) = match strategy {
        Strategy::Ucs | Strategy::Bidirectional => ("g", node.g),
        Strategy::Greedy | Strategy::Beam | Strategy::Hill | Strategy::Anneal => ("h", node.h?),
        _ => ("f", node.f?),
    };
    Some((name, model.decimal(value)))
}

/// `g=140 h=253 f=393`, or just `g=2` without a heuristic. A strategy that goes by `h` alone has no `f`.
pub fn scores(model: &Model, strategy: Option<Strategy>, node: &Node) -> String {
    let estimates = match strategy.and_then(|strategy| priority(model, strategy, node)) {
        Some(("h", h)) => Some(format!(" h={h}")),
        _ => node.h.zip(node.f).map(|(h, f)| format!(" h={} f={}", model.decimal(h), model.decimal(f))),
    };
    format!("g={}{}", model.decimal(node.g), estimates.unwrap_or_default())
}

pub fn fate_words(fate: Fate) -> &'static str {
    match fate {
        Fate::Kept => "new",
        Fate::Improved => "improved: a better way, while it waits",
        Fate::Reopened => "reopened: a better way, after it was closed",
        Fate::StaysClosed => "dropped: closed, though this way is better",
        Fate::NotChosen => "not chosen",
        Fate::Goal => "a goal",
        Fate::Seen => "dropped: seen",
        Fate::OnPath => "dropped: on the path",
        Fate::OverBound => "dropped: over the bound",
        Fate::Pruned(Pruner::Pagoda) => "pruned: pagoda function",
        Fate::Pruned(Pruner::Symmetry) => "pruned: symmetry",
        Fate::Pruned(Pruner::Moves) => "pruned: redundant moves",
        Fate::Pruned(Pruner::Heuristic) => "pruned: the heuristic finds no way to a goal",
    }
}

/// A state in as little room as it can be read in: `724/5_6/831`.
pub fn one_line(model: &Model, state: &State) -> String {
    one_line_by(model, walker_of(model).as_ref(), state)
}

/// As [`one_line`], for many states. It looks through the moves for a walker only once.
pub fn state_namer(model: &Model) -> impl Fn(&State) -> String {
    let walker = walker_of(model);
    move |state| one_line_by(model, walker.as_ref(), state)
}

fn walker_of(model: &Model) -> Option<Walker<'_>> {
    if model.game().is_some() { None } else { Walker::of(model) }
}

fn one_line_by(model: &Model, walker: Option<&Walker>, state: &State) -> String {
    checkpoint::spend(state.values.len());
    if model.game().is_some() {
        return model.picture(state);
    }
    if let Some(name) = walker.and_then(|walker| walker.name(state)) {
        return name;
    }
    let spell = |cell| match model.unspelled_marks(state, cell).next() {
        Some(_) => model.marked_cell(state, cell),
        None => model.spelling(state, cell).into(),
    };
    let name = |cell: &Option<usize>| cell.map_or("-".into(), spell);
    let is_spaced = (0..model.cell_count()).any(|cell| name(&Some(cell)).chars().count() != 1);
    let board =
        model.board.rows().map(|row| row.iter().map(name).join(if is_spaced { " " } else { "" })).join("/");
    let counters = model.counter_values(state).map(|(name, value)| format!("{name}={value}"));
    printable(&std::iter::once(board).filter(|board| !board.is_empty()).chain(counters).join(" "))
}

/// The number of nodes on the frontier. A queue's own count includes entries that a better path has replaced, so the
/// list is counted instead if it is whole.
pub fn frontier_size(step: &Step) -> usize {
    if step.frontier.len() < FRONTIER_SHOWN { step.frontier.len() } else { step.frontier_size }
}
