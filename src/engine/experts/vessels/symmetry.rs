//! Showing that the rows, or the columns, are interchangeable.
//!
//! Every move must touch at most two of them. The moves within each pair are mapped onto the first pair, and must come out
//! the same. The `never`s are compared likewise.

use std::collections::BTreeMap;

use foldhash::HashSet;
use itertools::Itertools;

use crate::engine::analysis::symmetry::{Image, MoveImage, Symmetry};
use crate::engine::task::normal_form::state_constraints;
use crate::engine::task::views::Staged;
use crate::language::checkpoint;
use crate::language::model::{Condition, Model, Move, MoveId, Source, State, Value, Var};

pub const MAX_VESSELS: usize = 64;

/// A move with its stages: each with its rounds, and each of its steps with the cells that rewrites claim.
type WholeImage = (MoveImage, Vec<(Option<u64>, Vec<(bool, Vec<(MoveImage, Vec<Var>)>)>)>);

pub struct VesselLayout {
    /// The cells of each, all equally many.
    pub vessels: Vec<Vec<Var>>,
    pub vessel_of: Vec<Option<usize>>,
    /// By the two vessels that they touch, in ascending order, or by the one twice.
    moves: BTreeMap<[usize; 2], Vec<MoveId>>,
}

impl VesselLayout {
    /// Only the moves that can ever be made count, and only the lines in which something can change.
    pub fn find(model: &Model, staged: Staged) -> Option<Self> {
        if !model.number_variables().is_empty() {
            return None;
        }
        let possible = staged.origins.iter().copied().sorted_unstable().dedup().collect_vec();
        [true, false].into_iter().find_map(|is_by_rows| {
            let line =
                |&cell: &Var| if is_by_rows { model.board.point(cell).1 } else { model.board.point(cell).0 };
            let lines = model.cells().into_group_map_by(line).into_values();
            let lines = lines.filter(|cells| cells.iter().any(|&cell| staged.domains[cell].size() > 1));
            Self::of(model, &possible, lines.sorted_unstable().collect())
        })
    }

    fn of(model: &Model, possible: &[MoveId], vessels: Vec<Vec<Var>>) -> Option<Self> {
        if !(3..=MAX_VESSELS).contains(&vessels.len()) || !vessels.iter().map(Vec::len).all_equal() {
            return None;
        }
        let mut layout = Self { vessel_of: vec![None; model.cell_count()], vessels, moves: BTreeMap::new() };
        for (vessel, cells) in layout.vessels.iter().enumerate() {
            for &cell in cells.iter() {
                layout.vessel_of[cell] = Some(vessel);
            }
        }
        for &id in possible {
            let touched = layout.touched_by(model, &model.moves[id])?;
            layout.moves.entry(touched).or_default().push(id);
        }
        // If the first two can trade places, each other pair need be compared only one way round.
        let mut pairs = [[1, 0]].into_iter().chain((0..layout.vessels.len()).array_combinations());
        let have_as_many_moves = pairs.clone().map(|pair| layout.moves_within(pair).count()).all_equal();
        if !have_as_many_moves || !layout.has_like_nevers(model) {
            return None;
        }
        let model_pair = layout.images(model, [0, 1])?;
        // The moves of most pairs come in the same order too, which spares hashing them.
        let is_like = |images: Vec<WholeImage>| {
            images == model_pair || HashSet::from_iter(&images) == HashSet::from_iter(&model_pair)
        };
        pairs.all(|pair| layout.images(model, pair).is_some_and(is_like)).then_some(layout)
    }

    pub fn read(&self, state: &State, vessel: usize) -> Vec<Value> {
        self.vessels[vessel].iter().map(|&cell| state.values[cell]).collect()
    }

    pub fn fill(&self, state: &mut State, vessel: usize, content: &[Value]) {
        self.vessels[vessel]
            .iter()
            .zip(content)
            .for_each(|(&cell, &symbol): (&Var, _)| state.values[cell] = symbol);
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
            for test in rewrite.tests.iter() {
                touch(test.var);
            }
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
        for constraint in state_constraints(model) {
            match self.vessels_read_by(&constraint)[..] {
                [] => {}
                [vessel] => {
                    let Some(image) = Image::new(&shifts[vessel]).condition(&constraint) else {
                        return false;
                    };
                    images[vessel].insert(image);
                }
                _ => return false,
            }
        }
        images.iter().all_equal()
    }

    /// It takes these vessels onto the first ones.
    fn shift(&self, model: &Model, vessels: &[usize]) -> Symmetry {
        let mut shift = Symmetry::identity(model);
        for (&vessel, target) in vessels.iter().zip(&self.vessels) {
            for (&cell, &to) in self.vessels[vessel].iter().zip(target) {
                shift.cells[cell] = to;
            }
        }
        shift
    }

    /// The moves within two vessels, as they would be if those were the first two.
    fn images(&self, model: &Model, pair: [usize; 2]) -> Option<Vec<WholeImage>> {
        let shift = self.shift(model, &pair);
        let image = Image::new(&shift);
        let rewrite = |rewrite: &Move| {
            Some((
                image.the_move(rewrite)?,
                rewrite.label.written.iter().map(|&cell| shift.cells[cell]).sorted_unstable().collect(),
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
