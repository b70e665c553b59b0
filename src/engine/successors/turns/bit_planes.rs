//! Matches the patterns of a game on bit planes.
//!
//! Each set of objects or of movements that some pattern asks for has a plane, with a bit for each cell. A segment is then
//! matched at 64 cells at once, by a shift and an `and` for each test. Most rules never get that far. One that has failed
//! sleeps until a plane that it reads changes in its favour, and one word says which planes are empty, so that a rule which
//! needs one of those fails at once.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;

use crate::language::checkpoint;
use crate::language::model::turn::{
    Extent, FilterId, Grid, LayerTest, Matcher, Movement, Movements, NOTHING, Object, ObjectSet, Program,
    Segment, SegmentId,
};

/// A bit for each plane. Where there are more planes than bits, several share one.
type Summary = u64;

/// The cells that a plane has.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Meaning {
    /// Those with one of these objects, which share a layer.
    Objects(Vec<Object>),
    /// Those where this layer has this movement, or with `None` any at all.
    Moving(usize, Option<Movement>),
}

#[derive(Clone, Copy, Debug)]
struct Plane {
    first_word: u32,
    /// Its bit in a [`Summary`].
    flag: u32,
    /// Where the rules that a new cell can bring to match begin in [`Tables::readers`]. Those that the loss of a cell can
    /// follow them.
    readers: u32,
}

/// A plane, as it is seen from the first cell of a segment.
#[derive(Clone, Copy, Debug)]
struct Probe {
    first_word: u32,
    shift: u32,
    /// All ones if the cell must not be in the plane.
    inversion: u64,
}

#[derive(Debug)]
struct SegmentProbes {
    /// The first word of the plane of the cells where the segment has room.
    room: usize,
    /// Those that the fewest cells pass come first.
    probes: Box<[Probe]>,
}

/// What is the same in every state of a level.
#[derive(Debug)]
struct Tables {
    words_per_plane: usize,
    /// By rule, the planes that must not be empty.
    needs: Vec<Summary>,
    /// Sets of rules, each as long as [`BitPlanes::awake`].
    readers: Vec<u64>,
    segments: Vec<SegmentProbes>,
    /// For each set of each filter, the first words of the planes that make it up.
    filters: Vec<Vec<Vec<usize>>>,
    planes_of_object: Vec<Vec<Plane>>,
    /// By layer and by movement.
    planes_of_movement: Vec<[Vec<Plane>; 6]>,
}

#[derive(Clone, Debug)]
pub struct BitPlanes {
    tables: Arc<Tables>,
    /// The planes, one after another, with a margin at each end. A probe that reads past its own plane does so only for
    /// cells where its segment has no room.
    words: Vec<u64>,
    /// By flag, how many bits its planes have.
    counts: [u32; Summary::BITS as usize],
    empty: Summary,
    /// A bit for each rule that may match. All that do are among them.
    awake: Vec<u64>,
}

impl BitPlanes {
    /// `may_exist` must have every object that the level can ever hold.
    pub fn new(program: &Program, grid: &Grid, may_exist: &ObjectSet) -> Self {
        let words_per_plane = grid.extent.cell_count().div_ceil(64);
        let mut populations = vec![0; program.layer_of.len()];
        grid.objects.iter().for_each(|&object| populations[usize::from(object)] += 1);
        let mut builder = Builder {
            program,
            extent: grid.extent,
            may_exist,
            populations,
            planes: HashMap::default(),
            rooms: HashMap::default(),
            words: vec![0; words_per_plane + 1],
            tables: Tables {
                words_per_plane,
                needs: Vec::new(),
                readers: Vec::new(),
                segments: Vec::new(),
                filters: Vec::new(),
                planes_of_object: vec![Vec::new(); program.layer_of.len()],
                planes_of_movement: vec![Default::default(); program.layer_count],
            },
        };
        builder.add_rules();
        builder.add_filters();
        let Builder { tables, mut words, .. } = builder;
        words.resize(words.len() + words_per_plane + 2, 0);
        let awake = vec![u64::MAX; program.rules.len().div_ceil(64)];
        let mut planes = Self { tables: Arc::new(tables), words, counts: [0; _], empty: Summary::MAX, awake };
        for cell in 0..grid.extent.cell_count() {
            grid.objects_in(cell).for_each(|object| planes.object_changed(cell, NOTHING, object));
        }
        planes
    }

    /// Takes a cell out of some planes, and puts it into others.
    #[inline(always)]
    fn transfer(&mut self, cell: usize, planes: impl FnOnce(&Tables) -> [&[Plane]; 2]) {
        let [from, to] = planes(&self.tables);
        let (word, bit) = (cell / 64, 1 << (cell % 64));
        let rule_words = self.awake.len();
        let mut wake = |readers: usize| {
            self.awake
                .iter_mut()
                .zip(&self.tables.readers[readers..])
                .for_each(|(awake, rules)| *awake |= rules);
        };
        for plane in from {
            wake(plane.readers as usize + rule_words);
            self.words[plane.first_word as usize + word] ^= bit;
            let count = &mut self.counts[(plane.flag % Summary::BITS) as usize];
            *count -= 1;
            self.empty |= Summary::from(*count == 0) << plane.flag;
        }
        for plane in to {
            wake(plane.readers as usize);
            self.words[plane.first_word as usize + word] ^= bit;
            self.counts[(plane.flag % Summary::BITS) as usize] += 1;
            self.empty &= !(1 << plane.flag);
        }
    }
}

impl Matcher for BitPlanes {
    #[inline(always)]
    fn object_changed(&mut self, cell: usize, old: Object, new: Object) {
        self.transfer(cell, |tables| [old, new].map(|it| &tables.planes_of_object[usize::from(it)][..]));
    }

    #[inline(always)]
    fn movement_changed(&mut self, cell: usize, layer: usize, old: Movement, new: Movement) {
        self.transfer(cell, |tables| [old, new].map(|it| &tables.planes_of_movement[layer][it as usize][..]));
    }

    #[inline(always)]
    fn next_candidate(&mut self, mut rules: Range<usize>) -> Option<usize> {
        while rules.start < rules.end {
            let word = rules.start / 64;
            let mut awake = self.awake[word] & u64::MAX << (rules.start % 64);
            while awake != 0 {
                let rule = 64 * word + awake.trailing_zeros() as usize;
                if rule >= rules.end {
                    return None;
                } else if self.tables.needs[rule] & self.empty == 0 {
                    return Some(rule);
                }
                self.rule_failed(rule);
                awake &= awake - 1;
            }
            rules.start = 64 * (word + 1);
        }
        None
    }

    #[inline(always)]
    fn rule_failed(&mut self, rule: usize) {
        self.awake[rule / 64] &= !(1 << (rule % 64));
    }

    #[inline(always)]
    fn find(&self, _: &Program, _: &Grid, segment: SegmentId, cells: &mut Vec<u32>) {
        let SegmentProbes { room, probes } = &self.tables.segments[segment];
        'words: for (word, &room) in self.words[*room..][..self.tables.words_per_plane].iter().enumerate() {
            let mut matches = room;
            for probe in probes {
                let pair = &self.words[probe.first_word as usize + word..][..2];
                let seen = (u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (probe.shift % 64);
                matches &= seen as u64 ^ probe.inversion;
                if matches == 0 {
                    continue 'words;
                }
            }
            while matches != 0 {
                cells.push(64 * word as u32 + matches.trailing_zeros());
                matches &= matches - 1;
            }
        }
    }

    #[inline(always)]
    fn select(&self, _: &Program, _: &Grid, filter: FilterId, word: usize) -> u64 {
        let union =
            |planes: &Vec<usize>| planes.iter().fold(0, |cells, first| cells | self.words[first + word]);
        self.tables.filters[filter].iter().fold(u64::MAX, |cells, planes| cells & union(planes))
    }
}

struct Builder<'a> {
    program: &'a Program,
    extent: Extent,
    may_exist: &'a ObjectSet,
    /// By object, how many the start has.
    populations: Vec<usize>,
    planes: HashMap<Meaning, Plane>,
    /// By the direction and the length of a segment.
    rooms: HashMap<(Movement, usize), usize>,
    words: Vec<u64>,
    tables: Tables,
}

/// No plane has this flag, so a rule that needs it is never tried.
const NEVER: Summary = 1;

impl Builder<'_> {
    fn allocate(&mut self) -> usize {
        checkpoint::spend(self.tables.words_per_plane);
        self.words.resize(self.words.len() + self.tables.words_per_plane, 0);
        self.words.len() - self.tables.words_per_plane
    }

    fn plane(&mut self, meaning: Meaning) -> Plane {
        if let Some(&plane) = self.planes.get(&meaning) {
            return plane;
        }
        let flag = 1 + self.planes.len() as u32 % (Summary::BITS - 1);
        let readers = self.tables.readers.len();
        self.tables.readers.resize(readers + 2 * self.program.rules.len().div_ceil(64), 0);
        let plane = Plane { first_word: self.allocate() as u32, flag, readers: readers as u32 };
        match meaning {
            Meaning::Objects(ref objects) => {
                objects
                    .iter()
                    .for_each(|&object| self.tables.planes_of_object[usize::from(object)].push(plane));
            }
            Meaning::Moving(layer, wanted) => {
                for movement in
                    Movement::KEYS.into_iter().filter(|&it| wanted.is_none_or(|wanted| wanted == it))
                {
                    self.tables.planes_of_movement[layer][movement as usize].push(plane);
                }
            }
        }
        self.planes.insert(meaning, plane);
        plane
    }

    fn room(&mut self, segment: &Segment) -> usize {
        let (direction, length) = (segment.direction, segment.cells.len());
        if let Some(&first_word) = self.rooms.get(&(direction, length)) {
            return first_word;
        }
        let first_word = self.allocate();
        for cell in
            (0..self.extent.cell_count()).filter(|&cell| self.extent.room(cell, direction) + 1 >= length)
        {
            self.words[first_word + cell / 64] |= 1 << (cell % 64);
        }
        self.rooms.insert((direction, length), first_word);
        first_word
    }

    /// The objects of a layer that may exist, and that are in the set or else outside it.
    fn members(&self, layer: usize, set: &ObjectSet, are_inside: bool) -> Vec<Object> {
        let objects =
            self.may_exist.ones().map(|object| object as Object).filter(|&object| object != NOTHING);
        objects
            .filter(|&it| self.program.layer(it) == layer && set.contains(it.into()) == are_inside)
            .collect()
    }

    /// The planes that a test reads, each with whether the cell must be in it.
    fn literals(&self, test: &LayerTest) -> impl Iterator<Item = (Meaning, bool)> + use<> {
        let needs_object = !test.objects.contains(NOTHING.into());
        let objects = self.members(test.layer, &test.objects, needs_object);
        let of_objects =
            (needs_object || !objects.is_empty()).then_some((Meaning::Objects(objects), needs_object));
        let wanted = Movement::KEYS.into_iter().find(|&movement| test.movements.contains(movement));
        let of_movements = (test.movements != Movements::ALL)
            .then_some((Meaning::Moving(test.layer, wanted), wanted.is_some()));
        of_objects.into_iter().chain(of_movements)
    }

    fn can_match(&self, segment: &Segment) -> bool {
        let side = if segment.direction.is_horizontal() { self.extent.width } else { self.extent.height };
        let can_pass = |test: &LayerTest| {
            test.objects.contains(NOTHING.into()) || !test.objects.is_disjoint(self.may_exist)
        };
        segment.cells.len() <= side && segment.cells.iter().flat_map(|cell| &cell.tests).all(can_pass)
    }

    fn add_rules(&mut self) {
        let program = self.program;
        for rule in &program.rules {
            let segments = &program.segments[program.segments_of(rule)];
            let can_match = segments.iter().all(|segment| self.can_match(segment));
            let mut needs = if can_match { 0 } else { NEVER };
            for segment in segments {
                checkpoint::spend(segment.cells.len() * program.layer_of.len());
                let probes = if can_match { self.probes(segment, &mut needs) } else { Box::default() };
                let room = self.room(segment);
                self.tables.segments.push(SegmentProbes { room, probes });
            }
            self.tables.needs.push(needs);
        }
    }

    fn probes(&mut self, segment: &Segment, needs: &mut Summary) -> Box<[Probe]> {
        let mut probes = Vec::new();
        for (step, pattern) in (0..).zip(&segment.cells) {
            for (meaning, is_inside) in
                pattern.tests.iter().flat_map(|test| self.literals(test)).collect_vec()
            {
                let population = match &meaning {
                    Meaning::Objects(objects) => {
                        objects.iter().map(|&it| self.populations[usize::from(it)]).sum()
                    }
                    Meaning::Moving(..) => 1,
                };
                let passing = if is_inside { population } else { self.extent.cell_count() - population };
                let plane = self.plane(meaning);
                *needs |= Summary::from(is_inside) << plane.flag;
                let rule = self.tables.needs.len();
                let readers = plane.readers as usize
                    + if is_inside { 0 } else { self.program.rules.len().div_ceil(64) };
                self.tables.readers[readers + rule / 64] |= 1 << (rule % 64);
                let bit = (64 * plane.first_word as usize)
                    .wrapping_add_signed(step * self.extent.stride(segment.direction));
                let inversion = if is_inside { 0 } else { u64::MAX };
                probes.push((
                    passing,
                    Probe { first_word: (bit / 64) as u32, shift: (bit % 64) as u32, inversion },
                ));
            }
        }
        probes.sort_by_cached_key(|&(passing, _)| passing);
        probes.into_iter().map(|(_, probe)| probe).collect()
    }

    fn add_filters(&mut self) {
        for filter in &self.program.filters {
            let mut sets = Vec::new();
            for set in &filter.0 {
                let by_layer = (0..self.program.layer_count).map(|layer| self.members(layer, set, true));
                let by_layer = by_layer.filter(|objects| !objects.is_empty()).collect_vec();
                sets.push(
                    by_layer
                        .into_iter()
                        .map(|it| self.plane(Meaning::Objects(it)).first_word as usize)
                        .collect(),
                );
            }
            self.tables.filters.push(sets);
        }
    }
}
