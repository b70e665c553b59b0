//! Opens a file that may be a pack of levels, by making a rule file of it.
//!
//! A pack does not say what its rules are. Those in the editor are tried first, and then the bundled puzzles for which
//! packs are published.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::job::Job;
use super::saving::{MAX_LEVELS, PackedRules, with_pack};
use super::source::EDITOR_FILE;
use crate::engine::budget::Budget;
use crate::language::compile::{Level, Rulebook, Setup};
use crate::language::error::{Error, Problem, SourceText, grouped, plural};
use crate::language::{gallery, puzzlescript, syntax};

const PUZZLES_WITH_PACKS: [&str; 4] = ["sokoban", "maze", "sudoku", "rushhour"];
/// Rules fit a pack if at least half of this many of its first levels are sound.
const LEVELS_TRIED: usize = 6;
const FAULTS_NAMED: usize = 3;

#[derive(Deserialize)]
pub struct ChosenFile {
    name: String,
    text: String,
    /// The text in the editor.
    rules: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenedPack {
    /// The rules, with the pack's levels.
    text: String,
    /// The pack's first level, unless that is the file's default.
    level: Option<usize>,
    /// Says which rules were taken, and what was left out.
    note: String,
}

/// Returns `None` if the file has rules of its own.
pub fn open(job: &Job, file: ChosenFile) -> Result<Option<OpenedPack>, Error> {
    let has_rules = |it: syntax::tree::File| !it.rules.is_empty() || it.graph.is_some();
    if puzzlescript::is_game(&file.text) || syntax::parse(&file.text).is_ok_and(has_rules) {
        return Ok(None);
    }
    let opened = Budget::new(&job.options.limits, &job.options.control).enforce(|| open_pack(&file));
    opened.map_err(|_| Problem::new("the pack is too large to be read here"))?.map(Some)
}

fn open_pack(file: &ChosenFile) -> Result<OpenedPack, Error> {
    let pack = Arc::new(SourceText::new(&file.name, &file.text));
    let bundled =
        || PUZZLES_WITH_PACKS.into_iter().find_map(|name| read_if_fitting(gallery::find(name)?, &pack));
    let Some((book, levels)) = read_if_fitting(&file.rules, &pack).or_else(bundled) else {
        let problem = Problem::new("it holds neither rules, nor levels that fit the puzzle that is open");
        return Err(problem.hint("open the puzzle that its levels are for, and then the file again").into());
    };
    let packed = with_pack(&book, &levels, &[])?;
    let note = note_on(&book, &levels, &packed);
    let level = (packed.first > 1 || packed.has_start).then_some(packed.first);
    Ok(OpenedPack { text: packed.text, level, note })
}

fn read_if_fitting(rules: &str, pack: &Arc<SourceText>) -> Option<(Rulebook, Vec<Level>)> {
    let book = Rulebook::parse(&Arc::new(SourceText::new(EDITOR_FILE, rules))).ok()?;
    let levels = book.read_pack(pack, &[]).ok()?;
    let tried = &levels[..levels.len().min(LEVELS_TRIED)];
    let is_sound = |level: &&Level| {
        book.compile(&Setup { level: Some(Level::clone(level)), ..Setup::default() }).is_ok()
    };
    let sound = tried.iter().filter(is_sound).count();
    (sound > 0 && 2 * sound >= tried.len()).then_some((book, levels))
}

fn note_on(book: &Rulebook, levels: &[Level], packed: &PackedRules) -> String {
    let mut sentences =
        vec![format!("Opened {}, with the rules of {}.", plural(packed.count, "level"), book.title())];
    if levels.len() > MAX_LEVELS {
        sentences.push(format!(
            "Only the first {} of {} are read.",
            grouped(MAX_LEVELS),
            grouped(levels.len())
        ));
    }
    for (index, fault) in packed.faults.iter().take(FAULTS_NAMED) {
        let cause = fault.problems.first().and_then(|problem| problem.message.lines().next());
        let cause = cause.unwrap_or_default().trim_end_matches('.');
        sentences.push(format!("Its level {} is left out: {cause}.", index + 1));
    }
    if packed.faults.len() > FAULTS_NAMED {
        sentences.push(format!("In all, {} are left out.", plural(packed.faults.len(), "faulty level")));
    }
    let doubts = levels.iter().take(MAX_LEVELS).flat_map(Level::notes).unique().take(FAULTS_NAMED);
    sentences.into_iter().chain(doubts.cloned()).join(" ")
}
