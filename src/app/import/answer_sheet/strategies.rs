//! The names that students give to strategies.

use itertools::Itertools;

use super::vocabulary::word_at;
use crate::engine::solver::Strategy;

/// What a strategy may be called, besides its own name. Spaces and dashes do not count, and `*` is `star`.
const OTHER_NAMES: [(Strategy, &str); 11] = [
    (Strategy::Bfs, "breadthfirst breathfirst breadthfirstsearch"),
    (Strategy::Dfs, "depthfirst depthfirstsearch"),
    (Strategy::Ucs, "uniformcost uniformcostsearch uniform dijkstra dijkstras lowestcostfirst cheapestfirst"),
    (Strategy::Greedy, "bestfirst greedybestfirst greedybfs gbfs greedysearch"),
    (Strategy::AStar, "astarbestfirst bestfirstastar astarsearch"),
    (Strategy::IdaStar, "iterativedeepeningastar"),
    (Strategy::Iddfs, "ids iterativedeepening iterativedeepeningdfs iterativedeepeningdepthfirst"),
    (Strategy::Backtrack, "backtracking"),
    (Strategy::Rbfs, "recursivebestfirst"),
    (Strategy::Hill, "hillclimbing"),
    (Strategy::Anneal, "simulatedannealing"),
];

const MAX_WORDS: usize = 4;

/// No word of a name is longer, in bytes.
const MAX_WORD_BYTES: usize = 32;

const STARS: [&str; 9] = ["*", " *:", " * :", "\\*", "^*", "\u{2217}", "\u{ff0a}", "\u{2605}", "\u{22c6}"];

/// The strategy whose name is the longest to begin the text, and what follows that name.
///
/// `emphasis` is the number of stars that have opened Markdown's emphasis. As many close it, so `**A**` is a node.
pub fn strategy_at(text: &str, emphasis: usize) -> Option<(Strategy, &str)> {
    for (dotted, strategy) in [("B.F.S", Strategy::Bfs), ("D.F.S", Strategy::Dfs), ("U.C.S", Strategy::Ucs)] {
        if let Some(rest) = text.strip_prefix(dotted) {
            return Some((strategy, rest));
        }
    }
    let (mut name, mut rest, mut found) = (String::new(), text, None);
    for index in 0..MAX_WORDS {
        let word = word_at(rest);
        // `B F S` are three nodes.
        let is_letter = index > 0 && word.len() == 1 && !word.eq_ignore_ascii_case("a");
        if word.is_empty() || word.len() > MAX_WORD_BYTES || is_letter {
            break;
        }
        name += &word.to_lowercase();
        rest = &rest[word.len()..];
        let stars = rest.chars().take(4).take_while(|&c| c == '*').count();
        let closes_emphasis = stars > 0 && (stars == emphasis || stars > 1 && stars != emphasis + 1);
        if let Some(after) = STARS.iter().find_map(|star| rest.strip_prefix(star))
            && name.ends_with('a')
            && !closes_emphasis
        {
            name += "star";
            rest = after;
        }
        found = named(&name).map(|strategy| (strategy, rest)).or(found);
        rest = rest.trim_start_matches([' ', '\u{a0}', '-', '_', '\u{2010}', '\u{2011}', '\u{2013}']);
    }
    found.map(|(strategy, rest)| {
        let possessive = rest.strip_prefix(['\'', '\u{2019}']).and_then(|rest| rest.strip_prefix('s'));
        (strategy, possessive.unwrap_or(rest))
    })
}

/// The one strategy that a file's name holds. A surname counts only if there is no other, as in `12-hill`.
pub fn strategy_in(name: &str) -> Option<Strategy> {
    let named = pieces(name).into_iter().filter_map(|(text, strategy)| Some((is_surname(text), strategy?)));
    let likeliest = named.min_set_by_key(|(is_surname, _)| *is_surname);
    likeliest.into_iter().map(|(_, strategy)| strategy).all_equal_value().ok()
}

/// What a file's name holds besides strategies: `12` for `12-ucs`. Beside a word, a surname stays: `Ann Hill`.
pub fn without_strategies(name: &str) -> String {
    let pieces = pieces(name);
    let is_word = |text: &str| text.len() > 1 && text.chars().all(char::is_alphabetic);
    let has_word = pieces.iter().any(|(text, strategy)| strategy.is_none() && is_word(text));
    let kept = pieces.iter().filter(|(text, strategy)| strategy.is_none() || has_word && is_surname(text));
    let kept: String = kept.map(|(text, _)| *text).collect();
    if kept == name { kept } else { kept.trim_matches([' ', '-', '_', '.']).to_owned() }
}

fn is_surname(strategy: &str) -> bool {
    ["hill", "beam", "dijkstra"].iter().any(|surname| surname.eq_ignore_ascii_case(strategy))
}

/// A file's name cut into strategies, other words and single marks.
fn pieces(name: &str) -> Vec<(&str, Option<Strategy>)> {
    let (mut rest, mut pieces) = (name, Vec::new());
    while let Some(first) = rest.chars().next() {
        let (strategy, after) = strategy_at(rest, 0).unzip();
        let after = after.unwrap_or(&rest[word_at(rest).len().max(first.len_utf8())..]);
        pieces.push((&rest[..rest.len() - after.len()], strategy));
        rest = after;
    }
    pieces
}

fn named(name: &str) -> Option<Strategy> {
    let is_search = |strategy: &Strategy| strategy.is_textbook();
    let own = Strategy::all().filter(is_search).find(|strategy| strategy.name() == name);
    let other = || OTHER_NAMES.iter().find(|(_, names)| names.split(' ').any(|known| known == name));
    own.or_else(|| other().map(|(strategy, _)| *strategy))
}
