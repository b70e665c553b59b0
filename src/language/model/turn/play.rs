//! Plays the turns of a game, in the order and with the caps that PuzzleScript has.
//!
//! A rule first lists all its matches, and then rewrites each that still holds. Every list here is kept from turn to turn,
//! so that a turn allocates nothing.

use std::ops::Range;

use super::grid::{Change, Grid};
use super::matcher::Matcher;
use super::program::{
    Block, Commands, FilterId, Movement, Movements, NOTHING, Object, Program, Quantifier, Segment, SegmentId,
    TurnRule,
};
use crate::language::checkpoint;
use crate::language::model::cycle_detector::CycleDetector;

/// PuzzleScript leaves a rule group after so many passes, and all the rules after so many jumps to a `startloop`.
const MAX_PASSES: usize = 200;

/// How a key ended, with all the `again` turns that followed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The game waits for the next key. If this one was cancelled, nothing has changed.
    Settled,
    Won,
    /// The grid is as the last turn left it.
    Restarted,
    /// The `again` turns have come back to an earlier board.
    Endless,
}

/// Is told what each turn changed.
type Observer<'a> = &'a mut dyn FnMut(&[Change]);

/// A cell and a layer.
type Place = (u32, u32);

#[derive(Clone, Debug)]
pub struct Simulator<M> {
    grid: Grid,
    matcher: M,
    is_between_keys: bool,
    /// By slot, the objects as the turn found them.
    before: Vec<Object>,
    /// All the places where the grid differs from `before`, and perhaps others.
    touched: Vec<Place>,
    changes: Vec<Change>,
    /// All the places that have a movement, and perhaps others.
    moving: Vec<Place>,
    players: Vec<u32>,
    commands: Commands,
    /// By slot, the rigid group that last gave it a movement, or 0.
    rigid_marks: Vec<u8>,
    /// A bit for each rigid group that has failed in this turn.
    banned: u32,
    /// The matches of the rule in hand, row after row. A match is the first cell of each of its segments.
    found: Vec<u32>,
    rows: Vec<RowMatches>,
    first_cells: Vec<u32>,
}

/// The part of `found` that one row has, and the match of it that is in hand.
#[derive(Clone, Debug)]
struct RowMatches {
    all: Range<usize>,
    current: usize,
}

impl<M: Matcher> Simulator<M> {
    /// The matcher must know the grid as it is.
    pub fn new(grid: Grid, matcher: M) -> Self {
        Self {
            before: grid.objects.clone(),
            rigid_marks: vec![0; grid.objects.len()],
            grid,
            matcher,
            is_between_keys: true,
            touched: Vec::new(),
            changes: Vec::new(),
            moving: Vec::new(),
            players: Vec::new(),
            commands: Commands::default(),
            banned: 0,
            found: Vec::new(),
            rows: Vec::new(),
            first_cells: Vec::new(),
        }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Changes the board between turns.
    #[inline]
    pub fn place(&mut self, cell: usize, layer: usize, object: Object) {
        let slot = self.grid.slot(cell, layer);
        self.matcher.object_changed(cell, self.grid.objects[slot], object);
        self.grid.objects[slot] = object;
        self.before[slot] = object;
    }

    /// Does what the game does before the first key. Its first turn can neither win nor restart.
    pub fn start_level(&mut self, program: &Program) -> Ending {
        if program.runs_rules_on_level_start
            && self.turn(program, Movement::Still, &mut |_| {})
            && self.commands.again
        {
            return self.repeat(program, &mut |_| {});
        }
        Ending::Settled
    }

    /// Plays a key, and every `again` turn that follows.
    pub fn press(&mut self, program: &Program, key: Movement, observer: Observer) -> Ending {
        self.is_between_keys = false;
        let has_changed = self.turn(program, key, observer);
        let ending = match self.ending(program, true) {
            Ending::Settled if has_changed && self.commands.again => self.repeat(program, observer),
            ending => ending,
        };
        self.is_between_keys = true;
        ending
    }

    /// False if a checkpoint has stopped the last key, after which the simulator is of no use.
    pub fn is_between_keys(&self) -> bool {
        self.is_between_keys
    }

    /// Replaces `cells` by those that pass a filter, in ascending order.
    #[inline]
    fn select(&self, program: &Program, filter: FilterId, cells: &mut Vec<u32>) {
        cells.clear();
        for word in 0..self.grid.extent.cell_count().div_ceil(64) {
            let mut bits = self.matcher.select(program, &self.grid, filter, word);
            while bits != 0 {
                cells.push(64 * word as u32 + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
    }

    fn repeat(&mut self, program: &Program, observer: Observer) -> Ending {
        let mut watch = CycleDetector::new();
        loop {
            let has_changed = self.turn(program, Movement::Still, observer);
            // PuzzleScript skips an `again` turn that would change nothing, and so does not test the conditions after it.
            match self.ending(program, has_changed) {
                Ending::Settled if has_changed && self.commands.again => {}
                ending => return ending,
            }
            if watch.has_seen(&self.grid.objects) {
                return if program.restarts_if_endless { Ending::Restarted } else { Ending::Endless };
            }
        }
    }

    fn ending(&self, program: &Program, tests_conditions: bool) -> Ending {
        if self.commands.cancel {
            Ending::Settled
        } else if self.commands.restart {
            Ending::Restarted
        } else if self.commands.win || (tests_conditions && self.meets_win_conditions(program)) {
            Ending::Won
        } else {
            Ending::Settled
        }
    }

    fn meets_win_conditions(&self, program: &Program) -> bool {
        let select = |filter, word| self.matcher.select(program, &self.grid, filter, word);
        !program.win_conditions.is_empty()
            && program.win_conditions.iter().all(|condition| {
                let mut words = (0..self.grid.extent.cell_count().div_ceil(64))
                    .map(|word| (select(condition.subject, word), select(condition.on, word)));
                match condition.quantifier {
                    Quantifier::All => words.all(|(subject, on)| subject & !on == 0),
                    Quantifier::Some => words.any(|(subject, on)| subject & on != 0),
                    Quantifier::No => words.all(|(subject, on)| subject & on == 0),
                }
            })
    }

    /// Plays one turn, and says whether the board has changed.
    fn turn(&mut self, program: &Program, key: Movement, observer: Observer) -> bool {
        checkpoint::spend(16 + program.rules.len());
        self.banned = 0;
        loop {
            self.commands = Commands::default();
            self.push_players(program, key);
            self.run_blocks(program, &program.early);
            if self.resolve_movements(program) {
                break;
            }
            self.take_back();
        }
        self.run_blocks(program, &program.late);
        if program.requires_player_movement && !self.players.is_empty() && !self.has_a_player_left(program) {
            self.commands.cancel = true;
        }
        if self.commands.cancel {
            self.take_back();
        }
        self.changes.clear();
        while let Some((cell, layer)) = self.touched.pop() {
            let slot = self.grid.slot(cell as usize, layer as usize);
            let new = self.grid.objects[slot];
            let old = std::mem::replace(&mut self.before[slot], new);
            if old != new {
                self.changes.push(Change { cell: cell as usize, old, new });
            }
        }
        if !self.changes.is_empty() {
            observer(&self.changes);
        }
        !self.changes.is_empty()
    }

    /// Puts every object back where the turn found it.
    fn take_back(&mut self) {
        while let Some((cell, layer)) = self.touched.pop() {
            let (cell, layer) = (cell as usize, layer as usize);
            self.place(cell, layer, self.before[self.grid.slot(cell, layer)]);
        }
    }

    #[inline]
    fn set_object(&mut self, cell: usize, layer: usize, object: Object) {
        let slot = self.grid.slot(cell, layer);
        let old = std::mem::replace(&mut self.grid.objects[slot], object);
        if old == self.before[slot] {
            self.touched.push((cell as u32, layer as u32));
        }
        self.matcher.object_changed(cell, old, object);
    }

    #[inline]
    fn set_movement(&mut self, cell: usize, layer: usize, movement: Movement) {
        let slot = self.grid.slot(cell, layer);
        let old = std::mem::replace(&mut self.grid.movements[slot], movement);
        if old == Movement::Still {
            self.moving.push((cell as u32, layer as u32));
        }
        self.matcher.movement_changed(cell, layer, old, movement);
    }

    fn push_players(&mut self, program: &Program, key: Movement) {
        self.players.clear();
        if key == Movement::Still {
            return;
        }
        let mut players = std::mem::take(&mut self.players);
        self.select(program, program.player, &mut players);
        for (&cell, &layer) in
            players.iter().flat_map(|cell| std::iter::repeat(cell).zip(&program.player_layers))
        {
            if program.is_player(self.grid.objects[self.grid.slot(cell as usize, layer)]) {
                self.set_movement(cell as usize, layer, key);
            }
        }
        self.players = players;
    }

    /// Whether some cell that had a player now has no part of one.
    fn has_a_player_left(&self, program: &Program) -> bool {
        self.players
            .iter()
            .any(|&cell| !self.grid.objects_in(cell as usize).any(|object| program.is_player(object)))
    }

    fn run_blocks(&mut self, program: &Program, blocks: &[Block]) {
        let mut jumps = 0;
        let mut has_changed = false;
        for block in blocks {
            let mut block_has_changed = self.run_groups(program, block.rules.clone());
            has_changed |= block_has_changed;
            // A change before a loop also makes it jump back. That counts, though another pass would do nothing.
            while block.is_loop && has_changed {
                jumps += 1;
                if jumps > MAX_PASSES {
                    return;
                }
                block_has_changed = block_has_changed && self.run_groups(program, block.rules.clone());
                has_changed = block_has_changed;
            }
        }
    }

    fn run_groups(&mut self, program: &Program, mut rules: Range<usize>) -> bool {
        let mut has_changed = false;
        while let Some(first) = self.matcher.next_candidate(rules.clone()) {
            // Only the failure of a rigid group can take a `cancel` back.
            if self.commands.cancel && !program.has_rigid_rules {
                return false;
            }
            let rule = &program.rules[first];
            if self.banned >> rule.rigid_group & 1 == 0 {
                has_changed |= self.run_group(program, first, rule.group.clone());
            }
            rules.start = rule.group.end;
        }
        has_changed
    }

    /// Repeats a group until no rule changes anything. No rule before `first` matches at the outset.
    fn run_group(&mut self, program: &Program, first: usize, group: Range<usize>) -> bool {
        let mut candidate = Some(first);
        // The rules from here on have been tried since the last change.
        let mut end = group.end;
        for pass in 0..MAX_PASSES {
            let mut last_change = None;
            while let Some(rule) = candidate {
                if self.apply(program, rule) {
                    (last_change, end) = (Some(rule), group.end);
                }
                candidate = self.matcher.next_candidate(rule + 1..end);
            }
            let Some(last_change) = last_change else { return pass > 0 };
            checkpoint::spend(group.len());
            end = last_change + 1;
            candidate = self.matcher.next_candidate(group.start..end);
        }
        true
    }

    /// Makes each match of a rule that still holds when its time comes, and says whether that changed anything.
    #[inline]
    fn apply(&mut self, program: &Program, id: usize) -> bool {
        let rule = &program.rules[id];
        self.found.clear();
        self.rows.clear();
        for row in &rule.rows {
            let start = self.found.len();
            self.matcher.find(program, &self.grid, row.start, &mut self.found);
            if self.found.len() > start && (row.len() > 1 || self.found.len() > start + 1) {
                self.arrange(program, row.clone(), start);
            }
            if self.found.len() == start {
                self.matcher.rule_failed(id);
                return false;
            }
            self.rows.push(RowMatches { all: start..self.found.len(), current: start });
        }
        self.commands.add(rule.commands);
        rule.has_writes && self.rewrite_matches(program, rule)
    }

    /// Takes the matches of a row's first segment, which `found` has from `start` on, and leaves those of the whole row in
    /// the order in which they are made. A horizontal rule goes row by row, and shorter ellipses come first.
    fn arrange(&mut self, program: &Program, row: Range<SegmentId>, start: usize) {
        let segments = &program.segments[row];
        if segments[0].direction.is_horizontal() {
            let height = self.grid.extent.height as u32;
            self.found[start..].sort_unstable_by_key(|&cell| (cell % height, cell));
        }
        if segments.len() == 1 {
            return;
        }
        self.first_cells.clear();
        self.first_cells.extend(self.found.drain(start..));
        for &first in &self.first_cells {
            for second in matches_beyond(&self.grid, first, &segments[0], &segments[1]) {
                match segments.get(2) {
                    None => self.found.extend([first, second]),
                    Some(last) => {
                        let thirds = matches_beyond(&self.grid, second, &segments[1], last);
                        self.found.extend(thirds.flat_map(|third| [first, second, third]));
                    }
                }
            }
        }
    }

    /// Goes through every choice of one match for each row, with the first row changing fastest.
    fn rewrite_matches(&mut self, program: &Program, rule: &TurnRule) -> bool {
        let mut has_changed = false;
        'choices: loop {
            let still_holds = |(row, matches): (&Range<SegmentId>, &RowMatches)| {
                let mut segments = program.segments[row.clone()].iter().zip(&self.found[matches.current..]);
                segments.all(|(segment, &first)| self.grid.matches(first as usize, segment))
            };
            if !has_changed || rule.rows.iter().zip(&self.rows).all(still_holds) {
                for (index, row) in rule.rows.iter().enumerate() {
                    for (offset, segment) in program.segments[row.clone()].iter().enumerate() {
                        let first = self.found[self.rows[index].current + offset];
                        has_changed |= self.rewrite(rule, segment, first as usize);
                    }
                }
            }
            for (row, matches) in rule.rows.iter().zip(&mut self.rows) {
                matches.current += row.len();
                if matches.current < matches.all.end {
                    checkpoint::spend(4);
                    continue 'choices;
                }
                matches.current = matches.all.start;
            }
            return has_changed;
        }
    }

    #[inline]
    fn rewrite(&mut self, rule: &TurnRule, segment: &Segment, mut cell: usize) -> bool {
        let mut has_changed = false;
        for pattern in &segment.cells {
            for write in &pattern.writes {
                let slot = self.grid.slot(cell, write.layer);
                let (object, movement) = (self.grid.objects[slot], self.grid.movements[slot]);
                if object != write.object && write.replaces.contains(object.into()) {
                    self.set_object(cell, write.layer, write.object);
                    has_changed = true;
                }
                if movement != write.movement && write.overrides.contains(movement) {
                    self.set_movement(cell, write.layer, write.movement);
                    has_changed = true;
                }
            }
            if rule.is_rigid {
                let steered = pattern.writes.iter().filter(|write| write.overrides == Movements::ALL);
                let slots = steered.map(|write| self.grid.slot(cell, write.layer));
                // Where two groups mark one slot, PuzzleScript keeps the bitwise or of their numbers.
                if slots.clone().any(|slot| self.rigid_marks[slot] == 0) {
                    slots.for_each(|slot| self.rigid_marks[slot] |= rule.rigid_group);
                    has_changed = true;
                }
            }
            cell = cell.wrapping_add_signed(self.grid.extent.stride(segment.direction));
        }
        has_changed
    }

    /// Moves whatever can move, and stills the rest. False if another rigid group has failed, so that the turn starts over.
    fn resolve_movements(&mut self, program: &Program) -> bool {
        let mut moving = std::mem::take(&mut self.moving);
        if moving.len() > 1 {
            moving.sort_unstable();
            moving.dedup();
        }
        loop {
            let waiting = moving.len();
            checkpoint::spend(waiting);
            moving.retain(|&(cell, layer)| !self.try_to_move(cell as usize, layer as usize));
            if moving.len() == waiting || moving.is_empty() {
                break;
            }
        }
        let banned = self.banned;
        if program.has_rigid_rules {
            for of_cell in moving.chunk_by(|one, other| one.0 == other.0) {
                let slots =
                    of_cell.iter().map(|&(cell, layer)| self.grid.slot(cell as usize, layer as usize));
                if let Some(group) = slots.map(|slot| self.rigid_marks[slot]).find(|&group| group != 0) {
                    self.banned |= 1 << group;
                }
            }
            self.rigid_marks.fill(0);
        }
        for (cell, layer) in moving.drain(..) {
            self.set_movement(cell as usize, layer as usize, Movement::Still);
        }
        self.moving = moving;
        self.banned == banned
    }

    /// False if the way is blocked. A movement can outlast its object, and then passes to whatever enters the cell.
    #[inline]
    fn try_to_move(&mut self, cell: usize, layer: usize) -> bool {
        let slot = self.grid.slot(cell, layer);
        let (object, movement) = (self.grid.objects[slot], self.grid.movements[slot]);
        if movement == Movement::Still {
            return true;
        }
        if movement != Movement::Action {
            let Some(target) = self.grid.extent.neighbour(cell, movement) else { return false };
            if self.grid.objects[self.grid.slot(target, layer)] != NOTHING {
                return false;
            }
            self.set_object(cell, layer, NOTHING);
            self.set_object(target, layer, object);
        }
        self.set_movement(cell, layer, Movement::Still);
        true
    }
}

/// The cells from which `next` matches, beyond an ellipsis that follows a match of `segment`. The nearest comes first.
fn matches_beyond(grid: &Grid, first: u32, segment: &Segment, next: &Segment) -> impl Iterator<Item = u32> {
    let (first, stride) = (first as usize, grid.extent.stride(segment.direction));
    let distances = segment.cells.len()
        ..(grid.extent.room(first, segment.direction) + 2).saturating_sub(next.cells.len());
    checkpoint::spend(distances.len());
    let cells = distances.map(move |distance| first.wrapping_add_signed(distance as isize * stride));
    cells.filter(|&cell| grid.matches(cell, next)).map(|cell| cell as u32)
}
