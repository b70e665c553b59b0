//! Error recovery, so that one run reports the problems that the first would hide.
//!
//! If a mistake has an obvious correction, a corrected copy of the file is compiled. Otherwise the file is checked
//! without a board, and only the problems that cannot depend on the unread statements are kept.

use std::sync::Arc;

use foldhash::HashSet;
use itertools::Itertools;

use super::Setup;
use super::compiler::Compiler;
use super::level_data::LevelData;
use super::names::Names;
use super::parsed_file::ParsedFile;
use super::quota::Quota;
use crate::language::error::{Error, MAX_PROBLEMS, Problem, SourceText};
use crate::language::model::{Shape, Span};
use crate::language::syntax;
use crate::language::syntax::tree::File;
use crate::language::syntax::{CorrectedText, false_arrow, tree};

/// `problem` kept the text from being read at all. If that is an indented first statement, the others follow it.
pub fn past_first_indent(source: &SourceText, problem: Problem) -> Vec<Problem> {
    let others = syntax::correct_first_indent(&source.text).into_iter().flat_map(|corrected| {
        let copy = Arc::new(SourceText::new(&source.name, &corrected.text));
        let error = ParsedFile::parse(&copy).and_then(|book| book.compile(&Setup::default())).err();
        // A start or a goal that is missing may yet come from a flag.
        in_original(error, &copy, &corrected).into_iter().filter(|other| other.label.is_some())
    });
    let others = others.filter(|other| *other != problem).collect_vec();
    [vec![problem], others].concat()
}

/// The mistyped keywords, and the problems that remain if they are corrected. `None` if they were no typos after all.
pub fn past_mistyped_keywords(book: &ParsedFile, setup: &Setup) -> Option<Vec<Problem>> {
    let unread = &book.file.unread;
    let corrected =
        syntax::correct_keywords(&book.source.text, &book.file).filter(|_| unread.len() < MAX_PROBLEMS)?;
    let copy = Arc::new(SourceText::new(&book.source.name, &corrected.text));
    let reads_better = |other: &ParsedFile| other.file.unread.len() + corrected.changes() <= unread.len();
    let error = ParsedFile::parse(&copy).ok().filter(reads_better)?.compile(setup).err();
    let typos = unread.iter().filter(|it| it.mistyped_keyword().is_some()).map(|it| it.problem.clone());
    Some(typos.chain(in_original(error, &copy, &corrected)).collect())
}

/// The problems of a corrected copy, at their places in the author's text.
fn in_original(error: Option<Error>, copy: &Arc<SourceText>, corrected: &CorrectedText) -> Vec<Problem> {
    let error = error.filter(|error| error.source.as_ref().is_some_and(|source| Arc::ptr_eq(source, copy)));
    let mut problems = error.map_or(Vec::new(), |error| error.problems);
    for (span, _) in problems.iter_mut().filter_map(|problem| problem.label.as_mut()) {
        *span = corrected.original(span);
    }
    problems
}

/// `problems` leave the board or some names unknown. This adds those that depend on neither.
pub fn with_independent(book: &ParsedFile, quota: &Quota, mut problems: Vec<Problem>) -> Vec<Problem> {
    let Some(cause) = problems.first().filter(|_| book.file.unread.len() < MAX_PROBLEMS) else {
        return problems;
    };
    // A grid has every direction, so no rule is blamed for one.
    let shape = book.file.board.as_ref().map_or(Shape::Grid, |board| board.shape);
    let uncertain = UncertainParts::new(book);
    let is_sure = |problem: &Problem| problem.label.as_ref().is_some_and(|(span, _)| !uncertain.touch(span));
    let is_new = |problem: &Problem| problem.message != cause.message && !problems.contains(problem);
    let others =
        without_board(book, quota, shape, cause).into_iter().filter(is_sure).filter(is_new).collect_vec();
    if !quota.is_spent() {
        problems.extend(others);
    }
    problems
}

/// What is wrong with the statements before any is laid on a board. `cause` is why there is none.
fn without_board(book: &ParsedFile, quota: &Quota, shape: Shape, cause: &Problem) -> Vec<Problem> {
    let file = &book.file;
    let (names, _) = Names::declare_all(file);
    let mut compiler = Compiler::new(book, &names, quota, Some(shape));
    compiler.start_problem = Some(cause.clone());
    compiler.params(&[], &LevelData::default()).expect("only a level's statements end the work");
    compiler.each(&file.aliases, |alias| alias.symbol.span.clone(), Compiler::alias);
    compiler.name_marks();
    compiler.attempt(&(0..0), Compiler::note_own_starts);
    compiler.is_laid = true;
    compiler.each(&file.counters, |counter| counter.name.span.clone(), Compiler::counter);
    compiler.declare_marks();
    compiler.maps(&LevelData::default(), false);
    compiler.rules();
    compiler.each(&file.nevers, tree::Never::span, |this, never| match never {
        tree::Never::When(condition) => this.scope().predicate(condition).map(drop),
        tree::Never::Pattern(pattern) => this.query(pattern).map(drop),
    });
    compiler.each(&file.heuristics, |it| it.name.span.clone(), |this, it| this.scope().formula(&it.value));
    compiler.note_goals();
    compiler.problems
}

/// The parts of a file whose meaning may change when its unread statements are corrected.
struct UncertainParts<'s> {
    text: &'s str,
    /// Those that such a statement may declare or draw, the names that were refused, and those of levels' data.
    words: HashSet<&'s str>,
    /// The statements that an unread line may have been meant to continue.
    statements: Vec<Span>,
}

impl<'s> UncertainParts<'s> {
    fn new(book: &'s ParsedFile) -> Self {
        let (text, unread) = (&*book.source.text, &book.file.unread);
        let (_, clashes) = Names::declare_all(&book.file);
        let refused = clashes.into_iter().filter_map(|clash| clash.label).map(|(span, _)| &text[span]);
        let declaring =
            unread.iter().filter(|it| !matches!(it.keyword, Some("rule" | "then" | "goal" | "//")));
        let of_levels = book.file.level_data.iter().map(|(_, name)| name.text);
        let above = |end: usize| {
            let mut starts = text[..end].rmatch_indices(['\n', '\r']).map(|(at, _)| at + 1);
            starts.find(|&at| text[at..end].starts_with(char::is_alphabetic)).unwrap_or(0)..end
        };
        Self {
            text,
            words: declaring.map(|it| it.text).chain(refused).chain(of_levels).flat_map(words).collect(),
            statements: unread.iter().filter(|it| it.keyword.is_none()).map(|it| above(it.offset)).collect(),
        }
    }

    fn touch(&self, span: &Span) -> bool {
        self.statements.iter().any(|statement| statement.contains(&span.start))
            || words(&self.text[span.clone()]).any(|word| self.words.contains(word))
    }
}

/// The names in a text, and the signs of other alphabets, which may be symbols.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let names = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    let signs = text.matches(|c: char| !c.is_ascii() && !c.is_alphanumeric());
    names.filter(|name| name.contains(char::is_alphabetic)).chain(signs)
}

/// In `R_ > _R do n = 1`, a problem with the cell `>` shows that it is an arrow, and the others in that pattern go.
pub fn blame_arrows(file: &File, mut problems: Vec<Problem>) -> Vec<Problem> {
    let lies_in = |problem: &Problem, part: &Span| {
        problem.label.as_ref().is_some_and(|(span, _)| part.contains(&span.start))
    };
    for rewrite in file.rules_and_steps().filter_map(|rule| rule.rewrite.as_ref()) {
        if let Some(arrow) = &rewrite.possible_arrow
            && !arrow.text.starts_with(char::is_alphabetic)
            && problems.iter().any(|problem| lies_in(problem, &arrow.span))
        {
            problems.retain(|problem| !lies_in(problem, &rewrite.left.span));
            problems.push(false_arrow(arrow));
        }
    }
    problems
}
