//! `rulesolve link`: packs a puzzle and a view of it into the fragment of an address of the playground.

use serde::Serialize;

use super::exit::Exit;
use super::puzzle_args::{PuzzleArgs, SetupArgs, read_rules};
use super::search_args::{ResourceArgs, strategy_parser};
use super::terminal::Format;
use super::which_levels::LevelChoice;
use crate::app::api::Opening;
use crate::app::api::link::{Link, Method, Tab, View};
use crate::engine::solver::Strategy;
use crate::engine::solver::heuristic_choice::HeuristicChoice;
use crate::language::error::{Error, Problem};

#[derive(clap::Args)]
pub struct Args {
    /// Where the playground's site is published
    #[arg(long, value_name = "URL", value_parser = parse_site)]
    site: String,
    /// The tab that the link opens
    #[arg(long, value_enum, ignore_case = true, default_value = "setup")]
    tab: Tab,
    /// Show only the game, without the rules or the other tabs
    #[arg(long, conflicts_with = "tab")]
    play_only: bool,
    /// The strategy of the Solve and Search tabs
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = strategy_parser())]
    strategy: Option<Strategy>,
    /// Its heuristic
    #[arg(long, value_name = "NAME", requires = "strategy")]
    heuristic: Option<String>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: ResourceArgs,
}

#[derive(Serialize)]
struct Record {
    url: String,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let rules = read_rules(&args.puzzle.puzzle)?;
    let setup = if args.play_only { on_first_level(&args.puzzle.setup) } else { args.puzzle.setup.clone() };
    let (puzzle, chosen) = match setup.read_and_load(&rules, &args.limits.limits())? {
        Ok(loaded) => loaded,
        Err(stop) => return stop.report(format, &()),
    };
    HeuristicChoice::named(args.heuristic.as_deref(), &puzzle.model)?;
    if chosen.board.as_ref().is_some_and(|board| board.has_counters()) {
        let problem = Problem::new("a link cannot hold the board file's counters");
        return Err(problem.hint("start them so in the rules").into());
    }
    if let Some(strategy) = args.strategy.filter(|it| args.heuristic.is_some() && !it.uses_heuristic()) {
        return Err(Problem::new(format!("the playground gives `{}` no heuristic", strategy.name())).into());
    }
    let method =
        args.strategy.map(|strategy| Method { strategy, heuristic: args.heuristic.clone(), max_depth: None });
    let view = View {
        tab: if args.play_only { Tab::Play } else { args.tab },
        play_only: args.play_only,
        watched: method.iter().cloned().collect(),
        solver: method,
    };
    let opening = Opening { setup: chosen.setup(), rules: rules.clone(), was_asked: true };
    let record = Record { url: format!("{}#{}", args.site, Link::fragment_for(opening, view)?) };
    format.print(&record, |out| writeln!(out, "{}", record.url))?;
    Ok(Exit::Done)
}

/// A page offers all the levels, so flags that ask for them all only need it to begin with the first.
pub fn on_first_level(args: &SetupArgs) -> SetupArgs {
    let mut args = args.clone();
    if args.names_a_list() && matches!(args.level, None | Some(LevelChoice::All)) {
        args.level = Some(LevelChoice::Number(1));
    }
    args
}

/// Without any fragment, so that another link will do for naming its site, and without the secret of an address
/// that `serve` printed, since a link is for giving away.
fn parse_site(text: &str) -> Result<String, &'static str> {
    let site = text.trim().split('#').next().unwrap_or_default();
    let site = site.split("?secret=").next().unwrap_or_default();
    let (scheme, place) = site.split_once("://").unwrap_or_default();
    let is_web = ["http", "https"].iter().any(|known| known.eq_ignore_ascii_case(scheme));
    if !is_web || place.is_empty() || site.contains(char::is_control) {
        return Err("write the whole address, as in https://example.org/puzzles/");
    }
    Ok(site.replace(' ', "%20"))
}
