//! Seeded random puzzles that fill cells in, with conditions from a small grammar that has every construct.

use rand::RngExt;

use super::families::Dice;

/// Words of which each must be in some of the puzzles that are tested.
pub const CONSTRUCTS: &[&str] = &[
    "count(",
    "sum(",
    "product(",
    "min(?",
    "max(?",
    "every(",
    "some(",
    "distinct(",
    "connected(",
    "runs(",
    "group(",
    "until",
    "region(",
    "abs(",
    " % ",
    " / ",
    " * ",
    "cell(",
    "step(",
    "clue(",
    "on wet",
    "at wet",
    "fuel = fuel - 1",
    "flag = 1",
    "never",
    " if count",
    "cost",
    "?a ?a",
    "__ ->",
    "not (",
];

impl Dice {
    pub fn pencil_puzzle(&mut self) -> String {
        let (width, height, givens, rules) = match self.0.random_range(0..8) {
            0 | 1 => (3, 2, "", "rule put for ?d in [1 2]: _ -> ?d"),
            2 => (3, 3, "1223", "rule put for ?d in [1..3]: _ -> ?d"),
            3 | 4 => (3, 3, "2", "rule shade: _ -> 1"),
            5 => (3, 3, "222333223", "rule shade: [2 3] -> 1"),
            6 => (3, 3, "3", "rule one: _ -> 2 cost 2\nrule lay (any): __ -> 11"),
            _ => (3, 2, "2", "rule soak: (? off wet) -> (? on wet) if x > 0\nrule put: _ -> 1"),
        };
        let start = self.board(width, height, givens, '_');
        let map = |dice: &mut Self, symbols| dice.board(width, height, symbols, '0').replace('/', "\n  ");
        let (area, clue) = (map(self, "1112"), map(self, "1223"));
        let guard = match self.0.random_range(0..6) {
            0 => format!("if {}", self.condition(1, true)),
            1 => format!("if {}", self.pick(GUARDS)),
            _ => String::new(),
        };
        let effect = self.twist(&["do fuel = fuel - 1", "do fuel = fuel - 1", "do flag = 1"]);
        let cost = self.twist(&["cost 2", "cost 1 + x % 2", "cost clue(x, y)"]);
        let never = match self.0.random_range(0..6) {
            0 => format!("never: 1 if {}", self.condition(0, true)),
            1 => format!("never {}", self.condition(0, false)),
            2 => self.pick(NEVERS).to_owned(),
            _ => String::new(),
        };
        let mut goals = format!("goal when {} and {}", self.condition(2, false), self.condition(1, false));
        goals += self.twist(&[
            "\ngoal (any): 1 1 1",
            "\ngoal when fuel == 0 and flag == 0",
            " and connected(1) and connected([not 1])",
            " and count(_) == 0",
        ]);
        let text = format!(
            "start {start}\nalias w = _ on wet\ncounter fuel in 0..4 = 4\ncounter flag in 0..1 = 0\n\
             list lines 1, 2, 1 1, 0\nlist step 1, 0, 2, 2, 3, 1, 0, 0, 1, 1\nmap area\n  {area}\nmap clue\n  {clue}\n\
             {rules} {guard} {effect} {cost}\n{never}\n{goals}\n"
        );
        if rules.contains("wet") { text } else { text.replace("at wet", "at (0..1, 0..1)") }
    }

    /// `has_spot` says that there is a cell `here`.
    fn condition(&mut self, depth: usize, has_spot: bool) -> String {
        let set = self.pick(&["1", "1", "[1 2]", "_", "[not 1]"]);
        match self.0.random_range(0..if depth == 0 { 8 } else { 13 }) {
            0..5 => {
                let comparison = self.pick(&["==", "==", "!=", "<", "<=", ">", ">="]);
                let other = match self.0.random_range(0..4) {
                    0 => self.number(0, has_spot),
                    _ => self.0.random_range(0..4).to_string(),
                };
                format!("{} {comparison} {other}", self.number(1, has_spot))
            }
            5 => format!("distinct({set} at {})", self.places(has_spot)),
            6 => format!("connected({set}{})", self.twist(&[" at (0..2, 0..1)", " at wet"])),
            7 => {
                let (places, comparison) = (self.places(has_spot), self.pick(&["==", "==", "!="]));
                format!("runs({set} at {places}) {comparison} lines({})", self.0.random_range(0..4))
            }
            8 => format!("not ({})", self.condition(depth - 1, has_spot)),
            9 => format!(
                "({} or {})",
                self.condition(depth - 1, has_spot),
                self.condition(depth - 1, has_spot)
            ),
            10 => format!("every(?e if ?e != '_': {})", self.pick(OF_EACH_SYMBOL)),
            _ => format!(
                "{}({set}: {})",
                self.pick(&["every", "every", "some"]),
                self.condition(depth - 1, true)
            ),
        }
    }

    fn number(&mut self, depth: usize, has_spot: bool) -> String {
        let (set, places) = (self.pick(&["1", "1", "[1 2]", "_", "?", "3"]), self.places(has_spot));
        match self.0.random_range(0..if depth == 0 { 9 } else { 14 }) {
            0..4 => format!("count({set} at {places})"),
            4 | 5 => format!("{}(?v at {places} if ?v != '_': ?v)", self.pick(&["sum", "sum", "product"])),
            6 => format!("{}(?v: clue(x, y) + count(?v at neighbours))", self.pick(&["min", "max"])),
            7 => {
                format!("sum({set} at {places}: {})", self.pick(&["x + 1", "clue(x, y)", "count(1 at row)"]))
            }
            8 => self.pick(&["fuel", "flag + 1", "step(count(1))"]).to_owned(),
            9 => format!("abs({} - {})", self.number(0, has_spot), self.number(0, has_spot)),
            10 => format!("({} {})", self.number(0, has_spot), self.pick(&["% 2", "/ 2", "* 2"])),
            11 => format!("sum(for k in 0..1 if cell(count(1) % 3, k) == {}: 2)", self.pick(&["1", "'_'"])),
            _ => {
                let operator = self.pick(&["+", "-", "*"]);
                format!("({} {operator} {})", self.number(0, has_spot), self.number(0, has_spot))
            }
        }
    }

    fn places(&mut self, has_spot: bool) -> &'static str {
        if !has_spot {
            return self.pick(&["(0..2, 0)", "(0..2, 1)", "(1, 0..1)", "(0..2, 0..1)", "wet"]);
        }
        self.pick(&[
            "here row",
            "column",
            "neighbours",
            "region(area)",
            "group(1)",
            "group([not 1])",
            "right* until 1",
            "neighbours* until [2 _]",
            "here diagonals",
            "wet",
        ])
    }
}

const GUARDS: &[&str] = &[
    "count(1 at row) < 2",
    "count(1 at here column) <= 1 and count(1 at row) < 2",
    "count(1 at neighbours) == 0",
    "count(1 at neighbours) < 2",
    "count(1 at right) == 0",
    "count([1 2] at neighbours) > 0",
    "count(1) == 0 or count(1 at neighbours) == 1",
    "count(1 at row) != 2",
    "y == count(1) % 3",
    "fuel > 1",
];

const NEVERS: &[&str] = &[
    "never (right down): 1 1",
    "never (right down): ?a ?a if ?a != '_'",
    "never not connected(1)",
    "never count(1) == 2",
    "never: ?d if ?d != '_' and count(?d at row column) > 0",
    "never sum(1: count(1 at row)) > 0",
];

const OF_EACH_SYMBOL: &[&str] = &[
    "count(? at group(?e)) == ?e",
    "count(? at group(?e)) <= 2",
    "count(?e at row) == 0",
    "count(1 at neighbours) == cell(x, y)",
    "every(?n at right if ?n != '_': ?n > ?e)",
    "count(2 at group([not 3])) == 1",
    "count(? at right* until ?e) != 1",
];
