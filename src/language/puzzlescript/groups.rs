//! Reads the RULES section, and arranges its rules in groups and loops, early and late.

use foldhash::HashSet;

use super::errors::{Mistake, Slip};
use super::expand::{Instance, MAX_CELLS, expand};
use super::lower::{is_idle, is_overfull, lower};
use super::names::Names;
use super::parser::{Kind, Line};
use super::rule::{self, WrittenRule};
use crate::language::checkpoint;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::turn::{Block, Commands, Movement, Program, Segment, TurnRule};

/// PuzzleScript has five bits for the number of a rigid group.
const MAX_RIGID_GROUPS: u8 = 30;

/// A rule, and those that `+` joins to it.
struct Group {
    rules: Vec<WrittenRule>,
    /// The number of the loop that it starts in.
    in_loop: Option<usize>,
}

pub fn add_rules(program: &mut Program, lines: &[Line], names: &Names, problems: &mut Vec<Problem>) {
    let groups = read_groups(lines, names, problems);
    let mut builder = Builder { program, names, problems, room: MAX_CELLS, rigid_groups: 0 };
    let (early, late) = (builder.add_blocks(&groups, false), builder.add_blocks(&groups, true));
    (program.early, program.late) = (early, late);
}

fn read_groups(lines: &[Line], names: &Names, problems: &mut Vec<Problem>) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    let mut open_loop = None;
    for line in lines {
        match &line[..] {
            [] => {}
            [word] if word.kind == Kind::ignored => problems.push(Slip::AfterComment.at(word.span.clone())),
            [word] if matches!(word.text.as_str(), "startloop" | "endloop") => {
                let starts = word.text == "startloop";
                if starts == open_loop.is_some() {
                    problems.push(Mistake::Loop.at(word.span.clone()));
                }
                open_loop = starts.then(|| word.span.clone());
            }
            _ => match (rule::read(line, names, problems), groups.last_mut()) {
                (Ok(Some(rule)), Some(group)) if rule.joins_group => group.rules.push(rule),
                (Ok(Some(rule)), _) => {
                    groups.push(Group {
                        rules: vec![rule],
                        in_loop: open_loop.as_ref().map(|span| span.start),
                    });
                }
                (Ok(None), _) => {}
                (Err(problem), _) => problems.push(problem),
            },
        }
    }
    problems.extend(open_loop.map(|span| Mistake::Loop.at(span)));
    groups
}

struct Builder<'a> {
    program: &'a mut Program,
    names: &'a Names,
    problems: &'a mut Vec<Problem>,
    room: usize,
    rigid_groups: u8,
}

impl Builder<'_> {
    fn add_blocks(&mut self, groups: &[Group], is_late: bool) -> Vec<Block> {
        let mut blocks = Vec::new();
        for groups in groups.chunk_by(|one, other| one.in_loop == other.in_loop) {
            let start = self.program.rules.len();
            for group in groups {
                let rules: Vec<_> = group.rules.iter().filter(|rule| rule.is_late == is_late).collect();
                if let Err(problem) = self.add_group(&rules) {
                    self.problems.push(problem);
                }
            }
            if self.program.rules.len() > start {
                blocks.push(Block {
                    rules: start..self.program.rules.len(),
                    is_loop: groups[0].in_loop.is_some(),
                });
            }
        }
        blocks
    }

    fn add_group(&mut self, rules: &[&WrittenRule]) -> Result<(), Problem> {
        let mut instances = Vec::new();
        for &rule in rules {
            let mut expanded =
                expand(rule, self.names, &mut self.room).map_err(|it| it.at(rule.span.clone()))?;
            expanded
                .retain(|instance| !instance.rows.iter().flatten().any(|cell| is_overfull(cell, self.names)));
            if expanded.is_empty() {
                self.problems.push(Slip::NeverMatches.at(rule.span.clone()));
            }
            instances.extend(expanded.into_iter().map(|instance| (rule, instance)));
        }
        let mut rigid_group = 0;
        if let Some((rule, _)) = instances.iter().find(|(rule, _)| rule.is_rigid) {
            if self.rigid_groups == MAX_RIGID_GROUPS {
                let most = MAX_RIGID_GROUPS.into();
                return Err(
                    Mistake::TooMany { things: "groups with a rigid rule", most }.at(rule.span.clone())
                );
            }
            self.rigid_groups += 1;
            self.program.has_rigid_rules = true;
            rigid_group = self.rigid_groups;
        }
        let start = self.program.rules.len();
        for (rule, instance) in without_repeats(&instances) {
            self.add_rule(rule, instance, rigid_group).map_err(|it| it.at(rule.span.clone()))?;
        }
        let group = start..self.program.rules.len();
        self.program.rules[start..].iter_mut().for_each(|rule| rule.group = group.clone());
        Ok(())
    }
}

impl<'a> Builder<'a> {
    fn add_rule(
        &mut self,
        rule: &WrittenRule,
        instance: &Instance,
        rigid_group: u8,
    ) -> Result<(), Mistake<'a>> {
        let first = self.program.segments.len();
        let (mut segments, mut rows) = (Vec::new(), Vec::new());
        for row in &instance.rows {
            let start = first + segments.len();
            for cells in row.chunk_by(|_, next| !next.follows_ellipsis) {
                checkpoint::spend(64 * cells.len());
                let cells = cells.iter().map(|cell| lower(cell, rule.has_replacement, self.names));
                segments
                    .push(Segment { direction: instance.direction, cells: cells.collect::<Result<_, _>>()? });
            }
            rows.push(start..first + segments.len());
        }
        let mut cells = segments.iter().flat_map(|segment| &segment.cells);
        let has_writes =
            rule.is_rigid || cells.any(|cell| cell.writes.iter().any(|write| !is_idle(write, cell)));
        // Two rows can match one cell. The second then puts back what the first has changed, so it keeps its idle writes.
        if rows.len() == 1 && !rule.is_rigid {
            for cell in segments.iter_mut().flat_map(|segment| &mut segment.cells) {
                let writes = std::mem::take(&mut cell.writes);
                cell.writes = writes.into_iter().filter(|write| !is_idle(write, cell)).collect();
            }
        }
        // What is left out here only plays a sound or shows a message.
        if has_writes || rule.commands != Commands::default() {
            let WrittenRule { is_rigid, commands, .. } = *rule;
            self.program.segments.extend(segments);
            self.program.rules.push(TurnRule {
                group: 0..0,
                rigid_group,
                is_rigid,
                rows,
                has_writes,
                commands,
            });
        }
        Ok(())
    }
}

/// Of equal rules in a group, PuzzleScript keeps the last. Direction does not tell rules of single cells apart.
fn without_repeats<'a>(instances: &'a [(&'a WrittenRule, Instance)]) -> Vec<&'a (&'a WrittenRule, Instance)> {
    let mut seen = HashSet::default();
    let is_new = |(rule, instance): &&'a (&WrittenRule, Instance)| {
        let is_directed = instance.rows.iter().any(|row| row.len() > 1);
        let direction = if is_directed { instance.direction } else { Movement::Still };
        seen.insert((direction, &instance.rows, rule.is_rigid, rule.has_replacement, rule.commands))
    };
    let mut kept: Vec<_> = instances.iter().rev().filter(is_new).collect();
    kept.reverse();
    kept
}
