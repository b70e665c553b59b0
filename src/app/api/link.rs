//! A puzzle, and how to show it, in an address's fragment: `v1.` and then JSON, compressed by zlib, in base64url.
//!
//! Links are stored data. A field may be added if it has a default; any other change needs a new version.

use std::sync::Arc;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::TINFLStatus;
use serde::{Deserialize, Serialize};

use super::engine::Engine;
use super::job::Job;
use super::opening::{Opening, file_name};
use super::saving;
use super::source::{PageSetup, Source};
use crate::engine::budget::Limits;
use crate::engine::solver::Strategy;
use crate::language::compile::Rulebook;
use crate::language::error::{Error, Problem, grouped};

const VERSION: u64 = 1;
/// Every current browser takes an address of this length.
const MAX_FRAGMENT_LENGTH: usize = 1 << 18;
const MAX_JSON_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Link {
    /// The rule file's name.
    name: String,
    source: Source,
    #[serde(default)]
    view: View,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LinkedView"))]
pub struct View {
    pub tab: Tab,
    /// Only the game is shown.
    pub play_only: bool,
    /// For the Solve tab.
    pub solver: Option<Method>,
    /// For the Search tab, where two run side by side.
    pub watched: Vec<Method>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Tab {
    #[default]
    Setup,
    Solve,
    Play,
    Search,
    States,
    Review,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LinkedMethod"))]
pub struct Method {
    #[cfg_attr(test, ts(as = "String"))]
    pub strategy: Strategy,
    pub heuristic: Option<String>,
    pub max_depth: Option<usize>,
}

impl Link {
    /// The fragment that opens as a server of this puzzle would. The puzzle must be one that a page can show.
    pub fn fragment_for(opening: Opening, view: View) -> Result<String, Error> {
        let source = Source { text: opening.rules.text.clone(), setup: PageSetup::from(&opening) };
        let link = Self { name: file_name(&opening.rules), source, view };
        let engine = Arc::new(Engine::new(opening, String::new(), Limits::default()));
        engine.puzzle(&link.source)?;
        share(&Job::new(engine, drop), link)
    }

    fn pack(&self) -> Result<String, Problem> {
        let json = serde_json::to_vec(self).expect("it has only strings for keys");
        let mut bytes = miniz_oxide::deflate::compress_to_vec_zlib(&json, 9);
        // The link then ends in a letter. Programs that find addresses in text drop a final `_` or `-`.
        bytes.push(0);
        let fragment = format!("v{VERSION}.{}", URL_SAFE_NO_PAD.encode(bytes));
        if json.len() > MAX_JSON_BYTES || fragment.len() > MAX_FRAGMENT_LENGTH {
            return Err(too_large("puzzle").hint("send the rule file, or leave out some of its levels"));
        }
        Ok(fragment)
    }

    fn unpack(fragment: &str) -> Result<Self, Problem> {
        if fragment.len() > MAX_FRAGMENT_LENGTH {
            return Err(too_large("link"));
        }
        let damaged = || {
            Problem::new("the link is damaged")
                .hint("it may have been cut short, so copy all of it, or ask for it again")
        };
        let (version, packed) =
            fragment.strip_prefix('v').and_then(|rest| rest.split_once('.')).ok_or_else(damaged)?;
        match version.parse() {
            Ok(VERSION) => {}
            Ok(VERSION..) => {
                let problem = Problem::new("the link was made by a later version of rulesolve");
                return Err(problem.hint("open it on the site that it came from"));
            }
            _ => return Err(damaged()),
        }
        // A link is often copied with the end of its sentence, or across the lines of a mail.
        let packed =
            ["%20", "%0A", "%0D"].iter().fold(packed.to_owned(), |text, space| text.replace(space, ""));
        let packed = packed.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).next();
        let bytes = URL_SAFE_NO_PAD
            .decode(packed.unwrap_or_default().trim_end_matches(['-', '_']))
            .map_err(|_| damaged())?;
        let json = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&bytes, MAX_JSON_BYTES).map_err(
            |fault| {
                if fault.status == TINFLStatus::HasMoreOutput { too_large("link") } else { damaged() }
            },
        )?;
        serde_json::from_slice(&json).map_err(|_| damaged())
    }
}

fn too_large(what: &str) -> Problem {
    Problem::new(format!(
        "the {what} is too large: a link has at most {} characters, for {} MiB of text",
        grouped(MAX_FRAGMENT_LENGTH),
        MAX_JSON_BYTES >> 20
    ))
}

pub fn share(job: &Job, mut link: Link) -> Result<String, Error> {
    if link.source.setup.pack.is_none() {
        return Ok(link.pack()?);
    }
    let source = link.source.clone();
    if link.view.play_only && source.setup.start.is_none() && source.setup.goal.is_none() {
        // If the whole pack does not fit in the rules or in a link, the chosen level still may.
        if let Ok(whole) = with_whole_pack(&job.engine, source.clone()) {
            link.source = whole;
            if let Ok(fragment) = link.pack() {
                return Ok(fragment);
            }
        }
    }
    link.source = without_pack(&job.engine, source)?;
    Ok(link.pack()?)
}

/// A player goes on from level to level, so the rules take the pack's levels, from the chosen one on if there are too many.
fn with_whole_pack(engine: &Engine, source: Source) -> Result<Source, Error> {
    engine.puzzle(&source)?;
    let levels = engine.levels(&source)?.levels;
    let chosen = source.setup.level.map_or(0, |number| number - 1);
    let skipped = if chosen < saving::MAX_LEVELS { 0 } else { chosen };
    let packed =
        saving::with_pack(&Rulebook::parse(&source.rules())?, &levels[skipped..], &source.params()?)?;
    let faulty_before = packed.faults.iter().filter(|(index, _)| skipped + index < chosen).count();
    let number = packed.first + chosen - skipped - faulty_before;
    let level = (number > 1 || packed.has_start).then_some(number);
    Ok(Source { text: packed.text, setup: PageSetup { level, pack: None, ..source.setup } })
}

/// The reader has no pack, so its level goes into the rules: under its own name if they can take another level.
fn without_pack(engine: &Engine, source: Source) -> Result<Source, Error> {
    let (puzzle, setup) = (engine.puzzle(&source)?, engine.setup(&source)?);
    let title = setup.level.as_ref().map(|level| match level.title() {
        Some(title) if title.contains(char::is_alphabetic) => title.to_owned(),
        _ => format!("{} {}", file_name(level.source()), level.number()),
    });
    Ok(match saving::appendix(&source.text, &puzzle, &setup, title) {
        Ok(added) => {
            Source { text: source.text + &added.text, setup: source.setup.on_own_level(added.number) }
        }
        Err(_) => Source { text: saving::with_setup(&puzzle, &setup)?, setup: PageSetup::default() },
    })
}

pub fn open(_: &Job, fragment: String) -> Result<Link, Error> {
    Ok(Link::unpack(&fragment)?)
}
