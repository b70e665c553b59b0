//! A rule file as a page sends it, and the compiler's problems as a page shows them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::levels::file_name;
use super::{Engine, Opening};
use crate::app::puzzle::Puzzle;
use crate::language::compile::{Level, Rulebook, Setup};
use crate::language::error::{Error, Problem, SourceText};

/// What the editor's text is called, and so the title of a file that gives none.
const NAME: &str = "Untitled";

/// A browser draws no more cells than this at a usable speed.
const MOST_CELLS: usize = 20_000;
const MOST_PROBLEMS: usize = 50;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub text: String,
    pub setup: PageSetup,
}

/// A [`Setup`] whose numbers are strings, as the page's inputs hold them. Drafts and links store it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PageSetup {
    params: BTreeMap<String, String>,
    start: Option<String>,
    goal: Option<String>,
    /// From 1. It is left out for the default, so that one puzzle has one set-up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<usize>,
    /// The name of the pack whose levels stand in for the file's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pack: Option<String>,
}

impl PageSetup {
    /// The same params, on a level of the rule file as it is written.
    pub fn on_own_level(self, number: usize) -> Self {
        Self { params: self.params, level: Some(number), ..Self::default() }
    }

    pub fn has_board_of_file(&self) -> bool {
        self.start.is_none() && self.goal.is_none() && self.pack.is_none()
    }
}

impl From<&Opening> for PageSetup {
    fn from(opening: &Opening) -> Self {
        let (setup, pack) = (&opening.setup, opening.pack());
        let params = setup.params.iter().map(|(name, value)| (name.clone(), value.to_string())).collect();
        let first_is_default = || {
            pack.is_some() || Rulebook::parse(&opening.rules).is_ok_and(|book| book.default_level().is_some())
        };
        Self {
            params,
            start: setup.start.clone(),
            goal: setup.goal.clone(),
            level: setup.level.as_ref().map(Level::number).filter(|&it| it > 1 || !first_is_default()),
            pack: pack.map(|pack| file_name(pack)),
        }
    }
}

impl Source {
    pub fn rules(&self) -> Arc<SourceText> {
        Arc::new(SourceText::new(NAME, &self.text))
    }

    pub fn params(&self) -> Result<Vec<(String, i64)>, Problem> {
        let param = |(name, value): (&String, &String)| match value.parse() {
            Ok(value) => Ok((name.clone(), value)),
            Err(_) => Err(Problem::new(format!("`{name:.60}` must be a whole number that fits in 64 bits"))),
        };
        self.setup.params.iter().map(param).collect()
    }

    /// Params can change the size of the board, and so how a pack is read.
    pub fn has_levels_of(&self, other: &Self) -> bool {
        let (own, others) = (&self.setup, &other.setup);
        self.text == other.text
            && own.pack == others.pack
            && (own.pack.is_none() || own.params == others.params)
    }
}

/// A game asks about one puzzle again and again, and should find its tables still built.
#[derive(Default)]
pub struct LastCompiled(Mutex<Option<(Source, Puzzle)>>);

impl Engine {
    pub(super) fn puzzle(&self, source: &Source) -> Result<Puzzle, Error> {
        let last = || self.last_compiled.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, puzzle)) = last().as_ref().filter(|(known, _)| known == source) {
            return Ok(puzzle.clone());
        }
        let puzzle = self.compile(source).map_err(|error| self.with_pack_lines(error))?;
        *last() = Some((source.clone(), puzzle.clone()));
        Ok(puzzle)
    }

    pub(super) fn setup(&self, source: &Source) -> Result<Setup, Error> {
        let PageSetup { start, goal, level, pack, .. } = source.setup.clone();
        let level =
            if level.is_some() || pack.is_some() { self.levels(source)?.choose(source)? } else { None };
        Ok(Setup { params: source.params()?, start, goal, level })
    }

    fn compile(&self, source: &Source) -> Result<Puzzle, Error> {
        let puzzle = Puzzle::compile(NAME, &source.text, &self.setup(source)?)?;
        if puzzle.model.cell_count() > MOST_CELLS {
            let problem = Problem::new(format!("the playground draws boards of up to {MOST_CELLS} cells"));
            return Err(problem.hint("the command line takes larger ones").into());
        }
        Ok(puzzle)
    }
}

/// Places are given only in the editor's own text, and in the UTF-16 units that a page counts.
pub fn problem_views(source: Option<&SourceText>, problems: &[Problem]) -> Value {
    let text = source.filter(|source| source.name == NAME).map(|source| &source.text);
    let views = problems.iter().take(MOST_PROBLEMS).map(|problem| {
        let place = text.zip(problem.label.as_ref()).map(|(text, (span, label))| {
            let units = |bytes| text[..text.floor_char_boundary(bytes)].encode_utf16().count();
            json!({"from": units(span.start), "to": units(span.end), "label": label})
        });
        json!({"message": problem.message, "hint": problem.hint, "warning": problem.is_warning, "place": place})
    });
    views.collect()
}
