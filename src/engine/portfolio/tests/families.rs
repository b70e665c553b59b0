//! Seeded random puzzles of the kinds that the experts know, each kind in several phrasings. Some have a twist
//! that an expert must allow for, or else decline.

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub struct Dice(pub ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices.choose(&mut self.0).unwrap()
    }

    /// One time in three.
    pub fn twist<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        if self.0.random_ratio(1, 3) { self.pick(choices) } else { "" }
    }

    /// The symbols in random cells, and `filler` in the rest.
    pub fn board(&mut self, width: usize, height: usize, symbols: &str, filler: char) -> String {
        let mut cells = symbols.chars().pad_using(width * height, |_| filler).collect_vec();
        cells.shuffle(&mut self.0);
        cells.chunks(width).map(String::from_iter).join("/")
    }

    pub fn filling(&mut self) -> String {
        let cost = self.twist(&["cost 2", "cost 1 + x % 2", "cost x * y"]);
        match self.0.random_range(0..5) {
            0 => {
                let givens = self.pick(&["12", "123", "112", "1"]);
                let law = self.pick(&[
                    "if count(?d at row column) == 0",
                    "if count(?d at row) + count(?d at column) < 1",
                    "\nnever for ?e in [1 2 3]: ?e if count(?e at here row column) > 1",
                    "\nnever sum(?e if ?e != '_': count(?e at row column)) > 0",
                    "if count(?d at row up) == 0",
                    "if count(?d at row column) == 0 and count(?d at here left) <= y",
                    "if count(?d at row column) < 2",
                ]);
                let more = self.twist(&[
                    "and count(1 at (0, 0)) == 0",
                    "and count(1 2 at (0, 0) (1, 1)) == 1",
                    "and sum(1: x * y) == 4",
                    "and sum(?e if count(?e at down right) > 0: 1) == 0",
                ]);
                let (guard, never) = if law.starts_with("if") { (law, "") } else { ("", law) };
                let start = self.board(3, 3, givens, '_');
                format!(
                    "start {start}\ngoal when count(_) == 0 {more}\nrule put for ?d in [1 2 3]: _ -> ?d {guard} {cost}{never}"
                )
            }
            1 | 2 => {
                let side = self.0.random_range(3..=5);
                let walls = self.pick(&["", "#", "###"]);
                let goal = self.pick(&[
                    "count(Q) == n",
                    "count(Q) >= n",
                    "n - 1 < count(Q)",
                    "count(Q) == n - 1",
                    "count(Q) > n",
                    "sum(Q: 2) == 2 * n",
                ]);
                let lines = self.pick(&[
                    "row column diagonals",
                    "row column diagonals",
                    "row diagonals",
                    "row column",
                ]);
                let law = if self.0.random() {
                    format!("if count(Q at {lines}) == 0 {cost}")
                } else {
                    format!("{cost}\nnever: Q if count(Q at {lines}) != 0")
                };
                format!(
                    "param n = {side}\nstart {}\ngoal when {goal}\nrule place: _ -> Q {law}",
                    self.board(side, side, walls, '_')
                )
            }
            _ => {
                let walls = self.pick(&["", "#", "##", "###"]);
                let once = self.pick(&["", "if count(L) == 0", "if count(L) < 4", "\nnever count(L) > 3"]);
                let goal = self.pick(&[
                    "count(_) == 0",
                    "count(_) == 0",
                    "count(_) == 0 and count(L) > 0",
                    "count(_) <= 1",
                    "count(_ at (0..2, 0..2)) == 0",
                ]);
                let more = self.twist(&[
                    "rule i (any): ___ -> III cost 2",
                    "rule o: _ -> o if count(o) == 0 cost 3",
                    "rule undo (right): DD -> __",
                ]);
                let start = self.board(4, 3, walls, '_');
                format!(
                    "start {start}\ngoal when {goal}\nrule d (any): __ -> DD {cost}\nrule l (any): __/_- -> LL/L- {once}\n{more}"
                )
            }
        }
    }

    pub fn warehouse(&mut self) -> String {
        let things = self
            .pick(&["@$.##", "@$*.#", "@$**.##", "@$$..", "@$$..##", "+$*#", "@$$.#", "@$..###", "@**$.###"]);
        let shape = self.twist(&["board torus", "", ""]);
        let walking = self.pick(&["cost 0", "cost 0", "", "cost 2"]);
        let ways = self.pick(&["any", "any", "any", "any", "left right down"]);
        let goal = self.pick(&[
            "all ? except $ at target",
            "when count($ at target) == count($)",
            "when sum($ if target(x, y) == 0: 1) == 0",
            "all ? except $ at target except @ at (2, 1)",
            "when count($ at target) >= 1 and count(@ at (0..4, 0)) == 0",
        ]);
        let more = self.twist(&[
            "rule pull (any): $@_ -> _$@ cost 2",
            "rule shove (any): @$$_ -> _@$$",
            "rule swap (right): @$ -> $@ cost 3",
            "rule kick (any): @$__ -> _@_$",
            "never count($ at (2, 2)) > 0",
            "rule leap (left right): @#_ -> _#@ cost 0",
        ]);
        let (width, height) = if shape.is_empty() { (5, 4) } else { (4, 4) };
        format!(
            "{shape}\nalias . = _ on target\nalias * = $ on target\nalias + = @ on target\nstart {}\ngoal {goal}\n\
             rule walk ({ways}): @_ -> _@ {walking}\nrule push (any): @$_ -> _@$ cost 1 + dy * dy * {}\n{more}",
            self.board(width, height, things, '_'),
            self.0.random_range(0..2),
        )
    }

    /// Its targets are part of the symbols.
    pub fn spelled_warehouse(&mut self) -> String {
        let floors = [["_", "@", "$"], [".", "+", "*"]];
        let walks = floors
            .iter()
            .cartesian_product(&floors)
            .map(|(from, to)| format!("{}{} -> {}{} cost 0", from[1], to[0], from[0], to[1]));
        let pushes = itertools::iproduct!(&floors, &floors, &floors).map(|(from, over, to)| {
            format!("{}{}{} -> {}{}{}", from[1], over[2], to[0], from[0], over[1], to[2])
        });
        let rules = walks
            .chain(pushes)
            .enumerate()
            .map(|(nth, rule)| format!("rule r{nth} (any): {rule}"))
            .join("\n");
        let things = self.pick(&["@$*.#", "+$*#", "@$*..", "+$$."]);
        format!(
            "start {}\ngoal when count($) == 0\n{rules}\n{}",
            self.board(5, 4, things, '_'),
            self.twist(&["rule paint (up): @_ -> .@"])
        )
    }

    pub fn sliders(&mut self) -> String {
        let rule = self.pick(&[
            "rule go (any) for ?a in [not # _], k in 1..3: ?a _{k} [not _] -> _{k} ?a ?\nrule end (any) for ?a in [not # _], k in 1..3: ?a _{k} | -> _{k} ?a |",
            "rule go (any) for ?a in [not # _]: then repeat (ahead): ?a _ -> _ ?a",
            "rule go (any) for ?a in [not # _]: ?a _ -> _ ?a then repeat 1 times (ahead): ?a _ -> _ ?a cost 2",
            "rule go (any): ?a _ -> _ ?a if ?a != '#' cost 1 + x % 2",
            "rule go (right down) for ?a in [not # _]: ?a _ -> _ ?a\nrule jump (any): ?a [not _] _ -> _ ? ?a if ?a != '#'",
            "rule go (any) for ?a in [not # _]: ?a _ -> _ ?a\nrule over (any): a b _ -> _ b a",
        ]);
        let tokens = self.pick(&["abc##", "aab##", "ab###", "aaab######", "abc####"]);
        let goal = self.pick(&[
            "(right): ab",
            "(any): a_b",
            "(right): a-/-b",
            "when sum(a if count(b at down) == 1: 1) > 0",
            "when count(b at (1, 1) (3, 2)) == 1",
            "when sum(b: count(a at up) + count(_ at left)) == 2",
            "when sum(a: x) + 1 == sum(b: x) and abs(sum(a: y) - sum(b: y)) == 2",
            "when count(a at (0..3, 3)) == count(a)",
            "when count(a b at (2, 2)) == 1 and count(_ at (0, 0)) == 1",
            "all ? except a at (1, 2)\ngoal all ? except b at (3, 0)",
        ]);
        format!(
            "start {}\ngoal {goal}\n{rule}\n{}",
            self.board(4, 4, tokens, '_'),
            self.twist(&["never count(b at (1, 2)) == 1"])
        )
    }

    pub fn tubes(&mut self) -> String {
        let balls = self.pick(&["aabbcc", "aaabbb", "aaabbbccc", "aabb", "aaabbbcca"]);
        let depth = if balls.starts_with("aaa") { 3 } else { 2 };
        let spare = format!("/{}", "_".repeat(depth))
            .repeat(self.0.random_range(1..=if balls.len() > 6 { 1 } else { 2 }));
        let start = self.board(depth, balls.len() / depth, balls, '_') + &spare;
        let rules = self.pick(&[
            "rule onto (right) for i in 0..d - 1, j in 0..d - 2: ?c _{i} | & ?c _ _{j} | -> _ _{i} | & ?c ?c _{j} | if ?c != '_'\n\
             rule empty (right) for i in 0..d - 1: ?c _{i} | & | _{d} | -> _ _{i} | & | ?c _{d - 1} | if ?c != '_' cost 2",
            "rule onto (right) for n in 1..d - 1, i in 0..d - n, j in n..d - 1: ?c{n} _{i} | & ?c _{j} | -> _{n + i} | & ?c{n + 1} _{j - n} | if ?c != '_' and (j == n or count(?c at left) == 0)\n\
             rule empty (right) for n in 1..d - 1, i in 0..d - n: ?c{n} _{i} | & | _{d} | -> _{n + i} | & | ?c{n} _{d - n} | if ?c != '_' and count(?c at left) == 0",
        ]);
        let more = self.twist(&[
            "rule flip (right): | ?p ?q -> | ?q ?p if ?p != '_' and ?q != '_' cost 3",
            "never (right): | _ a",
            "never (right): | a _ if y == 1",
            "rule odd (right): | ?p ?q -> | ?q ?p if y == 0 and ?q != '_'",
        ]);
        let goal = self.pick(&[
            "sum(?c if x == 0 and count(?c at row) != d - 1: 1) == 0",
            "sum(?c if ?c != '_' and count(?c _ at row) != d - 1: 1) == 0",
            "sum(?c if x == 0 and ?c != '_' and count(?c at row) == d - 1: 1) >= 2",
            "count(a at (0..d - 1, 0)) == d",
        ]);
        format!("param d = {depth}\nstart {start}\ngoal when {goal}\n{rules}\n{more}")
    }

    pub fn trails(&mut self) -> String {
        let cost = self.twist(&["cost 2", "cost 1 + y % 2"]);
        if self.0.random() {
            let things = self.pick(&["N", "N#", "N##", "NN#", "NS"]);
            let step = self.pick(&[
                "(any mirrored): N--/--_ -> x--/--N",
                "(any): N_ -> xN",
                "(any): N_ -> xN",
                "(left right down): N_ -> xN",
            ]);
            let more = if things.contains('S') {
                self.pick(&["rule close (any): NS -> xN if count(_) == 0", "rule stop (any): NS -> xS"])
            } else {
                ""
            };
            let goal = self.pick(&[
                "when count(_) == 0",
                "when count(_ S) == 0",
                "when count(_) == 0 and count(N at (0, 1) (2, 2)) == 1",
                "when count(_ N) == 0",
                "when count(_ at (0..3, 0..1)) == 0",
            ]);
            return format!(
                "start {}\ngoal {goal}\nrule hop {step} {cost}\n{more}",
                self.board(4, 3, things, '_')
            );
        }
        let (things, join) = match self.0.random_range(0..3) {
            0 => ("AABB", "rule join (any): ?h ?h -> x x if ?h == 'A' or ?h == 'B'"),
            1 => ("AB12", "rule a (any): A1 -> xx\nrule b (any): B2 -> xx cost 2"),
            _ => ("AB11", "rule a (any): A1 -> x1\nrule b (any): B1 -> xx"),
        };
        let goal = self.pick(&["count(_ A B) == 0", "count(A B) == 0", "count(A _) == 0"]);
        let more = self.twist(&["never (right): xB", "rule late (any): A# -> x# if count(B) == 0"]);
        let start = self.board(4, 3, &format!("{things}#"), '_');
        format!(
            "start {start}\ngoal when {goal}\nrule grow (any) for ?h in [A B]: ?h _ -> x ?h {cost}\n{join}\n{more}"
        )
    }

    pub fn vanishing(&mut self) -> String {
        let blocks = self.pick(&["aabb###", "aaabb###", "aaaa####", "aaaaa###", "aabbcc###"]);
        let gravity = self.pick(&["repeat (down)", "repeat all (down)"]);
        let vanish = self.pick(&[
            "all (right down) for ?b in [block]: ?b ?b -> _ _",
            "(right down) for ?b in [block]: ?b ?b -> _ _",
            "(right down) for ?b in [block]: ?b ?b -> ?b _",
        ]);
        let more = self.twist(&[
            "rule lift (up) for ?b in [block]: ?b _ -> _ ?b cost 2",
            "rule swap (right): ab -> ba",
            "rule zap: b -> _ cost 3",
        ]);
        format!(
            "let block = [not # _]\nstart {}\ngoal when count([block]) == 0\nrule shift (left right) for ?b in [block]: ?b _ -> _ ?b\n{more}\n\
             then {gravity} for ?b in [block]: ?b _ -> _ ?b else {vanish}",
            self.board(5, 3, blocks, '_')
        )
    }

    pub fn lettered(&mut self) -> String {
        let start = self.board(3, 2, "ABCD", '_');
        let goal = self.pick(&[
            "all ? except A at (1, 1)",
            "(right): A_A",
            "when count(B C at (0..2, 0)) == 2",
            "(down): BC\ngoal (down): CB",
            "all ? except A at (0, 0) except _ at (2, 1)",
        ]);
        let more = self.twist(&["rule jump (right): B ?q _ -> _ ?q B", "rule pay (down): C_ -> _C cost 0"]);
        format!("start {start}\ngoal {goal}\nrule go (any) for ?p in [not _]: do slide ?p\n{more}")
    }
}
