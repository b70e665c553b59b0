//! The values of `--run`.

use std::time::Duration;

use itertools::Itertools;

use crate::app::cli::search_args::{bounded, find_strategy, rule_order};
use crate::app::course::Conventions;
use crate::app::puzzle::Puzzle;
use crate::app::record::comparison::Run;
use crate::engine::solver::{BUILT_IN_HEURISTICS, Options, Strategy};
use crate::language::error::{Problem, nearest, printable};
use crate::language::model::Model;

/// Some of the textbook set would run for ever on most puzzles.
const TEXTBOOK_TIME: Duration = Duration::from_secs(10);

/// The runs that were asked for, or else those of the textbook set and of the file's heuristics that take the conventions.
/// Each starts from `shared`.
pub fn parse_all(
    asked: &[&str],
    puzzle: &Puzzle,
    shared: &Options,
    conventions: Conventions,
) -> Result<Vec<Run>, Problem> {
    let model = &puzzle.model;
    let mut shared = shared.clone();
    let mut texts = asked;
    if asked.is_empty() {
        shared.limits.time.get_or_insert(TEXTBOOK_TIME);
        texts = textbook_runs(puzzle, &shared);
    }
    let choices =
        texts.iter().flat_map(|text| text.split(':').map(|part| part.split('+')).multi_cartesian_product());
    let mut choices = choices.collect_vec();
    if asked.is_empty() {
        let own = ["greedy", "astar"].into_iter().cartesian_product(&model.heuristics);
        let own = own.map(|(strategy, heuristic)| vec![strategy, &heuristic.name]);
        choices = choices.into_iter().chain(own).chain([vec!["auto"]]).unique().collect();
    }
    let mut runs: Vec<_> = choices.iter().map(|parts| parse(parts, model, shared.clone())).try_collect()?;
    for run in &mut runs {
        run.options = conventions.options(run.options.strategy, run.options.clone());
        run.options.limits = bounded(run.options.limits.clone(), run.options.repeats);
    }
    runs.retain(|run| !asked.is_empty() || run.options.check_conventions().is_ok());
    Ok(runs)
}

/// The informed searches take Manhattan distance where the puzzle has one, and the derived distance elsewhere.
fn textbook_runs(puzzle: &Puzzle, shared: &Options) -> &'static [&'static str] {
    let options =
        Options { limits: shared.limits.clone(), control: shared.control.clone(), ..Options::default() };
    if matches!(puzzle.within_limits(&options, |request| Ok(request.facts.steps_on_a_grid())), Ok(Ok(true))) {
        &["dfs+bfs+iddfs+ucs", "greedy:manhattan", "astar:hamming+manhattan", "idastar:manhattan"]
    } else {
        &["dfs+bfs+iddfs+ucs", "greedy:distance", "astar:hamming+distance", "idastar:distance"]
    }
}

fn parse(parts: &[&str], model: &Model, mut options: Options) -> Result<Run, Problem> {
    let name = printable(&parts.join(":"));
    let refuse = |reason: String| Problem::new(printable(&format!("in `--run {name}`, {reason}")));
    let strategies: Vec<_> = Strategy::all().map(Strategy::name).collect();
    options.strategy = find_strategy(parts[0]).ok_or_else(|| {
        let hint = nearest(parts[0], strategies.iter().copied()).map_or_else(
            || format!("the strategies are {}", strategies.join(", ")),
            |near| format!("did you mean `{near}`?"),
        );
        refuse(format!("there is no strategy called `{}`", parts[0])).hint(hint)
    })?;
    let heuristics = model
        .heuristics
        .iter()
        .map(|heuristic| heuristic.name.as_str())
        .chain(BUILT_IN_HEURISTICS)
        .collect_vec();
    let takes_heuristic = options.strategy.uses_heuristic() || options.strategy == Strategy::Auto;
    if !takes_heuristic {
        options.heuristic = None;
    }
    let mut rest = &parts[1..];
    if let Some((heuristic, others)) = rest.split_first().filter(|(part, _)| heuristics.contains(part)) {
        if !takes_heuristic {
            return Err(refuse(format!("{} uses no heuristic", parts[0])));
        }
        (options.heuristic, rest) = (Some((*heuristic).to_owned()), others);
    }
    match rest {
        [] => {}
        [order] => {
            options.order = rule_order(model, order).map_err(|problem| {
                if takes_heuristic && parts.len() == 2 {
                    refuse(format!("`{order}` is neither a heuristic nor an order of rules"))
                        .hint(format!("the heuristics are {}", heuristics.join(", ")))
                } else {
                    Problem { message: refuse(problem.message.clone()).message, ..problem }
                }
            })?;
        }
        _ => {
            return Err(refuse(
                "the parts must be a strategy, a heuristic and an order, in that order".to_owned(),
            ));
        }
    }
    Ok(Run { name, options })
}
