//! Why a line of a graph, or of its heuristic, could not be read.

use itertools::Itertools;

use crate::language::error::Problem;
use crate::language::syntax::keyword::{hash_comment, is_keyword};
use crate::language::syntax::limits::code;
use crate::language::syntax::node::{Kind, Node};
use crate::language::syntax::tree::Name;
use crate::language::syntax::typographic_quote;

const ARROWS: &str = "write `S -> A 3` for one way, or `S <-> A 3` for both; the cost is 1 if left out";
const ROWS: &str = "write a node and its estimate on each line: `S 3`";

/// What arrows are drawn with, here and elsewhere.
const ARROW_SIGNS: &str = "-<>=~–—→←↔⇒⇔⟶⟷";

pub fn foreign_statement(keyword: &Name) -> Problem {
    let hint = match keyword.text {
        "level" => "give another start or goal with `--start` and `--goal`",
        "never" => "remove it, and the arrows that lead to those nodes",
        _ => "remove it: the state of a graph is a node, and its moves are the arrows",
    };
    let problem = Problem::new(format!("a file with `graph` has no `{}`", keyword.text));
    problem.at(keyword.span.clone(), "this belongs to a puzzle with rules").hint(hint)
}

pub fn in_arrow(line: &Name) -> Problem {
    if let Some(problem) = in_any_line(line) {
        return problem;
    }
    let links = code(line.text).filter(|&(at, _)| line.text[at..].starts_with("->")).collect_vec();
    let at = match links[..] {
        [] => return indented_statement(line).unwrap_or_else(|| without_link(line)),
        [(at, _)] => at,
        [_, (at, _), ..] => {
            let problem = Problem::new("a line of a graph has only one arrow");
            return problem.at(part(line, at..at + 2).span, "a second arrow").hint("give each its own line");
        }
    };
    let link = sign_around(line, at);
    if !["->", "<->"].contains(&link.text) {
        return false_link(&link);
    }
    let from = part(line, 0..link.span.start - line.span.start);
    let after = part(line, at + 2..line.text.len());
    if from.text.is_empty() || after.text.is_empty() {
        return Problem::new("an arrow needs a node at each end").at(link.span, "this arrow").hint(ARROWS);
    }
    in_name(&from).unwrap_or_else(|| in_node_and_number(&after, "a cost", ARROWS))
}

pub fn in_row(line: &Name) -> Problem {
    let problem = in_any_line(line).or_else(|| indented_statement(line));
    problem.unwrap_or_else(|| in_node_and_number(line, "an estimate", ROWS))
}

/// What follows `start` or `goal`.
pub fn in_lone_node(keyword: &Name, lines: &[&Name]) -> Problem {
    let word = keyword.text;
    let problem = Problem::new(format!("in a graph, `{word}` names one node"));
    let Some(line) = lines.last() else {
        return problem.at(keyword.span.clone(), "which node?").hint(format!("for example `{word} A`"));
    };
    let indented = || indented_statement(line).filter(|_| lines.len() > 1);
    in_any_line(line).or_else(indented).unwrap_or_else(|| {
        let others = if word == "goal" { "write a `goal` line for each; " } else { "" };
        let hint = format!("{others}a name with a space or a sign in it needs quotes: `'New York'`");
        problem.at(lines[0].span.start..line.span.end, "this is not one name").hint(hint)
    })
}

/// Some bytes of a line, without the spaces at their ends.
fn part<'s>(line: &Name<'s>, bytes: std::ops::Range<usize>) -> Name<'s> {
    let text = line.text[bytes.clone()].trim_start();
    let start = line.span.start + bytes.end - text.len();
    Name { text: text.trim_end(), span: start..start + text.trim_end().len() }
}

fn in_any_line(line: &Name) -> Option<Problem> {
    let here = |at: usize| part(line, at..at + 1).span;
    let is_comment = |&(at, c): &(usize, char)| c == '#' && line.text[..at].trim_end().len() < at.max(1);
    if let Some((at, _)) = code(line.text).find(is_comment) {
        return Some(hash_comment(here(at)));
    }
    if let Some(at) = line.text.find('"') {
        let problem = Problem::new("a node's name goes in single quotes").at(here(at), "a double quote");
        return Some(problem.hint("write `'New York'`"));
    }
    if let Some(at) = line.text.rfind('\'').filter(|_| line.text.matches('\'').count() % 2 == 1) {
        let problem = Problem::new("this quote is not closed").at(here(at), "it opens here");
        return Some(problem.hint("quotes go round a whole name, and no name can hold a `'`"));
    }
    typographic_quote(line.text, line.span.start)
}

fn indented_statement(line: &Name) -> Option<Problem> {
    let word = line.text.split_whitespace().next().filter(|word| is_keyword(word))?;
    let problem = Problem::new(format!("this `{word}` is indented, so it continues the statement above"));
    Some(
        problem
            .at(part(line, 0..word.len()).span, "not in the first column")
            .hint("remove the spaces before it"),
    )
}

/// The run of arrow signs that holds this byte.
fn sign_around<'s>(line: &Name<'s>, at: usize) -> Name<'s> {
    let is_sign = |c: char| ARROW_SIGNS.contains(c);
    let start = line.text[..at].trim_end_matches(is_sign).len();
    part(line, start..line.text.len() - line.text[at..].trim_start_matches(is_sign).len())
}

fn without_link(line: &Name) -> Problem {
    match code(line.text).find(|(_, c)| ARROW_SIGNS.contains(*c)) {
        Some((at, _)) => false_link(&sign_around(line, at)),
        None => Problem::new("this line has no arrow").at(line.span.clone(), "no `->` or `<->`").hint(ARROWS),
    }
}

fn false_link(link: &Name) -> Problem {
    let hint = if ["<-", "<--", "←"].contains(&link.text) {
        "turn it round: `A <- S` is `S -> A`"
    } else {
        ARROWS
    };
    let problem = Problem::new(format!("a graph's arrows are `->` and `<->`, not `{}`", link.text));
    problem.at(link.span.clone(), "this is not an arrow").hint(hint)
}

/// What is wrong with a text that should be one node's name.
fn in_name(name: &Name) -> Option<Problem> {
    if Node::parse(Kind::lone_node, name.text, 0).is_ok() {
        return None;
    }
    let hint = if name.text.contains([',', '\'']) {
        "write one node here, and give each of the others its own line".to_owned()
    } else {
        format!("if it is one name, put it in quotes: `'{}'`", name.text)
    };
    Some(Problem::new("a node's name is one word").at(name.span.clone(), "this is not one word").hint(hint))
}

/// `A 3`, as an arrow ends and as a heuristic's row is.
fn in_node_and_number(text: &Name, number: &str, usage: &str) -> Problem {
    let is_separator = |&(_, c): &(usize, char)| ":=,;()[]{}".contains(c);
    let last = code(text.text).filter(|(_, c)| c.is_whitespace()).last().map_or(0, |(at, _)| at);
    let name = part(text, 0..last);
    let value = part(text, last..text.text.len());
    let is_numeric = last > 0 && value.text.replace(',', ".").replace('−', "-").parse::<f64>().is_ok();
    let is_whole = value.text.bytes().all(|byte| byte.is_ascii_digit());
    if is_numeric && !is_whole && !value.text.ends_with(',') || value.text == "∞" {
        let (message, hint) = match value.text {
            it if it.starts_with(['-', '−']) => ("cannot be negative", "write 0 or more"),
            it if it.contains('.') => {
                ("is a whole number", "multiply every cost and estimate by 10, or by 100")
            }
            _ => ("is a whole number", "write it in digits alone, such as `1000`"),
        };
        return Problem::new(format!("{number} {message}")).at(value.span, "this number").hint(hint);
    }
    if let Some((at, sign)) = code(text.text).find(is_separator) {
        let problem = Problem::new(format!("`{sign}` cannot stand here"));
        return problem.at(part(text, at..at + 1).span, "only spaces go between the words").hint(usage);
    }
    if let Some(name) = name.text.strip_suffix("cost").filter(|name| name.ends_with(char::is_whitespace)) {
        let word = part(text, name.len()..last);
        return Problem::new("the number needs no word before it").at(word.span, "remove this").hint(usage);
    }
    let missing =
        || Problem::new(format!("this line needs {number}")).at(text.span.clone(), "no number").hint(usage);
    in_name(if is_numeric { &name } else { text }).unwrap_or_else(missing)
}
