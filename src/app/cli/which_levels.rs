//! The value of `--level`, and the levels that it picks.

use itertools::Itertools;

use crate::language::compile::Level;
use crate::language::error::{Problem, grouped, nearest, plural, printable};

#[derive(Clone)]
pub enum LevelChoice {
    Number(usize),
    /// With no last number, it runs to the end.
    Range(usize, Option<usize>),
    Title(String),
    All,
}

impl LevelChoice {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let text = text.trim();
        let number = |text: &str| {
            let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
            is_number.then(|| text.parse().unwrap_or(usize::MAX))
        };
        let range = |(first, last): (&str, &str)| {
            let first = number(first.trim())?;
            match last.trim_start_matches(['=', ' ']) {
                "" => Some(Self::Range(first, None)),
                last => Some(Self::Range(first, Some(number(last)?))),
            }
        };
        let which = if let Some(number) = number(text) {
            Self::Number(number)
        } else if let Some(range) = text.split_once("..").and_then(range) {
            range
        } else if text.eq_ignore_ascii_case("all") {
            Self::All
        } else {
            Self::Title(text.to_owned())
        };
        match which {
            Self::Number(0) | Self::Range(0, _) => Err("levels are counted from 1"),
            Self::Range(first, Some(last)) if last < first => {
                Err("write the lower number first, as in 3..10")
            }
            _ if text.is_empty() => Err("write a number, a range such as 3..10, a title, or all"),
            which => Ok(which),
        }
    }

    /// Whether it asks for a list, even if that should hold only one.
    pub fn is_list(&self) -> bool {
        matches!(self, Self::Range(..) | Self::All)
    }

    /// At least one level. `file` is the name of the pack or rule file that they are from.
    pub fn pick<'l>(&self, levels: &'l [Level], file: &str) -> Result<&'l [Level], Problem> {
        if levels.is_empty() {
            let problem = Problem::new(printable(&format!("{file} has no levels")));
            return Err(problem.hint("give a pack with `--levels FILE`"));
        }
        let (first, last) = match *self {
            Self::All => (1, levels.len()),
            Self::Number(number) => (number, number),
            Self::Range(first, last) => (first, last.unwrap_or(levels.len().max(first))),
            Self::Title(ref title) => titled(title, levels, file).map(|number| (number, number))?,
        };
        levels.get(first.wrapping_sub(1)..last).ok_or_else(|| {
            let count = plural(levels.len(), "level");
            let missing = if (1..=levels.len()).contains(&first) { last } else { first };
            Problem::new(printable(&format!("there is no level {missing}: {file} has {count}")))
                .hint("a number is a level's position in its file, from 1, whatever its title says")
        })
    }
}

/// Letter case counts only where it tells two titles apart.
fn titled(title: &str, levels: &[Level], file: &str) -> Result<usize, Problem> {
    let numbers = |fits: &dyn Fn(&str) -> bool| {
        levels.iter().filter(|level| level.title().is_some_and(fits)).map(Level::number).collect_vec()
    };
    let lower = title.to_lowercase();
    let mut found = numbers(&|own| own == title);
    if found.is_empty() {
        found = numbers(&|own| own.to_lowercase() == lower);
    }
    match found[..] {
        [number] => Ok(number),
        [] => {
            let titles = || levels.iter().filter_map(Level::title);
            let holding = || titles().find(|own| own.to_lowercase().contains(&lower));
            let hint = match nearest(title, titles()).or_else(holding) {
                Some(meant) => format!("did you mean `{meant:.60}`?"),
                None => format!("give a number from 1 to {}, a range such as 1..3, or `all`", levels.len()),
            };
            let message = format!("{file} has no level called `{title:.60}`");
            Err(Problem::new(printable(&message)).hint(printable(&hint)))
        }
        _ => {
            let message = format!("{file} has {} levels called `{title:.60}`", grouped(found.len()));
            let more = if found.len() > 10 { ", ..." } else { "" };
            let hint = format!("give the number of one: {}{more}", found.iter().take(10).join(", "));
            Err(Problem::new(printable(&message)).hint(hint))
        }
    }
}
