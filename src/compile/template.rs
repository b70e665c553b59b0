//! A rule with its names resolved, and everything checked that does not depend on where it applies.

use foldhash::HashSet;
use itertools::Itertools;

use super::budget::Budget;
use super::formula::{Fixed, Formula, Held, Question, Region};
use super::names::Meaning;
use super::pattern::Part;
use super::scope::{Scope, lacks};
use super::vocabulary::{Role, spelled_number};
use crate::error::{Problem, plural};
use crate::model::{Direction, Shape, Span};
use crate::syntax::tree::{self, Action, Heading, Loop, LoopName, Name, Rule};
use crate::syntax::{ACTIONS, false_arrow};

pub struct Template {
    pub loops: Vec<Values>,
    /// As written: `k` or `?p`.
    pub loop_names: Vec<String>,
    pub turns: Vec<Turn>,
    /// Whether every one-row part must be a single cell, because the rule names no direction.
    pub is_aimless: bool,
    pub parts: Vec<Part>,
    pub slot_count: usize,
    pub guard: Option<Question>,
    pub effects: Vec<(Effect, Span)>,
    pub cost: Option<Formula>,
}

/// What one loop runs through.
pub enum Values {
    /// Without an end, up to the number of cells.
    Range(Fixed, Option<Fixed>),
    /// A number or a symbol for each of the loop's names.
    Rows(Vec<Vec<i64>>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn {
    pub direction: Direction,
    pub mirrored: bool,
}

pub enum Effect {
    /// By position among the counters.
    Assign(usize, Formula),
    Cycle(Vec<Held>, Vec<Region>),
    Reverse,
    Rotate(Fixed),
    Permute(Vec<Vec<Fixed>>, Option<Fixed>),
}

impl Scope<'_, '_> {
    pub fn template(&mut self, rule: &Rule, budget: &Budget) -> Result<Template, Problem> {
        self.check_outline(rule)?;
        let loops: Vec<_> = rule.loops.iter().map(|each| self.values(each, budget)).try_collect()?;
        let parts = rule.rewrite.as_ref().map_or(Ok(Vec::new()), |rewrite| self.parts(rewrite))?;
        (self.has_pattern, self.has_place) = (rule.rewrite.is_some(), rule.rewrite.is_some());
        let mut effects = Vec::new();
        for (action, span) in &rule.actions {
            effects.push((self.effect(action, span, rule)?, span.clone()));
        }
        let is_flat = matches!(self.shape, Some(Shape::Line | Shape::Ring));
        let template = Template {
            turns: self.turns(rule)?,
            is_aimless: !is_flat && rule.directions.as_ref().is_none_or(|list| list.headings.is_empty()),
            guard: rule.guard.as_ref().map(|guard| self.question(guard)).transpose()?,
            cost: rule.cost.as_ref().map(|cost| self.formula(cost)).transpose()?,
            loop_names: self.loops.clone(),
            slot_count: self.cells.len(),
            loops,
            parts,
            effects,
        };
        template.created().into_iter().for_each(|symbol| self.vocabulary.note_created(symbol));
        Ok(template)
    }

    fn check_outline(&self, rule: &Rule) -> Result<(), Problem> {
        let rewrite = rule.rewrite.as_ref();
        if let Some(arrow) = rewrite.and_then(|rewrite| rewrite.false_arrow.as_ref()) {
            let is_drawn =
                arrow.text.chars().last().is_some_and(|tip| self.vocabulary.start_mentions(&tip.to_string()));
            if rule.actions.is_empty() || !is_drawn {
                return Err(false_arrow(arrow));
            }
        }
        if rule.actions.is_empty() && rewrite.is_none_or(|rewrite| rewrite.right.is_none()) {
            return Err(Problem::new(format!("the rule `{}` changes nothing", rule.name.text))
                .at(rule.name.span.clone(), "it has neither a right side nor an action")
                .hint("say what the pattern becomes, as in `R_ -> _R`, or add an action with `do`"));
        }
        match (&rule.directions, rewrite) {
            (Some(directions), None) => Err(Problem::new("this rule has directions, but no pattern to turn")
                .at(directions.span.clone(), "nothing points these ways")
                .hint("remove the directions, or add a pattern such as `?`")),
            (_, Some(rewrite)) => self.need_board(&rewrite.left.span).map(drop),
            (None, None) => Ok(()),
        }
    }

    fn values(&mut self, each: &Loop, budget: &Budget) -> Result<Values, Problem> {
        match each {
            Loop::Range(name, first, last) => {
                if last.is_none() {
                    self.need_board(&first.span)
                        .map_err(|problem| problem.hint("give the range an end, as in `1..5`"))?;
                }
                let mut bound = |bound| self.fixed(bound, "a loop's bound");
                let values = Values::Range(bound(first)?, last.as_ref().map(bound).transpose()?);
                self.add_number_loop(name).map(|()| values)
            }
            Loop::List(variable, symbols) => {
                self.add_symbol_loop(variable)?;
                let row = |symbol| self.symbol(symbol, Role::Listed).map(|symbol| vec![symbol]);
                symbols.iter().map(row).try_collect().map(Values::Rows)
            }
            Loop::Rows(columns, name) => {
                let table = self.table(name, columns.len())?;
                for column in columns {
                    match column {
                        LoopName::Number(name) => self.add_number_loop(name)?,
                        LoopName::Symbol(variable) => self.add_symbol_loop(variable)?,
                    }
                }
                // Looking a word up takes several steps' time.
                budget.work(8 * table.rows.len() * columns.len())?;
                let row = |row: &Vec<_>| {
                    row.iter().zip(columns).map(|(word, name)| self.column(word, name)).collect()
                };
                table.rows.iter().map(row).try_collect().map(Values::Rows)
            }
        }
    }

    fn column(&mut self, word: &tree::Symbol, column: &LoopName) -> Result<i64, Problem> {
        let LoopName::Number(name) = column else { return self.symbol(word, Role::Other) };
        spelled_number(word.text).ok_or_else(|| {
            Problem::new(format!("the loop takes this column as the number `{}`", name.text))
                .at(word.span.clone(), "not a whole number")
                .hint("a column of symbols needs a `?` name, as in `for ?f ?t km in roads`")
        })
    }

    fn effect(&mut self, action: &Action, span: &Span, rule: &Rule) -> Result<Effect, Problem> {
        Ok(match action {
            Action::Assign(name, value) => Effect::Assign(self.counter(name)?, self.formula(value)?),
            Action::Cycle(members, places) => {
                Effect::Cycle(self.cycle(members, span)?, self.regions(places)?)
            }
            Action::Reverse => self.check_row(rule, "reverse", span).map(|()| Effect::Reverse)?,
            Action::Rotate(amount) => {
                self.check_row(rule, "rotate", span)?;
                Effect::Rotate(self.fixed(amount, "the amount of `rotate`")?)
            }
            Action::Permute(orbits, times) => {
                self.need_board(span)?;
                self.vocabulary.carries_any = true;
                let times =
                    times.as_ref().map(|times| self.fixed(times, "the amount of `times`")).transpose()?;
                let orbit =
                    |orbit: &Vec<_>| orbit.iter().map(|cell| self.fixed(cell, "a cell's number")).collect();
                Effect::Permute(orbits.iter().map(orbit).try_collect()?, times)
            }
        })
    }

    fn counter(&self, name: &Name) -> Result<usize, Problem> {
        let Name { text, span } = name;
        let declare = format!("declare a counter: `counter {text} in 0..9 = 0`");
        match self.names.find(text) {
            Some(Meaning::Counter(position)) => Ok(*position),
            Some(other) => {
                Err(Problem::new(format!("`{text}` is a {}, which no move can change", other.noun()))
                    .at(span.clone(), "not a counter")
                    .hint(format!("instead of it, {declare}")))
            }
            None => {
                let counters = self.names.all().filter(|(_, meaning)| matches!(meaning, Meaning::Counter(_)));
                let problem = Problem::new(format!("there is no counter called `{text}`"))
                    .at(span.clone(), "unknown counter");
                Err(problem.suggest(text, counters.map(|(name, _)| name).chain(ACTIONS), &declare))
            }
        }
    }

    fn cycle(&mut self, members: &[tree::Member], span: &Span) -> Result<Vec<Held>, Problem> {
        let outer = self.fixed.replace("the symbols of a `cycle`");
        let members: Result<Vec<_>, _> =
            members.iter().map(|member| self.member(member, Role::Other)).collect();
        self.fixed = outer;
        let members = members?;
        let mut symbols =
            members.iter().filter_map(|held| if let Held::Symbol(it) = held { Some(it) } else { None });
        if members.len() < 2 || !symbols.all_unique() {
            return Err(Problem::new("a `cycle` needs two or more symbols, all different")
                .at(span.clone(), "which symbol follows which?")
                .hint(
                    "list each once, with spaces between; the last steps to the first: `cycle 0 1 2 at here`",
                ));
        }
        Ok(members)
    }

    fn check_row(&mut self, rule: &Rule, action: &str, span: &Span) -> Result<(), Problem> {
        self.vocabulary.carries_any = true;
        let label = match &rule.rewrite {
            None => "this rule has no pattern",
            Some(rewrite) if rewrite.right.is_some() => "this rule has a right side",
            Some(rewrite) if rewrite.left.parts.len() > 1 => "this pattern has several parts",
            Some(rewrite) if rewrite.left.parts[0].rows.len() > 1 => "this pattern has several rows",
            Some(_) => return Ok(()),
        };
        let amount = if action == "rotate" { " 1" } else { "" };
        Err(Problem::new(format!("`{action}` needs a one-row pattern with no right side"))
            .at(span.clone(), label)
            .hint(format!("for example `?{{3}} do {action}{amount}`; `permute` moves any cells")))
    }

    fn turns(&self, rule: &Rule) -> Result<Vec<Turn>, Problem> {
        use Direction::{DownLeft, DownRight, Right, UpLeft, UpRight};
        let (Some(list), Some(rewrite), Some(shape)) = (&rule.directions, &rule.rewrite, self.shape) else {
            return Ok(vec![Turn { direction: Right, mirrored: false }]);
        };
        let mut directions = if list.headings.is_empty() { vec![Right] } else { Vec::new() };
        for (heading, span) in &list.headings {
            match (heading, shape) {
                (Heading::One(way), _) => self.check_direction(*way, span).map(|()| directions.push(*way))?,
                (Heading::Any, _) => directions.extend(shape.directions()),
                (Heading::Diagonals, Shape::Grid | Shape::Torus) => {
                    directions.extend([DownRight, DownLeft, UpLeft, UpRight])
                }
                (Heading::Diagonals, _) => return Err(lacks(shape, "direction", "diagonals", span)),
            }
        }
        if rewrite.left.parts.iter().any(|part| part.rows.len() > 1) {
            let refuse = |message, hint| {
                Err(Problem::new(message).at(list.span.clone(), "it cannot be turned so").hint(hint))
            };
            if shape == Shape::Triangle && (list.mirrored || directions.iter().any(|&way| way != Right)) {
                let message = "on a triangle, a pattern of several rows can only point `right`, unmirrored";
                return refuse(
                    message,
                    "remove the directions, and write a rule for each way that it can lie",
                );
            }
            if directions.iter().any(|way| !shape.directions().contains(way)) {
                return refuse(
                    "a pattern of several rows cannot go diagonally",
                    "draw the diagonal, with `-` around it: `A-/-B`",
                );
            }
        }
        let flips: &[bool] = if list.mirrored { &[false, true] } else { &[false] };
        let turns = directions.into_iter().unique().cartesian_product(flips);
        Ok(turns.map(|(direction, &mirrored)| Turn { direction, mirrored }).collect())
    }
}

impl<'t> Scope<'_, 't> {
    fn table(&self, name: &Name, columns: usize) -> Result<&'t tree::Table<'t>, Problem> {
        let Name { text, span } = name;
        let Some(Meaning::Table(table, _)) = self.names.find(text) else {
            let tables = self.names.all().filter(|(_, meaning)| matches!(meaning, Meaning::Table(..)));
            let problem =
                Problem::new(format!("there is no table called `{text}`")).at(span.clone(), "not a table");
            let otherwise =
                format!("a loop takes a table, a list such as `[A B]`, or a range such as `1..{text}`");
            return Err(problem.suggest(text, tables.map(|(name, _)| name), &otherwise));
        };
        if table.rows[0].len() != columns {
            return Err(Problem::new(format!(
                "this loop has {} for the rows of `{text}`",
                plural(columns, "name")
            ))
            .at(span.clone(), format!("it has {}", plural(table.rows[0].len(), "column")))
            .hint("give each column a name: `?a` for symbols, and a plain one for numbers"));
        }
        Ok(table)
    }
}

impl Template {
    /// The symbols that the rule writes without needing them.
    fn created(&self) -> Vec<i64> {
        let key = |held: &Held| match *held {
            Held::Symbol(symbol) => Some((Some(symbol), None)),
            Held::Loop(position) => Some((None, Some(position))),
            Held::Cell(..) => None,
        };
        let needed: HashSet<_> =
            self.parts.iter().flat_map(|part| part.left.held()).filter_map(key).collect();
        let written = self.parts.iter().flat_map(|part| &part.right).flat_map(|side| side.held());
        let cycled = self.effects.iter().flat_map(|(effect, _)| match effect {
            Effect::Cycle(members, _) => &members[..],
            _ => &[],
        });
        let fresh = written.chain(cycled).filter_map(key).unique().filter(|key| !needed.contains(key));
        fresh
            .flat_map(|(symbol, position)| symbol.into_iter().chain(self.symbols_of_loop(position)))
            .collect()
    }

    fn symbols_of_loop(&self, position: Option<usize>) -> Vec<i64> {
        let mut columns = self.loops.iter().flat_map(|values| match values {
            Values::Range(..) => vec![(&[][..], 0)],
            Values::Rows(rows) => (0..rows[0].len()).map(|column| (&rows[..], column)).collect(),
        });
        let (rows, column) = position.and_then(|position| columns.nth(position)).unwrap_or_default();
        rows.iter().map(|row| row[column]).collect()
    }
}
