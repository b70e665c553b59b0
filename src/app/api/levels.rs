//! The levels that a page can choose from: its rule file's, or those of the pack that is served.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use serde_json::{Value, json};

use super::source::Source;
use super::{Engine, Job};
use crate::app::view::watch::scene::level_view;
use crate::language::compile::{Level, Rulebook};
use crate::language::error::{Error, Problem, SourceText, plural};

/// A page is sent the titles of this many levels, around the one that it shows.
const TITLES_SENT: usize = 200;

#[derive(Clone)]
pub struct LevelList {
    levels: Arc<[Level]>,
    /// The file has a `start`, which is solved unless a level is chosen.
    has_start: bool,
}

impl LevelList {
    /// `None` stands for the rule file's default.
    pub fn choose(&self, source: &Source) -> Result<Option<Level>, Problem> {
        let default = source.setup.pack.is_some().then_some(1);
        let Some(number) = source.setup.level.or(default) else { return Ok(None) };
        let level = number.checked_sub(1).and_then(|index| self.levels.get(index)).ok_or_else(|| {
            let has = plural(self.levels.len(), "level");
            Problem::new(format!("there is no level {number}")).hint(format!("the file has {has}"))
        })?;
        Ok(Some(level.clone()))
    }
}

/// Going from level to level should not read them all again.
#[derive(Default)]
pub struct LastListed(Mutex<Option<(Source, LevelList)>>);

impl Engine {
    pub(super) fn levels(&self, source: &Source) -> Result<LevelList, Error> {
        let last = || self.last_listed.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, list)) = last().as_ref().filter(|(known, _)| known.has_levels_of(source)) {
            return Ok(list.clone());
        }
        let rules = source.rules();
        let book = Rulebook::parse(&rules)?;
        let list = match &source.setup.pack {
            None => LevelList { levels: book.levels.clone(), has_start: book.default_level().is_none() },
            Some(name) => {
                let levels = book.read_pack(self.pack_named(name)?, &source.params()?)?;
                LevelList { levels: levels.into(), has_start: false }
            }
        };
        *last() = Some((source.clone(), list.clone()));
        Ok(list)
    }

    /// A draft outlives the server that it was made with.
    fn pack_named(&self, name: &str) -> Result<&Arc<SourceText>, Problem> {
        self.opening.pack().filter(|pack| file_name(pack) == name).ok_or_else(|| {
            Problem::new(format!("the pack `{name:.60}` is not being served"))
                .hint("start the playground with `--levels` again, and open the address that it prints")
        })
    }

    /// The editor does not show the pack, so a problem in it must say where it is.
    pub(super) fn with_pack_lines(&self, mut error: Error) -> Error {
        let both = self.opening.pack().zip(error.source.as_ref());
        let Some((pack, _)) = both.filter(|(pack, source)| Arc::ptr_eq(pack, source)) else { return error };
        for problem in &mut error.problems {
            let Some((span, _)) = &problem.label else { continue };
            let line = 1 + pack.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
            problem.message = format!("{}, line {line}: {}", file_name(pack), problem.message);
        }
        error
    }
}

pub fn file_name(source: &SourceText) -> String {
    Path::new(&source.name).file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn list(job: &Job, source: Source) -> Result<Value, Error> {
    let LevelList { levels, has_start } = job.engine.levels(&source)?;
    let before = source.setup.level.unwrap_or(0).saturating_sub(TITLES_SENT / 2);
    let near = levels.iter().skip(before.min(levels.len().saturating_sub(TITLES_SENT))).take(TITLES_SENT);
    Ok(json!({"count": levels.len(), "has_start": has_start, "near": near.map(level_view).collect_vec()}))
}
