//! A rule file as a page sends it, and the compiler's problems as a page shows them.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::compile::Setup;
use crate::error::{Error, Problem, SourceText};
use crate::puzzle::Puzzle;

/// What the editor's text is called, and so the title of a file that gives none.
const NAME: &str = "Untitled";

/// A browser draws no more cells than this at a usable speed.
const MOST_CELLS: usize = 20_000;
const MOST_PROBLEMS: usize = 50;

#[derive(Clone, PartialEq, Deserialize)]
pub struct Source {
    text: String,
    setup: PageSetup,
}

/// A [`Setup`] whose numbers are strings, as the page's inputs hold them.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PageSetup {
    params: BTreeMap<String, String>,
    start: Option<String>,
    goal: Option<String>,
}

impl From<&Setup> for PageSetup {
    fn from(setup: &Setup) -> Self {
        let params = setup.params.iter().map(|(name, value)| (name.clone(), value.to_string())).collect();
        Self { params, start: setup.start.clone(), goal: setup.goal.clone() }
    }
}

impl Source {
    pub fn setup(&self) -> Result<Setup, Problem> {
        let param = |(name, value): (&String, &String)| match value.parse() {
            Ok(value) => Ok((name.clone(), value)),
            Err(_) => Err(Problem::new(format!("`{name:.60}` must be a whole number that fits in 64 bits"))),
        };
        let params = self.setup.params.iter().map(param).collect::<Result<_, _>>()?;
        Ok(Setup { params, start: self.setup.start.clone(), goal: self.setup.goal.clone(), level: None })
    }

    fn compile(&self) -> Result<Puzzle, Error> {
        let puzzle = Puzzle::compile(NAME, &self.text, &self.setup()?)?;
        if puzzle.model.cell_count() > MOST_CELLS {
            let problem = Problem::new(format!("the playground draws boards of up to {MOST_CELLS} cells"));
            return Err(problem.hint("the command line takes larger ones").into());
        }
        Ok(puzzle)
    }
}

/// A game asks about one puzzle again and again, and should find its tables still built.
#[derive(Default)]
pub struct LastCompiled(Mutex<Option<(Source, Puzzle)>>);

impl LastCompiled {
    pub fn get(&self, source: &Source) -> Result<Puzzle, Error> {
        let last = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, puzzle)) = last().as_ref().filter(|(known, _)| known == source) {
            return Ok(puzzle.clone());
        }
        let puzzle = source.compile()?;
        *last() = Some((source.clone(), puzzle.clone()));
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
