//! One rule, written out for every loop value, direction and place.

use std::sync::Arc;

use itertools::Itertools;

use super::Site;
use super::duplicates::UniqueMoves;
use super::expansion::Expansion;
use super::layout::Layout;
use super::lift::{Expanded, Extent};
use crate::language::compile::template::{Orientation, StageTemplate, Template};
use crate::language::error::Problem;
use crate::language::model::{Direction, Label, Move, Point, RELATIVE, StageId, Term, Var};

/// What making a move costs beside its cells and terms, in steps.
const STEPS_PER_EXPANSION: usize = 4;

/// Grounds the stages that follow a rule's moves, as the moves come to need them.
pub trait StageGrounder {
    /// The stages after a move that has `own` as its own, the site's loop values and this direction.
    fn after(
        &mut self,
        own: &[StageTemplate],
        site: &Site,
        ahead: Direction,
    ) -> Result<Arc<[StageId]>, Problem>;
}

/// What a template was written as.
pub enum Purpose<'e> {
    Rule(&'e mut dyn StageGrounder),
    /// After a move that points `ahead`.
    Step {
        ahead: Direction,
        is_all: bool,
    },
    /// The pattern of a goal or a `never`, whose matches change nothing.
    Query,
}

struct Expander<'e, 'c> {
    template: &'e Template,
    rule: usize,
    purpose: Purpose<'e>,
    orientations: Vec<Orientation>,
    site: Site<'c>,
    unique: UniqueMoves,
    expanded: &'e mut Expanded,
}

/// Adds the template's moves, in the language's order. Their labels give `rule` as their rule.
pub fn expand<'e>(
    template: &'e Template,
    rule: usize,
    purpose: Purpose<'e>,
    site: Site,
    expanded: &'e mut Expanded,
) -> Result<(), Problem> {
    let ahead = if let Purpose::Step { ahead, .. } = purpose { ahead } else { Direction::Right };
    let orientations = template.orientations(site.board.shape, ahead)?;
    let site = Site { shares: true, ..site };
    let mut expander =
        Expander { template, rule, purpose, orientations, site, unique: UniqueMoves::default(), expanded };
    expander.check_loop_sizes(0, &mut 0)?;
    expander.for_each_value(0, &mut |expander| expander.expand_loops(1))
}

impl Expander<'_, '_> {
    /// Runs `body` for each value of one loop, or once if the rule has no such loop.
    fn for_each_value(
        &mut self,
        level: usize,
        body: &mut dyn FnMut(&mut Self) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let Some(values) = self.template.loops.get(level) else { return body(self) };
        let (values, outer) = (self.site.loop_values(values)?, self.site.loops.len());
        for turn in 0..values.count() {
            self.site.quota.work(STEPS_PER_EXPANSION)?;
            values.push(turn, &mut self.site.loops);
            body(self)?;
            self.site.loops.truncate(outer);
        }
        Ok(())
    }

    /// Counts the loops' values, so that far too many are refused before any move is made.
    fn check_loop_sizes(&mut self, level: usize, total: &mut usize) -> Result<(), Problem> {
        let Some(values) = self.template.loops.get(level) else { return Ok(()) };
        let count = self.site.loop_values(values)?.count();
        *total = total.saturating_add(count.saturating_mul(STEPS_PER_EXPANSION));
        self.site.quota.check_steps(*total)?;
        if level + 1 == self.template.loops.len() {
            return Ok(());
        }
        self.for_each_value(level, &mut |expander| expander.check_loop_sizes(level + 1, total))
    }

    fn expand_loops(&mut self, level: usize) -> Result<(), Problem> {
        if level < self.template.loops.len() {
            return self.for_each_value(level, &mut |expander| expander.expand_loops(level + 1));
        }
        let template = self.template;
        let mut loops = None;
        if let Some(slide) = &template.slide {
            self.site.require_place()?;
            for orientation in self.orientations.clone() {
                if let Some(sweep) = self.site.sweep(slide, orientation.direction)? {
                    self.expand_places(&[sweep.layout()], orientation, &mut loops)?;
                }
            }
            return self.site.note_piece(template, slide, loops.is_some());
        }
        let layouts =
            template.parts.iter().map(|part| part.lay_out(&mut self.site, template.lacks_direction));
        let layouts: Vec<_> = layouts.try_collect()?;
        let Some(mut layouts) = layouts.into_iter().collect::<Option<Vec<_>>>() else { return Ok(()) };
        // Repeats of zero can leave a part, or the whole pattern, without a cell.
        layouts.retain(|layout| !layout.cells.is_empty());
        if layouts.is_empty() && !template.parts.is_empty() {
            return Ok(());
        }
        self.orientations
            .clone()
            .into_iter()
            .try_for_each(|orientation| self.expand_places(&layouts, orientation, &mut loops))
    }

    /// `loops` is the labels' list of loop values, made when a move first needs it.
    fn expand_places(
        &mut self,
        layouts: &[Layout],
        orientation: Orientation,
        loops: &mut Option<Arc<[(String, Term)]>>,
    ) -> Result<(), Problem> {
        if self.site.is_lifting {
            return self.lift(layouts, orientation, loops);
        }
        let (board, quota) = (self.site.board, self.site.quota);
        let choices: Vec<_> =
            layouts.iter().map(|layout| layout.places(&self.site, orientation)).try_collect()?;
        let steps = STEPS_PER_EXPANSION + layouts.iter().map(|layout| layout.cells.len()).sum::<usize>();
        quota.check_steps(choices.iter().map(Vec::len).fold(steps, usize::saturating_mul))?;
        if choices.iter().any(Vec::is_empty) {
            return Ok(());
        }
        let stages = self.stages(orientation)?;
        let may_be_idle = !stages.is_empty() || matches!(self.purpose, Purpose::Query);
        self.site.step = board.shape.step(orientation.direction).unwrap_or_default();
        for places in choices.iter().map(|places| places.iter().copied()).multi_cartesian_product() {
            quota.work(steps)?;
            self.site.here = places.first().copied().unwrap_or_default();
            self.site.matched.clear();
            for (layout, &place) in layouts.iter().zip(&places) {
                self.site.matched.extend(layout.cells_at(board, orientation, place));
            }
            if layouts.len() > 1
                && self.site.matched.iter().sorted_unstable().tuple_windows().any(|(a, b)| a == b)
            {
                continue;
            }
            let expansion = Expansion::new(self.template, layouts, &stages, &mut self.site)?;
            if let Some(expansion) = expansion.filter(|expansion| may_be_idle || !expansion.is_idle())
                && let Some(fingerprint) =
                    self.unique.fingerprint_if_new(&self.expanded.moves, &expansion, quota)?
            {
                let label = self.label(orientation, places, &expansion, loops)?;
                quota.make::<Move>(1)?;
                quota.keep_move()?;
                self.unique.push(&mut self.expanded.moves, fingerprint, expansion.labelled(label));
            }
            quota.discard();
        }
        Ok(())
    }

    /// Makes one schema for all the places.
    fn lift(
        &mut self,
        layouts: &[Layout],
        orientation: Orientation,
        loops: &mut Option<Arc<[(String, Term)]>>,
    ) -> Result<(), Problem> {
        let board = self.site.board;
        let Some(extent) = Extent::of(layouts, board, orientation)? else { return Ok(()) };
        let stages = self.stages(orientation)?;
        self.site.step = board.shape.step(orientation.direction).unwrap_or_default();
        self.site.here = extent.first;
        self.site.reads_place = false;
        let cells = layouts.iter().flat_map(|layout| layout.cells_at(board, orientation, extent.first));
        self.site.matched = cells.map(|cell| cell + RELATIVE).collect();
        let expansion = Expansion::new(self.template, layouts, &stages, &mut self.site)?;
        let Some(expansion) = expansion.filter(|expansion| !stages.is_empty() || !expansion.is_idle()) else {
            return Ok(());
        };
        let reads_place = self.site.reads_place;
        let label = self.label(orientation, vec![extent.first; layouts.len()], &expansion, loops)?;
        self.expanded.add_schema(expansion, label, extent, reads_place, self.site.common)
    }

    /// What runs after the moves that point this way.
    fn stages(&mut self, orientation: Orientation) -> Result<Arc<[StageId]>, Problem> {
        match &mut self.purpose {
            Purpose::Rule(stages) => stages.after(&self.template.stages, &self.site, orientation.direction),
            _ => Ok(Arc::default()),
        }
    }

    fn label(
        &mut self,
        orientation: Orientation,
        places: Vec<Point>,
        expansion: &Expansion,
        loops: &mut Option<Arc<[(String, Term)]>>,
    ) -> Result<Label, Problem> {
        let words = self.template.words.as_ref().map(|words| self.site.words(words)).transpose()?;
        let (site, names) = (&self.site, &self.template.loop_names);
        let is_all = matches!(self.purpose, Purpose::Step { is_all: true, .. });
        site.quota.make::<Label>(1)?;
        site.quota.make::<Var>(site.matched.len() + 2 * places.len())?;
        if loops.is_none() {
            site.quota.make::<(String, Term)>(names.iter().map(|name| 2 + name.len() / 32).sum())?;
        }
        let term = |name: &String, value| {
            if name.starts_with('?') { site.symbols.term(value) } else { Term::Number(value) }
        };
        let values = || {
            names.iter().zip(&site.loops).map(|(name, &value)| (name.clone(), term(name, value))).collect()
        };
        Ok(Label {
            rule: self.rule,
            direction: (!places.is_empty() || self.template.directions.is_some())
                .then_some(orientation.direction),
            written: if is_all { expansion.written.to_vec() } else { Vec::new() },
            mirrored: orientation.mirrored,
            is_slide: self.template.slide.is_some(),
            places,
            matched: site.matched.clone(),
            loops: loops.get_or_insert_with(values).clone(),
            words: words.map(Box::new),
        })
    }
}
