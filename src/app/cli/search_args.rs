//! The flags that steer and limit a search.

use std::time::{Duration, Instant};

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use strum::VariantArray;

use crate::app::course::{Conventions, Textbook};
use crate::engine::budget::{Limits, MAX_THREADS};
use crate::engine::search::{GoalTest, Repeats, Ties};
use crate::engine::solver::{Options, Prune, Strategy};
use crate::language::error::{Error, Problem, nearest, printable};
use crate::language::model::Model;

/// A tree search can go round a loop for ever, so without a limit of the user's it stops at this many states.
const TREE_STATES: u64 = 10_000_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// The way to search [default: auto]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = strategy_parser())]
    pub strategy: Option<Strategy>,
    #[command(flatten)]
    conventions: ConventionArgs,
    /// Decides the random choices of hill and anneal
    #[arg(long, value_name = "S", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,
    /// Take any solution, as fast as possible
    #[arg(long)]
    any: bool,
    /// Take a solution that costs at most W times the least, to have it sooner
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    weight: Option<f64>,
    /// How many states of each layer a beam keeps
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_positive)]
    beam_width: Option<usize>,
    #[command(flatten)]
    guidance: GuidanceArgs,
}

/// The flags for the choices on which textbooks differ.
#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct ConventionArgs {
    /// Follow Russell and Norvig's 3rd or 4th edition, or Berkeley's CS188; the next three flags win over it
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of::<Textbook>())]
    textbook: Option<Textbook>,
    /// Which of equal priorities a best-first search takes first; alphabetical also orders successors [default: deepest]
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = one_of::<Ties>())]
    ties: Option<Ties>,
    /// When a state is tested: as it is taken to be expanded, or as it is generated [default: expand]
    #[arg(long, value_name = "WHEN", ignore_case = true, value_parser = one_of::<GoalTest>())]
    goal_test: Option<GoalTest>,
    /// What becomes of a state that is met again [default: reopen]
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = one_of::<Repeats>())]
    repeats: Option<Repeats>,
}

impl ConventionArgs {
    pub fn given(&self) -> Conventions {
        let Self { textbook, ties, goal_test, repeats } = *self;
        Conventions { textbook, ties, goal_test, repeats }
    }
}

/// The flags that apply to exploring as well as to solving.
#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct GuidanceArgs {
    /// auto, zero, hamming, manhattan, distance, pdb, or one that the file names
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    /// none, all, or a list of invariants, pagoda, symmetry, moves, exchange, cover, tokens, vessels, trails
    /// [default: all for auto, else none]
    #[arg(long, value_name = "LIST", value_parser = parse_prune)]
    prune: Option<Prune>,
    /// Try these rules first, such as U,L,D,R
    #[arg(long, value_name = "RULES")]
    order: Option<String>,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Go no more than N moves from the start
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_count)]
    max_depth: Option<usize>,
    /// Stop after visiting N states
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_count)]
    max_states: Option<usize>,
    #[command(flatten)]
    resources: ResourceArgs,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_threads)]
    threads: Option<usize>,
}

/// The limits that apply to compiling as well as to searching.
#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct ResourceArgs {
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Stop rather than use more, such as 512M or 2GiB [default: 3/4 of what is free]
    #[arg(long, value_name = "SIZE", allow_hyphen_values = true, value_parser = parse_size)]
    memory_limit: Option<usize>,
    /// When the command began.
    #[arg(skip = Instant::now())]
    began: Instant,
}

impl SearchArgs {
    pub fn conventions(&self) -> Conventions {
        self.conventions.given()
    }

    pub fn limits(&self) -> Limits {
        bounded(self.guidance.limits(), self.conventions().repeats_for(self.strategy.unwrap_or_default()))
    }

    /// The limits without a running clock, for a command that gives each of many runs a clock of its own.
    pub fn limits_for_each_run(&self) -> Limits {
        Limits { since: None, ..self.limits() }
    }

    /// The limits and the threads alone, which need no puzzle.
    pub fn resources(&self) -> Options {
        Options { limits: self.limits(), ..self.guidance.limits.options() }
    }

    pub fn options(&self, model: &Model) -> Result<Options, Error> {
        let (strategy, conventions) = (self.strategy.unwrap_or_default(), self.conventions());
        if conventions.textbook.is_some() && !strategy.is_textbook() {
            let problem = Problem::new(format!("`{}` is no textbook's strategy", strategy.name()));
            return Err(problem.hint("with `--textbook`, name a strategy, as in `--strategy bfs`").into());
        }
        Ok(conventions.options(strategy, self.shared_options(model)?))
    }

    /// All but the strategy and its conventions, for a command that runs several strategies.
    pub fn shared_options(&self, model: &Model) -> Result<Options, Error> {
        Ok(Options {
            seed: self.seed,
            limits: self.limits(),
            any: self.any,
            weight: self.weight,
            beam_width: self.beam_width,
            ..self.guidance.options(model)?
        })
    }
}

impl GuidanceArgs {
    pub fn limits(&self) -> Limits {
        self.limits.limits()
    }

    pub fn options(&self, model: &Model) -> Result<Options, Error> {
        let order = self.order.as_deref().map(|text| rule_order(model, text)).transpose()?;
        Ok(Options {
            heuristic: self.heuristic.clone(),
            prune: self.prune,
            order: order.unwrap_or_default(),
            ..self.limits.options()
        })
    }
}

impl LimitArgs {
    pub fn options(&self) -> Options {
        Options { limits: self.limits(), threads: self.threads, ..Options::default() }
    }

    pub fn limits(&self) -> Limits {
        Limits {
            max_depth: self.max_depth,
            max_states: self.max_states.map(|states| states as u64),
            ..self.resources.limits()
        }
    }
}

impl ResourceArgs {
    /// The clock runs from the start of the command.
    pub fn limits(&self) -> Limits {
        Limits {
            time: self.time_limit,
            memory: self.memory_limit,
            process_memory: self.memory_limit,
            since: Some(self.began),
            ..Limits::default()
        }
    }
}

/// The limits, with one on states if nothing else would end a tree search.
pub fn bounded(limits: Limits, repeats: Repeats) -> Limits {
    let is_endless = repeats == Repeats::Tree && limits.time.is_none() && limits.max_depth.is_none();
    Limits { max_states: limits.max_states.or(is_endless.then_some(TREE_STATES)), ..limits }
}

/// The rules that `U,L,D,R` names. Names of one letter need no commas: `ULDR`.
pub fn rule_order(model: &Model, text: &str) -> Result<Vec<String>, Problem> {
    let rules = || model.rules.iter().map(|rule| rule.name.as_str());
    let is_rule = |name: &str| rules().any(|rule| rule == name);
    let letters: Vec<String> = text.chars().map(String::from).collect();
    let names: Vec<String> = if !is_rule(text) && letters.iter().all(|letter| is_rule(letter)) {
        letters
    } else {
        text.split([',', ' ']).filter(|name| !name.is_empty()).map(String::from).collect()
    };
    if let Some(unknown) = names.iter().find(|name| !is_rule(name)) {
        let hint = match nearest(unknown, rules()) {
            Some(rule) if rule.len() > 1 => format!("did you mean `{rule}`?"),
            _ => format!("the rules are {}", rules().take(20).join(", ")),
        };
        return Err(Problem::new(format!("there is no rule called `{}`", printable(unknown))).hint(hint));
    }
    match names.iter().duplicates().next() {
        Some(twice) => Err(Problem::new(format!("the order names the rule `{twice}` twice"))),
        None => Ok(names),
    }
}

pub fn find_strategy(name: &str) -> Option<Strategy> {
    Strategy::all().find(|strategy| strategy.name().eq_ignore_ascii_case(name))
}

pub fn strategy_parser() -> impl TypedValueParser<Value = Strategy> {
    PossibleValuesParser::new(Strategy::all().map(Strategy::name))
        .try_map(|name| find_strategy(&name).ok_or("there is no such strategy"))
}

fn one_of<T: VariantArray + Copy + Into<&'static str> + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let name = |choice: &T| -> &'static str { (*choice).into() };
    PossibleValuesParser::new(T::VARIANTS.iter().map(name)).try_map(move |given| {
        let choice = T::VARIANTS.iter().find(|choice| name(choice).eq_ignore_ascii_case(&given));
        choice.copied().ok_or("there is no such choice")
    })
}

fn parse_prune(text: &str) -> Result<Prune, &'static str> {
    let mut prune = Prune::NONE;
    match text {
        "none" => {}
        "all" => prune = Prune::ALL,
        list => {
            for name in list.split(',') {
                let switch = match name.trim() {
                    "invariants" => &mut prune.invariants,
                    "pagoda" => &mut prune.pagoda,
                    "symmetry" => &mut prune.symmetry,
                    "moves" => &mut prune.moves,
                    "exchange" => &mut prune.exchange,
                    "cover" => &mut prune.cover,
                    "tokens" => &mut prune.tokens,
                    "vessels" => &mut prune.vessels,
                    "trails" => &mut prune.trails,
                    "sat" => &mut prune.sat,
                    "macros" => &mut prune.macros,
                    "projection" => &mut prune.projection,
                    "landmarks" => &mut prune.landmarks,
                    "counters" => &mut prune.counters,
                    "group" => &mut prune.group,
                    _ => {
                        return Err(
                            "write none, all, or a list of invariants, pagoda, symmetry, moves, exchange, cover, tokens, vessels, trails, sat, macros, projection, landmarks, counters and group",
                        );
                    }
                };
                *switch = true;
            }
        }
    }
    Ok(prune)
}

pub fn parse_count(text: &str) -> Result<usize, &'static str> {
    let digits = text.replace('_', "");
    let is_huge = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    digits
        .parse()
        .map_err(|_| if is_huge { "that is too large" } else { "write a whole number, not below 0" })
}

pub fn parse_positive(text: &str) -> Result<usize, &'static str> {
    parse_count(text).and_then(|count| if count > 0 { Ok(count) } else { Err("it must be at least 1") })
}

fn parse_threads(text: &str) -> Result<usize, &'static str> {
    let threads = text.parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.ok_or("write a whole number from 1 to 1024")
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok().filter(|&seconds| seconds <= 1e9);
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("write a number of seconds from 0 to 1000000000, such as 2.5")
}

pub fn parse_size(text: &str) -> Result<usize, &'static str> {
    let bytes =
        text.parse::<ByteSize>().ok().map(|size| size.as_u64()).filter(|bytes| (1..u64::MAX).contains(bytes));
    bytes.and_then(|bytes| usize::try_from(bytes).ok()).ok_or("write a size above 0, such as 512M or 2GiB")
}
