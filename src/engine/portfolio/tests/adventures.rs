//! Seeded random games with one player: Sokoban or a maze, with a few mechanics added and in several phrasings.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::families::Dice;

/// Each is what it adds to the board, and its statements.
pub const MECHANICS: [(&str, &str); 36] = [
    (
        "kD",
        "counter keys in 0..2 = 0\nrule take (any): @k -> _@ do keys = keys + 1\nrule open (any): @D -> _@ do keys = keys - 1",
    ),
    ("kDD", "rule key (any): @k -> _@\nrule door (any): @D -> _@ if count(k) == 0"),
    ("cc", "rule coin (any): @c -> _@"),
    ("cc", "counter got in 0..3 = 0\nrule collect (any): @c -> _@ do got = got + 1 cost 2"),
    ("mm", "alias m = _ on money\nthen: (@ on money) -> (@ off money)"),
    ("O$", "rule fill (any): @$O -> _@_"),
    ("O", "rule bridge (any): @$O -> _@$"),
    (
        "ii",
        "alias i = _ on ice\nrule shove (any): @$_ -> _@M\n  then repeat (ahead): M_ -> _M if ice(x, y) == 1\n  then: M -> $",
    ),
    ("", "rule kick (any): @$_ -> @_K cost 2\n  then repeat (ahead): K_ -> _K\n  then: K -> $"),
    ("", "rule skate (any): @_ -> _S cost 2\n  then repeat (ahead): S_ -> _S\n  then: S -> @"),
    ("", "rule pull (any): $@_ -> _$@ cost 2"),
    ("", "rule both (any): @$$_ -> _@$$"),
    ("", "rule hop (any): @?a_ -> _?a@ cost 3"),
    ("", "rule swap (any): @$ -> $@ cost 4"),
    ("TT", "alias T = _ on pad\nrule warp: (@ on pad) & (_ on pad) -> _ & @ cost 2"),
    ("v", "alias v = _ on belt\nthen (down): ([@ $] on belt) _ -> _ $ if cell(x, y) == '$'"),
    ("", "then repeat (down): $_ -> _$"),
    ("", "then all (down): $_ -> _$ cost 1"),
    ("", "then all (any): @$ -> @_ if x == 0"),
    ("b", "rule burst (any): @b -> _@\n  then all (any): $_ -> _$"),
    ("X", "rule spikes (any): @X -> _X"),
    ("f", "alias f = _ on fire\nthen: ($ on fire) -> _"),
    ("g", "rule spawn (any): @g_ -> @_$ cost 2"),
    ("L", "rule lever (any): @L -> @l\nrule unlever (any): @l -> @L\nthen (right): l $ -> l _"),
    (
        "pG",
        "alias p = _ on plate\nalias G = _ on gate\nnever count(_ at plate) > 0 and count([@ $] at gate) > 0",
    ),
    ("pG", "alias p = _ on plate\nthen: G -> _ if count(_ at plate) == 0"),
    ("", "counter pushes in 0..2 = 0\nrule counted (any): @$_ -> _@$ do pushes = pushes + 1 cost 0"),
    ("", "counter fuel in 0..3 = 3\nrule dash (any): @__ -> __@ if fuel > 0 do fuel = fuel - 1"),
    ("", "counter side in 0..1 = 0\nrule wait: do side = 1 - side"),
    ("G", "rule raise: G -> g\nrule lower: g -> G cost 2\nrule pass (any): @g_ -> _g@"),
    (
        "G",
        "alias G = _ on gate\nrule shut: (_ on gate) -> X cost 0\nrule unshut: X -> _\nrule bounce (any): @$X -> $@X",
    ),
    ("B", "rule blue (any): @B_ -> _@B"),
    ("B", "rule paint (any): @B_ -> _@$\nrule merge (any): @$$ -> _@$"),
    ("", "never (right): $$"),
    ("", "never: @ if x == 1 and count($ at row) > 0"),
    ("@", ""),
];

impl Dice {
    pub fn adventure(&mut self) -> String {
        let count = self.0.random_range(0..=2);
        let mechanics = MECHANICS.sample(&mut self.0, count).collect_vec();
        let added = mechanics.iter().map(|mechanic| mechanic.1).join("\n");
        let things = self.pick(&["@$.", "@$.#", "@$$..", "@$*.", "@$$.", "@.#", "+$#"]).to_owned()
            + &mechanics.iter().map(|mechanic| mechanic.0).join("");
        let walk = self.pick(&[
            "rule walk (any): @_ -> _@",
            "rule walk (any): @_ -> _@",
            "rule walk (any): @_ -> _@",
            "rule walk (any): @_ -> _@ cost 0",
            "rule walk (any): @_ -> _@ cost 1 + (x + y) % 2",
            "rule walk (any): @_ -> _@ cost 1 + count($ at target)",
            "rule walk (any): @[_ 'c'] -> _@",
            "rule walk (any): @_ -> _@ if count($ at (0, 0)) == 0",
            "rule walk (right down left): @_ -> _@",
            "rule walk (any): @ (_ off worn) -> (_ on worn) @",
            "counter steps in 0..7 = 0\nrule walk (any): @_ -> _@ do steps = steps + 1",
        ]);
        let mut wants = vec![self.pick(&[
            "count([not $] at target) == 0",
            "count([not $] at target) == 0",
            "count($) == count($ at target)",
            "count($ at target) >= 1",
            "count(@ at target) == 1",
            "count(_ at target) == 0",
            "count($ at target) > 0 and count(@ at (0, 0)) == 1",
        ])];
        let extras = [
            ("coin", "count(c) == 0"),
            ("got", "got == 2"),
            ("money", "count(? at money) == 0"),
            ("blue", "count(B at (0..3, 0..1)) == 1"),
        ];
        wants.extend(extras.iter().filter(|(word, _)| added.contains(word)).map(|(_, want)| want));
        format!(
            "alias . = _ on target\nalias * = $ on target\nalias + = @ on target\nstart {}\n{walk}\nrule push (any): @'$'_ -> _@'$'\n{added}\ngoal when {}\n",
            self.board(4, 3, &things, '_'),
            wants.join(" and ")
        )
    }

    /// Things that grow, join, split and vanish as they are pushed, with a goal that only counts them.
    pub fn snowfield(&mut self) -> String {
        let extras = [
            "rule split (any): @C_ -> @BA",
            "rule drop (any): @C_ -> @BA cost 2\n  then: (A on snow) -> (B off snow)",
            "rule melt (any): @B -> _@ cost 3",
            "rule shrink (any): @B_ -> _@A if count(C) == 0",
            "rule breed (any): @C_ -> @AA cost 0",
            "rule roll (any): @C_ -> _@C",
            "rule jump (any): @A?a_ -> _@?aA",
            "rule lean (any): @AB_ -> _@AB",
            "then repeat (down): A_ -> _A",
            "then all (right): AA -> _B",
            "never (right): BB",
        ];
        let count = self.0.random_range(0..=2);
        let added = extras.sample(&mut self.0, count).join("\n");
        let goal = self.pick(&[
            "count(C) == 1",
            "count(C) >= 1 and count(A) == 0",
            "count([A B]) < 2",
            "0 == count(A)",
            "count(B) > 1\ngoal when count(C) != 0",
            "count(C at (0..3, 0..1)) == 1 and count(@ at (0, 0)) == 1",
            "count([C '#']) > 1",
        ]);
        let things = self.pick(&["@AAs", "@ABs", "@AAss#", "@AABs", "@ACs"]);
        format!(
            "alias s = _ on snow\nstart {}\nrule walk (any): @_ -> _@\nrule push (any): @?b(_ off snow) -> _@?b if ?b == 'A' or ?b == 'B'\n\
             rule grow (any): @A(_ on snow) -> _@(B off snow)\nrule join (any): @AB -> _@C\n{added}\ngoal when {goal}\n",
            self.board(4, 4, things, '_')
        )
    }

    /// Sokoban with keys, in which a target is a symbol of its own, and so the porter and the boxes have two spellings.
    pub fn spelled_adventure(&mut self) -> String {
        let floors = [("_", "@", "$"), (".", "+", "*")];
        let mut rules = Vec::new();
        for ((left, porter, _), (ahead, arrived, pushed)) in floors.iter().cartesian_product(&floors) {
            rules.push(format!("'{porter}' '{ahead}' -> '{left}' '{arrived}'"));
            rules.extend(floors.map(|(beyond, _, placed)| {
                format!("'{porter}' '{pushed}' '{beyond}' -> '{left}' '{arrived}' '{placed}'")
            }));
        }
        rules.extend(floors.map(|(left, porter, _)| format!("'{porter}' k -> '{left}' @")));
        rules.extend(floors.map(|(left, porter, _)| format!("'{porter}' D -> '{left}' @ if count(k) == 0")));
        let things = self.pick(&["@$.kD", "@$*.kD", "+$kD", "@$$..kD"]);
        let goal = self.pick(&["count('$') == 0", "count(['.' '+']) == 0"]);
        let rules =
            rules.iter().enumerate().map(|(number, rule)| format!("rule r{number} (any): {rule}")).join("\n");
        format!("start {}\n{rules}\ngoal when {goal}", self.board(4, 4, things, '_'))
    }
}
