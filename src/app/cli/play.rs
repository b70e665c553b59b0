//! `rulesolve play`: a game in the terminal. It keeps every position so that moves can be undone, and asks the solver
//! for hints.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use itertools::Itertools;

use super::exit::Exit;
use super::puzzle_args::PuzzleArgs;
use super::search_args::ResourceArgs;
use super::terminal;
use crate::app::puzzle::Puzzle;
use crate::app::record::move_name::{MoveName, has_words_in_order};
use crate::app::view::report::block::{Block, write_across};
use crate::app::view::report::board::Artist;
use crate::app::view::report::opening;
use crate::app::view::watch::advice::{Advice, advise};
use crate::engine::solver::Options;
use crate::language::error::{Error, Problem, grouped, plural, printable};
use crate::language::model::{Cost, Model, MoveId, State};

const HELP: &str = "Type a move's number, or enough of its words. Or type undo, restart, hint, help or quit.";
const COMMANDS: [&str; 5] = ["undo", "restart", "hint", "quit", "help"];

/// With more legal moves than this, the list leaves out the boards that they lead to.
const MAX_PREVIEWED: usize = 8;
const MAX_PASSED: usize = 8;
const MAX_LISTED: usize = 100;
const MAX_LINE_BYTES: u64 = 4096;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: ResourceArgs,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    if args.puzzle.puzzle == "-" {
        let problem =
            Problem::new("play reads its moves from standard input, so the rules cannot come from there");
        return Err(problem.hint("save the rules in a .pz file").into());
    }
    let puzzle = match args.puzzle.load_within(&args.limits.limits())? {
        Ok(puzzle) => puzzle,
        Err(stop) => return stop.report(terminal::Format::Text, &()),
    };
    puzzle.model.require_ground_moves()?;
    let artist = Artist::new(&puzzle.model, terminal::colour());
    terminal::print(|out| opening::write(out, &puzzle, &artist).and_then(|()| writeln!(out, "\n{HELP}")))?;
    let mut game = Game { puzzle: &puzzle, artist, turns: Vec::new() };
    game.enter(puzzle.model.start.clone(), 0, None)?;
    while !game.turn().is_won
        && let Some(line) = read_line()?
    {
        match command(&puzzle.model, &line) {
            Some("quit") => break,
            Some("undo") if game.turns.len() == 1 => say("There is no move to undo.")?,
            Some("undo") => game.go_back_to(game.turns.len() - 1)?,
            Some("restart") => game.go_back_to(1)?,
            Some("hint") => game.hint()?,
            Some(_) => say(HELP)?,
            None if line.is_empty() => {}
            None => game.choose(&line)?,
        }
    }
    Ok(Exit::Done)
}

/// The next line, or `None` at the end. Piped lines are echoed, so that the output reads as a game.
fn read_line() -> Result<Option<String>, Error> {
    terminal::print(|out| write!(out, "> "))?;
    let unreadable = |fault: io::Error| Problem::new(format!("cannot read standard input: {fault}"));
    let mut bytes = Vec::new();
    io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 == MAX_LINE_BYTES {
        return Err(Problem::new(format!("a line of {MAX_LINE_BYTES} bytes or more is no move")).into());
    }
    let line = encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0.trim().to_owned();
    if bytes.is_empty() || !io::stdin().is_terminal() {
        say(&line)?;
    }
    Ok(if bytes.is_empty() { None } else { Some(line) })
}

fn say(line: &str) -> Result<(), Error> {
    terminal::print(|out| writeln!(out, "{}", printable(line)))
}

/// A command, or its initial unless a rule or a node has that name: `r` must not restart a game that has a rule `R`.
fn command(model: &Model, line: &str) -> Option<&'static str> {
    let nodes = model.graph.iter().flat_map(|graph| &graph.nodes);
    let is_rule =
        model.rules.iter().map(|rule| &rule.name).chain(nodes).any(|it| it.eq_ignore_ascii_case(line));
    let is_meant =
        |word: &&str| word.eq_ignore_ascii_case(line) || (!is_rule && word[..1].eq_ignore_ascii_case(line));
    if line == "?" {
        return Some("help");
    }
    COMMANDS.into_iter().find(is_meant)
}

struct Game<'a> {
    puzzle: &'a Puzzle,
    artist: Artist<'a>,
    /// The start, and the position after each move.
    turns: Vec<Turn>,
}

struct Turn {
    state: State,
    cost: Cost,
    is_won: bool,
    legal: Vec<MoveId>,
    advice: Advice,
}

impl Game<'_> {
    fn turn(&self) -> &Turn {
        &self.turns[self.turns.len() - 1]
    }

    fn enter(&mut self, state: State, cost: Cost, known: Option<Advice>) -> Result<(), Error> {
        let model = &self.puzzle.model;
        let blame = |fault| self.puzzle.blame(&fault);
        let is_won = model.is_goal(&state).map_err(blame)?;
        let legal = model.legal_moves(&state).take(if is_won { 0 } else { usize::MAX }).map_ok(|(id, ..)| id);
        let legal = legal.try_collect().map_err(blame)?;
        let advice = known.map_or_else(|| advise(self.puzzle, &state, false, &Options::default()), Ok)?;
        self.turns.push(Turn { state, cost, is_won, legal, advice });
        terminal::print(|out| self.write_turn(out))
    }

    fn go_back_to(&mut self, turns: usize) -> Result<(), Error> {
        self.turns.truncate(turns);
        terminal::print(|out| self.write_turn(out))
    }

    fn choose(&mut self, line: &str) -> Result<(), Error> {
        let (model, turn) = (&self.puzzle.model, self.turn());
        let id = match meant(model, turn, line)[..] {
            [id] => id,
            [] => return say(&format!("`{line:.60}` is no legal move. {HELP}")),
            ref several => {
                say(&format!("`{line:.60}` fits {} moves:", grouped(several.len())))?;
                return terminal::print(|out| self.write_moves(out, |id| several.contains(&id)));
            }
        };
        let made = model.apply(&turn.state, id).map_err(|fault| self.puzzle.blame(&fault))?;
        let Some((state, cost)) = made else { return Ok(()) };
        let passed = model.between(&turn.state, id).map_err(|fault| self.puzzle.blame(&fault))?;
        terminal::print(|out| self.write_follow_ups(out, &passed))?;
        // Keeping to a plan stops hints from going round in circles when they are not the shortest.
        let known = match &turn.advice {
            Advice::Winnable { plan, optimal, forced: None } if plan.first() == Some(&id) => {
                Some(Advice::Winnable { plan: plan[1..].to_vec(), optimal: *optimal, forced: None })
            }
            Advice::Lost => Some(Advice::Lost),
            _ => None,
        };
        self.enter(state, turn.cost.saturating_add(cost), known)
    }

    fn hint(&mut self) -> Result<(), Error> {
        let Some(turn) = self.turns.last_mut() else { return Ok(()) };
        if matches!(turn.advice, Advice::Unknown) {
            turn.advice = advise(self.puzzle, &turn.state, true, &Options::default())?;
        }
        say(&match &turn.advice {
            Advice::Winnable { plan, optimal, forced } => {
                let next = forced.unwrap_or(plan[0]);
                let number = turn.legal.iter().take_while(|&&id| id != next).count() + 1;
                let name = self.puzzle.model.tell_move(next, &turn.state);
                let why = if forced.is_some() { ", which is forced" } else { "" };
                let way = if *optimal { "The best" } else { "One" };
                format!("Try {number}, {name}{why}. {way} way takes {}.", plural(plan.len(), "move"))
            }
            Advice::Lost => "No move leads to a goal from here.".to_owned(),
            Advice::Unknown => "No way to win was found in time, though there may be one.".to_owned(),
        })
    }

    /// The boards that a move from this turn passes through.
    fn write_follow_ups(&self, out: &mut dyn Write, passed: &[State]) -> io::Result<()> {
        let states = std::iter::once(&self.turn().state).chain(passed).dedup();
        let changes = states.tuple_windows().collect_vec();
        if changes.is_empty() {
            return Ok(());
        }
        let first = if changes.len() > MAX_PASSED {
            format!(", the first {MAX_PASSED} of {} boards", grouped(changes.len()))
        } else {
            String::new()
        };
        write!(out, "\nOn the way{first}:")?;
        let boards = changes
            .into_iter()
            .take(MAX_PASSED)
            .map(|(before, state)| self.artist.state(state, Some(before)).indented(1));
        write_across(out, boards)
    }

    fn write_turn(&self, out: &mut dyn Write) -> io::Result<()> {
        let (turn, moves) = (self.turn(), self.turns.len() - 1);
        let before = moves.checked_sub(1).map(|last| &self.turns[last].state);
        let cost = self.artist.model.decimal(turn.cost);
        let cost = if cost.to_whole() == Some(moves) {
            String::new()
        } else {
            format!(" at a cost of {}", cost.grouped())
        };
        let score = plural(moves, "move") + &cost;
        let heading = if moves == 0 { "At the start".to_owned() } else { format!("After {score}") };
        write!(
            out,
            "\n{}\n{}",
            self.artist.heading(&heading),
            self.artist.with_clues().state(&turn.state, before).indented(1)
        )?;
        if turn.is_won {
            return writeln!(out, "\n{}", self.artist.heading(&format!("Solved in {score}.")));
        }
        self.write_moves(out, |_| true)?;
        match (&turn.advice, moves) {
            (Advice::Lost, 0) => writeln!(out, "\nThis cannot be won."),
            (Advice::Lost, _) => writeln!(out, "\nThis can no longer be won. Type undo or restart."),
            _ => Ok(()),
        }
    }

    /// Lists some of the legal moves, each under its number among them all.
    fn write_moves(&self, out: &mut dyn Write, is_listed: impl Fn(MoveId) -> bool) -> io::Result<()> {
        let (model, turn) = (&self.puzzle.model, self.turn());
        let listed = turn.legal.iter().zip(1..).filter(|&(&id, _)| is_listed(id)).collect_vec();
        let name = |&(&id, number): &(&MoveId, usize)| {
            format!("{number:>3}  {}", printable(&model.tell_move(id, &turn.state)))
        };
        if listed.is_empty() {
            return writeln!(out, "\nNo move is left.");
        }
        if listed.len() <= MAX_PREVIEWED && model.board.height <= MAX_PREVIEWED {
            let previews = listed.iter().filter_map(|entry| {
                let (next, _) = model.apply(&turn.state, *entry.0).ok()??;
                Some(Block::line(name(entry)).above(self.artist.state(&next, Some(&turn.state)).indented(4)))
            });
            return write_across(out, previews);
        }
        let shown = &listed[..listed.len().min(MAX_LISTED)];
        let columns = shown.chunks(shown.len().div_ceil(3));
        write_across(
            out,
            columns
                .map(|column| column.iter().map(name).map(Block::line).fold(Block::default(), Block::above)),
        )?;
        match listed.len() - shown.len() {
            0 => Ok(()),
            more => writeln!(
                out,
                "     and {} more; name one by its words or its place, such as 2,3",
                grouped(more)
            ),
        }
    }
}

/// The legal moves that a line could mean: the one with that number, or those with its words in order.
fn meant(model: &Model, Turn { state, legal, .. }: &Turn, line: &str) -> Vec<MoveId> {
    if let Ok(number) = line.parse::<usize>() {
        return number.checked_sub(1).and_then(|index| legal.get(index)).copied().into_iter().collect();
    }
    let name = MoveName::Words(line.to_owned());
    let readings: [&dyn Fn(MoveId) -> bool; 5] = [
        &|id| model.tell_move(id, state) == line,
        &|id| model.describe_move(id) == line,
        &|id| model.destination(id) == Some(line),
        &|id| name.fits(model, id),
        &|id| has_words_in_order(&model.tell_move(id, state), line),
    ];
    let fitting = readings.map(|fits| legal.iter().copied().filter(|&id| fits(id)).collect_vec());
    fitting.into_iter().find(|moves| !moves.is_empty()).unwrap_or_default()
}
