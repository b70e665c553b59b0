//! A game without its decoration: the rules, and the writes, that bear on no relevant object are left out.
//!
//! This is program slicing (Weiser, 1981). Shadows and joined-up walls are often redrawn in every turn, which is most of
//! the turn's work, and they make a state several times as long. The slice nearly always plays as the game does. It may
//! not, since a change to decoration can keep a loop or `again` going.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::relevance::{has_effect, relevant_objects};
use crate::engine::task::object_reach::ObjectReach;
use crate::language::model::turn::{Block, Program, TurnRule};
use crate::language::model::{GameLevel, State};

pub fn slice(level: &GameLevel, start: &State) -> GameLevel {
    let program = &*level.program;
    let reach = ObjectReach::new(program, level.grid(start));
    let relevant = relevant_objects(&reach);
    let mut is_relevant_layer = vec![false; program.layer_count];
    relevant.ones().for_each(|object| is_relevant_layer[program.layer_of[object]] = true);

    let kept = program.rules.iter().positions(|rule| has_effect(&reach, rule, &relevant)).collect_vec();
    let renumbered = |rules: &Range<usize>| {
        kept.partition_point(|&rule| rule < rules.start)..kept.partition_point(|&rule| rule < rules.end)
    };
    let blocks = |blocks: &[Block]| {
        blocks.iter().map(|block| Block { rules: renumbered(&block.rules), ..*block }).collect()
    };
    let mut slice = Program {
        rules: Vec::new(),
        segments: Vec::new(),
        early: blocks(&program.early),
        late: blocks(&program.late),
        ..program.clone()
    };
    for rule in kept.iter().map(|&rule| &program.rules[rule]) {
        let segments = program.segments_of(rule);
        let shift = segments.start - slice.segments.len();
        let rows = rule.rows.iter().map(|row| row.start - shift..row.end - shift).collect();
        slice.rules.push(TurnRule { group: renumbered(&rule.group), rows, ..*rule });
        slice.segments.extend_from_slice(&program.segments[segments]);
    }
    for pattern in slice.segments.iter_mut().flat_map(|segment| &mut segment.cells) {
        pattern.writes.retain(|write| is_relevant_layer[write.layer]);
    }
    GameLevel { program: Arc::new(slice), ..level.clone() }
}
