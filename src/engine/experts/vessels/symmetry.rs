//! Showing that the moves between any two rows, or columns, are those between any other two.

use std::collections::BTreeMap;

use foldhash::HashSet;
use itertools::Itertools;

use super::recognise::MOST_VESSELS;
use crate::engine::analysis::symmetry::{Image, MoveImage, Symmetry};
use crate::engine::task::linear_constraint::for_each_conjunct;
use crate::engine::task::views::Staged;
use crate::language::checkpoint;
use crate::language::model::{Condition, Model, Move, MoveId, Source, Var};

/// A move with its stages: each with its rounds, and each of its steps with the cells that rewrites claim.
type WholeImage = (MoveImage, Vec<(Option<u64>, Vec<(bool, Vec<(MoveImage, Vec<Var>)>)>)>);

pub struct Rack {
    /// The cells of each, all equally many.
    pub vessels: Vec<Vec<Var>>,
    pub vessel_of: Vec<Option<usize>>,
    /// By the two vessels that they touch, in ascending order, or by the one twice.
    moves: BTreeMap<[usize; 2], Vec<MoveId>>,
}

impl Rack {
    /// Only the moves that can ever be made count, and only the lines in which something can change.
    pub fn find(model: &Model, staged: Staged) -> Option<Self> {
        model.counters.is_empty().then_some(())?;
        let possible = staged.origins.iter().copied().sorted_unstable().dedup().collect_vec();
        [true, false].into_iter().find_map(|is_by_rows| {
            let line =
                |&cell: &Var| if is_by_rows { model.board.point(cell).1 } else { model.board.point(cell).0 };
            let lines = (0..model.cell_count()).into_group_map_by(line).into_values();
            let lines = lines.filter(|cells| cells.iter().any(|&cell| staged.domains[cell].size() > 1));
            Self::of(model, &possible, lines.sorted().collect())
        })
    }

    fn of(model: &Model, possible: &[MoveId], vessels: Vec<Vec<Var>>) -> Option<Self> {
        ((3..=MOST_VESSELS).contains(&vessels.len()) && vessels.iter().map(Vec::len).all_equal())
            .then_some(())?;
        let mut rack = Self { vessel_of: vec![None; model.cell_count()], vessels, moves: BTreeMap::new() };
        for (vessel, cells) in rack.vessels.iter().enumerate() {
            cells.iter().for_each(|&cell| rack.vessel_of[cell] = Some(vessel));
        }
        for &id in possible {
            let touched = rack.touched_by(model, &model.moves[id])?;
            rack.moves.entry(touched).or_default().push(id);
        }
        // If the first two can trade places, each other pair need be compared only one way round.
        let mut pairs = [[1, 0]].into_iter().chain((0..rack.vessels.len()).array_combinations());
        let mut sizes = pairs.clone().map(|pair| rack.moves_within(pair).count());
        sizes.all_equal_value().ok()?;
        rack.has_like_nevers(model).then_some(())?;
        let model_pair = rack.images(model, [0, 1])?;
        pairs.all(|pair| rack.images(model, pair).is_some_and(|images| images == model_pair)).then_some(rack)
    }

    /// Those that touch no other vessel.
    pub fn moves_within(&self, [first, second]: [usize; 2]) -> impl Iterator<Item = MoveId> + '_ {
        let keys = [[first.min(second), first.max(second)], [first, first], [second, second]];
        keys.into_iter().filter_map(|key| self.moves.get(&key)).flatten().copied()
    }

    /// Any other cells that the condition looks at never change.
    pub fn vessels_read_by(&self, condition: &Condition) -> Vec<usize> {
        let mut read = Vec::new();
        condition.reads(&mut |cell| read.extend(self.vessel_of[cell]));
        read.into_iter().unique().collect()
    }

    /// `None` if there are more than two.
    fn touched_by(&self, model: &Model, the_move: &Move) -> Option<[usize; 2]> {
        let mut touched = 0_u64;
        let mut touch = |cell: Var| touched |= self.vessel_of[cell].map_or(0, |vessel| 1 << vessel);
        let follow_ups = the_move.stages.iter().flat_map(|&stage| model.follow_ups.stages[stage].rewrites());
        for rewrite in [the_move].into_iter().chain(follow_ups) {
            checkpoint::spend(4);
            rewrite.tests.iter().for_each(|test| touch(test.var));
            rewrite.guard.reads(&mut touch);
            rewrite.cost.reads(&mut touch);
            for write in &rewrite.writes {
                touch(write.var);
                if let Source::Copy(cell) = write.source {
                    touch(cell);
                }
            }
        }
        matches!(touched.count_ones(), 1 | 2)
            .then(|| [touched.trailing_zeros() as usize, touched.ilog2() as usize])
    }

    /// Whether every `never` speaks of one vessel at a time, and says the same of each.
    fn has_like_nevers(&self, model: &Model) -> bool {
        let shifts = (0..self.vessels.len()).map(|vessel| self.shift(model, &[vessel])).collect_vec();
        let mut images = vec![HashSet::default(); self.vessels.len()];
        let mut are_local = true;
        for never in &model.nevers {
            for_each_conjunct(
                &never.condition,
                false,
                &mut |part, truth| match self.vessels_read_by(part)[..] {
                    [] => {}
                    [vessel] => {
                        _ = images[vessel].insert((Image::new(&shifts[vessel]).condition(part), truth))
                    }
                    _ => are_local = false,
                },
            );
        }
        are_local && images.iter().all_equal()
    }

    /// It takes these vessels onto the first ones.
    fn shift(&self, model: &Model, vessels: &[usize]) -> Symmetry {
        let mut shift = Symmetry::identity(model);
        for (&vessel, target) in vessels.iter().zip(&self.vessels) {
            self.vessels[vessel].iter().zip(target).for_each(|(&cell, &to)| shift.cells[cell] = to);
        }
        shift
    }

    /// The moves within two vessels, as they would be if those were the first two.
    fn images(&self, model: &Model, pair: [usize; 2]) -> Option<HashSet<WholeImage>> {
        let shift = self.shift(model, &pair);
        let image = Image::new(&shift);
        let rewrite = |rewrite: &Move| {
            Some((
                image.the_move(rewrite)?,
                rewrite.label.written.iter().map(|&cell| shift.cells[cell]).sorted().collect(),
            ))
        };
        let stage = |&stage: &usize| {
            let stage = &model.follow_ups.stages[stage];
            let steps = stage
                .steps
                .iter()
                .map(|step| Some((step.is_all, step.rewrites.iter().map(rewrite).collect::<Option<_>>()?)));
            Some((stage.most_rounds, steps.collect::<Option<_>>()?))
        };
        let whole = |id: MoveId| {
            Some((
                image.the_move(&model.moves[id])?,
                model.moves[id].stages.iter().map(stage).collect::<Option<_>>()?,
            ))
        };
        self.moves_within(pair).map(whole).collect()
    }
}
