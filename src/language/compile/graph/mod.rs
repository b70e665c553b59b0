//! A file with `graph`, as a model of one cell that holds the node.

mod arrows;
mod nodes;
mod scale;

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;

use super::Setup;
use super::compiler::Compiler;
use super::errors::BoardError;
use super::level_data::LevelData;
use super::names::Names;
use super::parsed_file::ParsedFile;
use super::quota::Quota;
use super::setup::Rejection;
use crate::language::error::{ErrorKind, Input, MAX_PROBLEMS, Problem};
use crate::language::model::{
    Board, Condition, Contents, Estimate, Expr, Goal, Graph, Model, NodeId, Operator, Rule, Scale, Shape,
    Span, State, Table, Term, ValueSet,
};
use crate::language::syntax::tree;
use crate::language::syntax::tree::HeuristicRows;
pub use nodes::read_node;
use nodes::{Nodes, is_at};

/// The one rule, as saved results name it.
const RULE: &str = "go";

pub fn assemble(
    book: &ParsedFile,
    graph: &tree::Graph,
    setup: &Setup,
    quota: &Quota,
) -> Result<(Model, Vec<Problem>), Rejection> {
    let file = &book.file;
    let (names, clashes) = Names::declare_all(file);
    let problems = file.unread.iter().map(|unread| unread.problem.clone()).chain(clashes).collect_vec();
    if !problems.is_empty() {
        return Err(Rejection::InFile(problems));
    }
    if setup.level.is_some() {
        return Err(Rejection::InSetup(no_levels().into()));
    }
    let mut compiler = Compiler::new(book, &names, quota, Some(Shape::Line));
    if let Some(problem) = setup.params.iter().find_map(|(name, _)| compiler.unknown_param(name)) {
        return Err(Rejection::InSetup(problem.about(Input::Param).into()));
    }
    let nodes = compiler.nodes(graph).map_err(|problem| Rejection::InFile(vec![problem]))?;
    compiler.finish_graph(graph, &nodes, setup)
}

pub fn no_levels() -> Problem {
    BoardError::LevelsOfGraph.without_span()
}

impl Compiler<'_> {
    fn finish_graph(
        mut self,
        graph: &tree::Graph,
        nodes: &Nodes,
        setup: &Setup,
    ) -> Result<(Model, Vec<Problem>), Rejection> {
        let file = self.file;
        self.board = Arc::new(Board::new(Shape::Line, 1, 1, |_| false));

        let start = self.chosen(nodes, Input::Start, graph.start.as_slice(), setup.start.as_deref())?;
        let targets = graph.goals.iter().map(|goal| goal.target.clone()).collect_vec();
        let goals = self.chosen(nodes, Input::Goal, &targets, setup.goal.as_deref())?;
        self.start = vec![start.first().map_or(0, |(node, _)| *node)];
        let params = self.params(&setup.params, &LevelData::default())?;
        let mut words: HashMap<_, _> = self
            .each(
                &graph.goals,
                |it| it.target.span.clone(),
                |this, it| Ok((it.target.span.clone(), this.goal_words(it)?)),
            )
            .into_iter()
            .collect();
        let scale = scale::choose(graph).map_err(|problem| Rejection::InFile(vec![problem]))?;
        let heuristics = self.graph_heuristics(graph, nodes, scale);
        let expectations = self.each(&file.expectations, |it| it.span.clone(), Self::expectation);
        self.problems.extend(self.vocabulary.problems(""));
        if !self.problems.is_empty() {
            return Err(Rejection::InFile(self.problems));
        }
        let (arrows, mut found_warnings) = arrows::list(graph, nodes, scale);
        let moves = arrows::moves(&arrows, scale, |cost| self.vocabulary.intern(cost, &graph.span));
        let moves = moves.map_err(|problem| Rejection::InFile(vec![problem]))?;
        found_warnings.extend(self.names.unused(|_| false));
        found_warnings.truncate(MAX_PROBLEMS);
        let goal = |(node, span)| Goal {
            tests: is_at(node),
            condition: Condition::TRUE,
            words: words.remove(&span).flatten(),
            span,
        };
        let model = Model {
            title: file.title.map(str::to_owned),
            params,
            board: self.board,
            symbols: Arc::new(self.vocabulary.symbols),
            counters: Vec::new(),
            maps: Vec::new(),
            rules: Arc::new([Rule { name: RULE.to_owned(), span: graph.span.clone() }]),
            moves: moves.into(),
            follow_ups: Arc::default(),
            marks: Arc::default(),
            looks: Arc::default(),
            start: State { values: self.start },
            goals: goals.into_iter().unique_by(|(node, _)| *node).map(goal).collect(),
            has_sorted_goal: false,
            sliding_pieces: Default::default(),
            is_tailored: false,
            nevers: Default::default(),
            heuristics,
            expectations,
            missing_cells: Vec::new(),
            start_nevers: Default::default(),
            is_flat: false,
            notes: Vec::new(),
            graph: Some(Arc::new(Graph { nodes: nodes.names().map(str::to_owned).collect(), arrows, scale })),
        };
        Ok((model, found_warnings))
    }

    /// The nodes that the file's `start` or `goal` lines name, or the one that replaces them.
    fn chosen(
        &mut self,
        nodes: &Nodes,
        input: Input,
        own: &[tree::Symbol],
        given: Option<&str>,
    ) -> Result<Vec<(NodeId, Span)>, Rejection> {
        let keyword = if input == Input::Start { "start" } else { "goal" };
        if own.is_empty() && given.is_none() {
            let example = if keyword == "start" { nodes.names().next() } else { nodes.names().last() };
            let example = crate::language::model::quote(example.unwrap_or_default(), true);
            self.problems.push(BoardError::GraphLacks { keyword, example: &example }.without_span());
        }
        let own = self.each(own, |it| it.span.clone(), |_, it| Ok((nodes.find(it)?, it.span.clone())));
        Ok(match given {
            Some(text) => vec![(read_node(nodes.names(), input, text)?, 0..0)],
            None => own,
        })
    }

    /// Those given as rows and those given as formulas, in file order.
    fn graph_heuristics(&mut self, graph: &tree::Graph, nodes: &Nodes, scale: Scale) -> Vec<Estimate> {
        let formulas = &self.file.heuristics;
        let names = formulas.iter().map(|it| &it.name).chain(graph.heuristics.iter().map(|it| &it.name));
        self.check_unique("heuristic", names.sorted_by_cached_key(|name| name.span.start));
        let mut all = self.each(formulas, |it| it.name.span.clone(), Self::heuristic);
        if scale != Scale::WHOLE {
            // A formula gives its value in the author's units.
            for Estimate { value, .. } in &mut all {
                *value =
                    Expr::Binary(Operator::Multiply, Box::new([value.clone(), Expr::number(scale.factor())]));
            }
        }
        all.extend(self.each(
            &graph.heuristics,
            |it| it.name.span.clone(),
            |this, it| this.rows(it, nodes, scale),
        ));
        all.sort_by_cached_key(|estimate| estimate.span.start);
        all
    }

    fn rows(
        &self,
        HeuristicRows { name, rows }: &HeuristicRows,
        nodes: &Nodes,
        scale: Scale,
    ) -> Result<Estimate, Problem> {
        let mut values = vec![None; nodes.names().len()];
        for (node, value) in rows {
            if let Some(first) = values[nodes.find(node)? as usize].replace(scale::units(scale, value)) {
                let error = BoardError::RepeatedEstimate {
                    node: node.text,
                    name: name.text,
                    first: scale.decimal(first),
                };
                return Err(error.at(node.span.clone()));
            }
        }
        let values = (0..).zip(values.into_iter().map(Option::unwrap_or_default));
        let symbols = &self.vocabulary.symbols;
        let rows: BTreeMap<_, _> =
            values.clone().map(|(node, value)| (symbols.term(node), Term::Number(value))).collect();
        let value = if rows.len() == nodes.names().len() {
            // Tables are known by name, and none of the file's has a space in its own.
            let table = Table { name: format!("heuristic {}", name.text), contents: Contents::Rows(rows) };
            Expr::Lookup(Arc::new(table), Box::new(Expr::Cell(0)))
        } else {
            // The nodes `1` and `01` would be one key of a table.
            let term = |(node, value)| (Condition::Holds(0, ValueSet::one(node)), Expr::number(value));
            Expr::Total(Operator::Add, values.map(term).collect())
        };
        Ok(Estimate { name: name.text.to_owned(), value, span: name.span.clone() })
    }
}
