//! A game's rules as a turn runs them. They do not depend on the level.

use std::ops::Range;

use fixedbitset::FixedBitSet;

/// Objects are numbered from 1, in the order of their declarations.
pub type Object = u16;
/// What a layer holds in a cell where it has no object.
pub const NOTHING: Object = 0;
/// It has a bit for each object, and one for [`NOTHING`].
pub type ObjectSet = FixedBitSet;

/// What an object is about to do. Each but the last is also a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Movement {
    Up,
    Down,
    Left,
    Right,
    Action,
    Still,
}

impl Movement {
    pub const KEYS: [Self; 5] = [Self::Up, Self::Down, Self::Left, Self::Right, Self::Action];

    pub fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

/// A set of movements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Movements(u8);

impl Movements {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b11_1111);

    pub fn only(movement: Movement) -> Self {
        Self(1 << movement as u8)
    }

    #[inline]
    pub fn contains(self, movement: Movement) -> bool {
        self.0 >> movement as u8 & 1 == 1
    }
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub layer_count: usize,
    /// By object. The entry for [`NOTHING`] means nothing.
    pub layer_of: Vec<usize>,
    /// The rules that run before movement, and then the late ones.
    pub rules: Vec<TurnRule>,
    pub early: Vec<Block>,
    pub late: Vec<Block>,
    pub segments: Vec<Segment>,
    pub filters: Vec<Filter>,
    pub player: FilterId,
    pub player_layers: Vec<usize>,
    pub win_conditions: Vec<WinCondition>,
    pub has_rigid_rules: bool,
    pub requires_player_movement: bool,
    pub runs_rules_on_level_start: bool,
    /// A key whose `again` turns never end counts as a restart, since the player can then do nothing else.
    pub restarts_if_endless: bool,
}

/// Whole rule groups that follow each other.
#[derive(Clone, Debug)]
pub struct Block {
    pub rules: Range<usize>,
    /// They stand between `startloop` and `endloop`.
    pub is_loop: bool,
}

#[derive(Clone, Debug)]
pub struct TurnRule {
    /// The rules of its group, which are repeated together until none changes anything.
    pub group: Range<usize>,
    /// The number of its group, from 1, among those that have a rigid rule. Any other group has 0.
    pub rigid_group: u8,
    pub is_rigid: bool,
    /// For each pair of square brackets, the segments between its ellipses.
    pub rows: Vec<Range<SegmentId>>,
    pub has_writes: bool,
    pub commands: Commands,
}

/// The commands that bear on play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Commands {
    pub cancel: bool,
    pub restart: bool,
    pub win: bool,
    pub again: bool,
}

impl Commands {
    pub fn add(&mut self, other: Self) {
        self.cancel |= other.cancel;
        self.restart |= other.restart;
        self.win |= other.win;
        self.again |= other.again;
    }
}

pub type SegmentId = usize;

/// Cells that lie next to each other in a line.
#[derive(Clone, Debug)]
pub struct Segment {
    pub direction: Movement,
    pub cells: Vec<CellPattern>,
}

/// Each list has at most one entry for a layer.
#[derive(Clone, Debug, Default)]
pub struct CellPattern {
    pub tests: Vec<LayerTest>,
    pub writes: Vec<LayerWrite>,
}

/// The layer must hold one of these objects, with one of these movements.
#[derive(Clone, Debug)]
pub struct LayerTest {
    pub layer: usize,
    pub objects: ObjectSet,
    pub movements: Movements,
}

#[derive(Clone, Debug)]
pub struct LayerWrite {
    pub layer: usize,
    /// If the layer holds one of these, it gets `object`.
    pub replaces: ObjectSet,
    pub object: Object,
    /// If the layer has one of these, it gets `movement`.
    pub overrides: Movements,
    pub movement: Movement,
}

pub type FilterId = usize;

/// What a name asks of a cell outside the rules: some object from each of these sets.
#[derive(Clone, Debug)]
pub struct Filter(pub Vec<ObjectSet>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    All,
    Some,
    No,
}

/// `all Target on Crate`.
#[derive(Clone, Debug)]
pub struct WinCondition {
    pub quantifier: Quantifier,
    pub subject: FilterId,
    /// Without `on`, this is the subject again.
    pub on: FilterId,
}

impl Program {
    pub fn objects(&self) -> Range<Object> {
        1..self.layer_of.len() as Object
    }

    pub fn layer(&self, object: Object) -> usize {
        self.layer_of[usize::from(object)]
    }

    /// Whether an object is a player, or part of one.
    #[inline]
    pub fn is_player(&self, object: Object) -> bool {
        self.filters[self.player].0.iter().any(|set| set.contains(object.into()))
    }

    /// The segments of all the rows of a rule.
    pub fn segments_of(&self, rule: &TurnRule) -> Range<SegmentId> {
        rule.rows[0].start..rule.rows[rule.rows.len() - 1].end
    }
}
