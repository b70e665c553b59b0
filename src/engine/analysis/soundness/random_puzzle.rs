//! Seeded rule files, small enough to search in full, in families that tempt the analyses.

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The text may not compile: its start may meet its `never`, for one.
pub fn random_puzzle(seed: u64) -> String {
    author_of(seed).lines.join("\n") + "\n"
}

/// A puzzle with changing marks, totals, global conditions or places that read the state. Half are the other families
/// with one such statement more, since an analysis that overlooked it would still apply.
pub fn random_variant(seed: u64) -> String {
    let mut author = if seed.is_multiple_of(2) { author_of(seed / 2) } else { Author::new(seed) };
    if author.lines.is_empty() {
        author.variant();
    } else {
        let addition = author.pick(&ADDITIONS);
        author.lines.push(addition.to_owned());
    }
    author.lines.join("\n") + "\n"
}

/// Statements that suit any board, and that few starts break.
pub const ADDITIONS: [&str; 12] = [
    "then: (? off m) -> (? on m) if x == 1 and cell(x, y) != cell(0, 0)\nnever count(? at m) > 0 and cell(0, 0) == '_'",
    "rule tag: (? off m) -> (? on m) if x < 2 and y == 0\ngoal when count(? at m) == 2",
    "rule tag: (? off m) -> (? on m) if x == 0 and y == 0 cost 3\ngoal: (? on m)",
    "rule tag: (? off m) -> ('_' on m) if x == 1 and y < 2",
    "rule tag: (? off m) -> (? on m) if x < 0\nnever: '_' if x == 0 and y == 0 and count('_' at region(m)) > 0",
    "goal when cell(count('_' at (0, 0)) / 2, 0) == '_' and count('_' at (1, 0)) == 0",
    "never: '_' if x == 1 and count(? at group('_')) == 2",
    "never: '_' if x == 1 and count(? at neighbours* until '_') == 2",
    "never not connected([not '_'] at (0..width - 1, 0..1))",
    "never for k in 0..height - 1: if distinct(? at (0..2, k))",
    "list bad 1 1\nnever runs('_' at (0..width - 1, height / 2)) == bad(0)",
    "goal when max(for k in 0..width - 1: count('_' at (k, 0..height - 1))) > 1 and some('_': x == 0)",
];

fn author_of(seed: u64) -> Author {
    let mut author = Author::new(seed);
    match seed % 6 {
        0 => author.toggles(),
        1 => author.jumps(),
        2 => author.tiles(),
        3 => author.one_way(),
        4 => author.rewriting(),
        _ => author.counters(),
    }
    if author.one_in(6) {
        author.follow_ups(
            [["1", "0"], ["o", "_"], ["a", "_"], ["R", "_"], ["a", "b"], ["o", "_"]][seed as usize % 6],
        );
    }
    author
}

struct Author {
    random: ChaCha8Rng,
    lines: Vec<String>,
    /// For each row, whether each place is a cell.
    rows: Vec<Vec<bool>>,
}

impl Author {
    fn new(seed: u64) -> Self {
        Self { random: ChaCha8Rng::seed_from_u64(seed), lines: Vec::new(), rows: Vec::new() }
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(&mut self.random).unwrap().clone()
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.random.random_ratio(1, times)
    }

    /// Lays out a board of about this many cells, and says how many it has.
    fn board(&mut self, shapes: &[&str], most_cells: usize) -> usize {
        let shape = self.pick(shapes);
        let lengths = match shape {
            "line" | "ring" => vec![self.random.random_range(4..=most_cells.min(10))],
            "hex" => vec![2, 3, 2],
            "triangle" => (1..=if most_cells < 10 { 3 } else { 4 }).collect(),
            _ => {
                let width = self.random.random_range(2..=(most_cells / 2).min(4));
                vec![width; most_cells / width]
            }
        };
        self.rows = lengths.into_iter().map(|length| vec![true; length]).collect();
        if self.one_in(5) {
            let row = self.rows.last_mut().unwrap();
            let gap = self.random.random_range(1..row.len());
            row[gap] = false;
        }
        self.lines.push(format!("board {shape}"));
        self.rows.iter().flatten().filter(|&&is_cell| is_cell).count()
    }

    fn picture(&mut self, keyword: &str, symbols: &[&str]) {
        let mut symbols = symbols.iter().copied();
        let mut row = |row: &Vec<bool>| {
            row.iter().map(|&is_cell| if is_cell { symbols.next().unwrap() } else { "-" }).join(" ")
        };
        let picture = self.rows.iter().map(&mut row).join("/");
        self.lines.push(format!("{keyword} {picture}"));
    }

    fn scatter<'a>(&mut self, symbols: &[&'a str], count: usize) -> Vec<&'a str> {
        (0..count).map(|_| self.pick(symbols)).collect()
    }

    fn shuffled<'a>(&mut self, symbols: &[&'a str]) -> Vec<&'a str> {
        let mut symbols = symbols.to_vec();
        symbols.shuffle(&mut self.random);
        symbols
    }

    /// One or two goals, some with cells left open.
    fn goals<'a>(&mut self, mut draw: impl FnMut(&mut Self) -> Vec<&'a str>) {
        for _ in 0..self.pick(&[1, 1, 1, 2]) {
            let mut symbols = draw(self);
            for _ in 0..self.pick(&[0, 0, 0, 1, 2, 4]) {
                let open = self.random.random_range(..symbols.len());
                symbols[open] = "?";
            }
            self.picture("goal", &symbols);
        }
    }

    fn rules(&mut self, usual: &[&str], extras: &[&str]) {
        let extras = (0..self.pick(&[0, 0, 1, 2])).map(|_| self.pick(extras)).collect_vec();
        let has_costs = self.one_in(3);
        for (index, rule) in usual.iter().chain(&extras).enumerate() {
            let cost = if has_costs {
                self.pick(&["", " cost 0", " cost 2", " cost 5", " cost 1 + x % 2"])
            } else {
                ""
            };
            self.lines.push(format!("rule r{index} {rule}{cost}"));
        }
    }

    fn maybe_never(&mut self, symbol: &str) {
        if self.one_in(8) {
            let places = self.pick(&["(0, 0)", "(1, 0) (0, 1)", "(0..9, 0)"]);
            self.lines.push(format!("never count('{symbol}' at {places}) == 1"));
        }
    }

    /// Stages that move and clear a `token` among `ground`, and that always end.
    fn follow_ups(&mut self, [token, ground]: [&str; 2]) {
        let stages = [
            "repeat 3 times (right): T G -> G T",
            "repeat 2 times (ahead): T G -> G T else (back): T T -> T G",
            "repeat (right): T T -> T G cost 1",
            "(left): ?u ?v -> ?v ?u if ?u == T",
            "all (right): T T -> G G",
            "all (any): T G -> G T",
            "all (right): ?u G -> G ?u",
            "all: T -> G if x == 0 cost 2",
        ];
        for _ in 0..self.pick(&[1, 1, 2]) {
            let stage =
                self.pick(&stages).replace('T', &format!("'{token}'")).replace('G', &format!("'{ground}'"));
            match self.lines.iter().rposition(|line| line.starts_with("rule")).filter(|_| self.one_in(3)) {
                Some(rule) => self.lines[rule] += &format!(" then {stage}"),
                None => self.lines.push(format!("then {stage}")),
            }
        }
    }

    fn toggles(&mut self) {
        let (colours, most_cells) = self.pick(&[(2, 10), (2, 9), (2, 9), (3, 6), (4, 5), (6, 4)]);
        let symbols = &["0", "1", "2", "3", "4", "5"][..colours];
        let cells = self.board(&["line", "ring", "grid", "grid", "torus", "triangle"], most_cells);
        let start = self.scatter(symbols, cells);
        self.picture("start", &start);
        let (forward, backward) = (symbols.join(" "), symbols.iter().rev().join(" "));
        let places =
            self.pick(&["here neighbours", "here neighbours", "neighbours", "here row", "here right"]);
        let usual = match self.one_in(6) {
            true => vec![
                format!(": 0 do cycle {forward} at {places}"),
                format!(": [not 0] do cycle {forward} at {places}"),
            ],
            false => vec![format!(": ? do cycle {forward} at {places}")],
        };
        let extras = [
            format!(": ? do cycle {backward} at {places}"),
            format!(": ? do cycle {backward} at left right"),
            format!(": ? do cycle {forward} at here left*"),
            format!(": 1 do cycle {forward} at right"),
            ": ? do cycle 0 1 at here right".into(),
        ];
        self.rules(&usual.iter().map(String::as_str).collect_vec(), &extras.each_ref().map(String::as_str));
        match self.pick(&[0, 1, 2, 2, 2]) {
            0 => self.lines.push("goal all 0".into()),
            1 => self.lines.push(format!("goal when count(0) >= {}", cells - 1)),
            _ => self.goals(|author| author.scatter(symbols, cells)),
        }
        self.maybe_never("1");
    }

    fn jumps(&mut self) {
        let cells = self.board(&["line", "ring", "grid", "grid", "torus", "triangle", "triangle"], 12);
        let mut start = self.scatter(&["o", "o", "o", "o", "_"], cells);
        start[self.random.random_range(..cells)] = "_";
        self.picture("start", &start);
        let extras = [
            "(right): o _ -> _ o",
            "(right): o o o _ -> _ _ _ o",
            "(any): o o _ -> _ o o",
            "(any): o _ o -> _ o _",
        ];
        self.rules(&["(any): o o _ -> _ _ o"], &extras);
        let count = self.random.random_range(1..4);
        match self.pick(&[0, 0, 1, 2, 3, 3]) {
            0 => self.lines.push(format!("goal when count(o) == {count}")),
            1 => self.lines.push(format!("goal when count(o) <= {count} and count(o at (0, 0)) == 1")),
            2 => self.lines.push(format!("goal when count(_ at (0..9, 0)) == 0 or {count} > count(o)")),
            _ => self.goals(|author| author.scatter(&["o", "_", "_", "_"], cells)),
        }
        self.maybe_never("o");
    }

    fn tiles(&mut self) {
        let cells = self.board(&["ring", "grid", "grid", "grid", "torus", "triangle"], 6);
        let tiles = self.pick(&["_abcde", "_abcde", "_abcde", "__abcd", "_aabbc"]);
        let tiles = (0..cells).map(|index| &tiles[index..=index]).collect_vec();
        let start = self.shuffled(&tiles);
        self.picture("start", &start);
        let usual = self.pick(&[
            "(any): _ ?t -> ?t _",
            "(any): _ ?t -> ?t _",
            "(any): ?p ?q -> ?q ?p if ?p == '_'",
            "(any): ?p ?q ?r -> ?q ?r ?p",
        ]);
        let extras =
            ["(right): _ ? ?t -> ?t ? _", "(right): a b -> b a", "(right): ?{3} do rotate 1", ": c -> a"];
        self.rules(&[usual], &extras);
        self.goals(|author| author.shuffled(&tiles));
        self.maybe_never("a");
    }

    fn one_way(&mut self) {
        let cells = self.board(&["line", "line", "line", "ring", "grid"], 8);
        let mut start = self.scatter(&["R", "B", "_"], cells);
        start[..3].copy_from_slice(&["R", "B", "_"]);
        start.sort_by_cached_key(|&symbol| "R_B".find(symbol));
        self.picture("start", &start);
        let usual = [
            "(right): R _ -> _ R",
            "(right): R B _ -> _ B R",
            "(left): B _ -> _ B",
            "(left): B R _ -> _ R B",
        ];
        self.rules(
            &usual,
            &["(right): R R _ -> _ R R", "(right): R ? _ -> _ ? R", "(right): R B -> B R", ": B -> _"],
        );
        let is_swap = self.one_in(2);
        self.goals(
            |author| if is_swap { start.iter().rev().copied().collect() } else { author.shuffled(&start) },
        );
        self.maybe_never("B");
    }

    fn rewriting(&mut self) {
        let symbols = ["a", "b", "_"];
        let cells = self.board(&["line", "ring", "grid", "torus"], 6);
        let start = self.scatter(&symbols, cells);
        self.picture("start", &start);
        let mut rule = || {
            let [left, right] =
                [(); 2].map(|()| self.scatter(&["'a'", "'b'", "_", "'a'", "'b'", "_", "?"], 2).join(" "));
            let guard = self.pick(&["", "", "", " if count('a' at neighbours) > 0", " if count('b') < 3"]);
            format!("({}): {left} -> {right}{guard}", self.pick(&["any", "any", "right"]))
        };
        let rules = [rule(), rule(), rule()];
        self.rules(&[&rules[0], &rules[1]], &[&rules[2]]);
        let (a, b) = (self.random.random_range(0..4), self.random.random_range(0..4));
        match self.one_in(2) {
            true => self.lines.push(format!("goal when count('a') == {a} and count('b') == {b}")),
            false => self.goals(|author| author.scatter(&symbols, cells)),
        }
        self.maybe_never("a");
    }

    fn variant(&mut self) {
        let cells = self.board(&["line", "ring", "grid", "grid", "torus", "triangle", "hex"], 6);
        let mut start = self.scatter(&["1", "2", "_", "_", "(_ on m)", "(1 on m)"], cells);
        start[0] = "1";
        self.picture("start", &start);
        let marking = self.pick(&[
            "(any): 1 (_ off m) -> (_ on m) 1",
            "(any): 1 (_ on m) -> _ ('2' off m)",
            "(any): (?a on m) (_ off m) -> (_ off m) (?a on m)",
            ": (_ off m) -> (_ on m) if count(? at m) < 3",
            "(any): 1 _ -> _ 1 then all (any): (? off m) (1 on m) -> (? on m) (1 off m)",
        ]);
        let declared = "alias s = _ on m\nlist runs_wanted 1, 1 1, 2, 0".to_owned();
        self.lines.push(declared);
        let extras = [
            "(any): [1..2] '_' -> '_' 1",
            "for ?d in [1..2]: '_' -> ?d if distinct([1..2] at neighbours)",
            "for k in 1..2, ?d in [k..2]: '_' -> ?d if count(?d at neighbours* until '_') < k",
            ": [1..2] -> '_' if count(? at group([1..2])) > 1",
            ": '_' -> 1 if every([1..2] at neighbours: cell(x, y) == 1)",
            ": 1 -> '2' if count(1 at region(m)) > 1",
            ": 1 -> '_' if some(1: x == 1) and connected([1..2] at m)",
        ];
        let usual = self.pick(&extras);
        self.rules(&[marking, usual], &extras);
        let number = self.random.random_range(0..5);
        let goals = [
            format!("when count(? at m) == {number}"),
            format!("when sum(?v if ?v != '_': ?v) == {number}"),
            format!("when sum([1..2] at m: cell(x, y) + x) == {number}"),
            format!("when product([1..2]: cell(x, y)) == {number}"),
            format!("when count([1..2]) > 0 and min([1..2]: x + y) == {number} % 3"),
            format!("when connected('_') and count('_') == {number}"),
            format!("when runs([1..2] at (0..width - 1, 0)) == runs_wanted({number} % 4)"),
            "when runs('_') == runs_wanted(count(1) % 4) and cell(count('2') % 2, height - 1) != '_'"
                .to_owned(),
            "when every('_': count(1 at neighbours* until '2') > 0)".to_owned(),
            "when every(1: sum(? at group(1): x) > 1)".to_owned(),
            "all (? off m)".to_owned(),
            "(any): (1 on m) ('_' off m)".to_owned(),
            "for k in 1..2: if count(1 at (k, 0..height - 1)) == k and distinct([1..2])".to_owned(),
        ];
        let goal = self.pick(&goals);
        self.lines.push(format!("goal {goal}"));
    }

    fn counters(&mut self) {
        let [a, b, c, d] = [(); 4].map(|()| self.random.random_range(0..7));
        self.lines.push(format!("start o _ _ o\ncounter p in 0..8 = {a}\ncounter q in -2..6 = {b}"));
        let rules = [
            ": do p = p + 2".to_owned(),
            ": do p = p - 1, q = q + 1".to_owned(),
            ": do p = p + 3, q = q - 2".to_owned(),
            format!(": do q = {c}"),
            ": if q > p do p = q, q = p".to_owned(),
            ": do p = min(8, p + max(q, 0)), q = 0".to_owned(),
            ": do p = (p + 3) % 9".to_owned(),
            "(any): o _ -> _ o do p = p - 1".to_owned(),
            "(right): o _ -> o o do q = q + 2".to_owned(),
        ];
        for index in 0..self.random.random_range(1..4) {
            let rule = self.pick(&rules);
            self.lines.push(format!("rule r{index} {rule}"));
        }
        let goals = [
            format!("p == {c}"),
            format!("p == {c} and q == {d}"),
            format!("p + q == {c}"),
            format!("q >= {d} and count(o) == 3"),
            format!("p == {d} and count(o at (1, 0) (3, 0)) == 2"),
        ];
        let goal = self.pick(&goals);
        self.lines.push(format!("goal when {goal}"));
    }
}
