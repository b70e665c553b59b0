//! The objects that bear on winning, as against shadows, trails and other decoration.
//!
//! This is backward reachability from the win conditions and the commands. An object is relevant if it is tested by a rule
//! that changes a relevant one, or if it can stand in the way of one.

use crate::engine::task::object_reach::ObjectReach;
use crate::language::checkpoint;
use crate::language::model::turn::{
    CellPattern, Commands, LayerTest, LayerWrite, Movements, NOTHING, Object, ObjectSet, Program, TurnRule,
};

pub fn patterns<'a>(
    program: &'a Program,
    rule: &TurnRule,
) -> impl Iterator<Item = &'a CellPattern> + Clone + use<'a> {
    program.segments[program.segments_of(rule)].iter().flat_map(|segment| &segment.cells)
}

/// The objects that a write can find in its layer, which may be none.
pub fn written_over<'a>(
    reach: &'a ObjectReach,
    pattern: &'a CellPattern,
    write: &'a LayerWrite,
) -> impl Iterator<Item = Object> + 'a {
    let test = pattern.tests.iter().find(|test| test.layer == write.layer);
    let objects =
        reach.may_exist.ones().filter(move |&object| test.is_none_or(|it| it.objects.contains(object)));
    objects
        .map(|object| object as Object)
        .filter(|&it| it == NOTHING || reach.program.layer(it) == write.layer)
}

pub fn relevant_objects(reach: &ObjectReach) -> ObjectSet {
    let program = reach.program;
    let mut relevant = ObjectSet::with_capacity(program.layer_of.len());
    program.filters.iter().flat_map(|filter| &filter.0).for_each(|set| relevant.union_with(set));
    let mut others = reach.rules.clone();
    loop {
        let known = relevant.count_ones(..);
        for mover in relevant.intersection(&reach.moved).collect::<Vec<_>>() {
            let layer = program.layer_of[mover];
            relevant.extend(program.objects().filter(|&it| program.layer(it) == layer).map(usize::from));
        }
        others.retain(|rule| {
            let is_relevant = has_effect(reach, rule, &relevant);
            if is_relevant {
                let tests = patterns(program, rule).flat_map(|pattern| &pattern.tests);
                relevant.extend(tests.flat_map(|test| named_by(program, test)).map(usize::from));
            }
            !is_relevant
        });
        if relevant.count_ones(..) == known {
            return relevant;
        }
    }
}

/// The objects that a test asks for, or else those that it forbids.
fn named_by(program: &Program, test: &LayerTest) -> impl Iterator<Item = Object> {
    let differs =
        |&object: &Object| test.objects.contains(object.into()) != test.objects.contains(NOTHING.into());
    program.objects().filter(|&object| program.layer(object) == test.layer).filter(differs)
}

/// Whether a rule can change a relevant object, or end the turn in a way of its own.
pub fn has_effect(reach: &ObjectReach, rule: &TurnRule, relevant: &ObjectSet) -> bool {
    let changes_relevant = |pattern, write: &LayerWrite| {
        checkpoint::spend(relevant.len());
        written_over(reach, pattern, write).any(|old| {
            let new = if write.replaces.contains(old.into()) { write.object } else { old };
            (new != old || write.overrides != Movements::NONE)
                && [old, new].iter().any(|&it| relevant.contains(it.into()))
        })
    };
    // By itself, `again` mostly drives an animation.
    Commands { again: false, ..rule.commands } != Commands::default()
        || patterns(reach.program, rule)
            .any(|pattern| pattern.writes.iter().any(|it| changes_relevant(pattern, it)))
}
