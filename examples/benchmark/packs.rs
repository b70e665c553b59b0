//! Packs of levels, each solved on one thread, beside a special-purpose solver if one is given.
//!
//! Such a solver prints a line for each level: its number, its least cost or `-` or `none`, its states, its seconds.

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rulesolve::{Level, Outcome, Puzzle, Setup};

use crate::boards::bundled;
use crate::seeded_levels::{self as seeded, Maker};
use crate::workloads::with;

struct Pack {
    name: &'static str,
    /// The text of the rule file, in parts.
    rules: &'static [&'static str],
    params: &'static [(&'static str, i64)],
    file: &'static str,
    stand_in: (Maker, u64),
    seconds: u64,
    threads: usize,
    any: bool,
    /// The program and its arguments, among which `FILE` is the pack and `SECONDS` the limit.
    baseline: &'static str,
    /// Whether the baseline's answer is a cost, and not a count of solutions.
    gives_costs: bool,
}

const SOKOBAN: &str = include_str!("../../rules/sokoban.pz");

const SOKOBAN_WITHOUT_PUSH: &str = "alias ' ' '-' = _
alias . = _ on target
alias * = $ on target
alias + = @ on target
level
  #####
  #@$.#
  #####
goal all ? except $ at target
rule walk (any): @_ -> _@
";

const MICROBAN: Pack = Pack {
    name: "Sokoban, fewest moves",
    rules: &[SOKOBAN],
    params: &[],
    file: "microban.xsb",
    stand_in: (seeded::small_warehouse, 30),
    seconds: 5,
    threads: 1,
    any: false,
    baseline: "sokoban moves FILE SECONDS",
    gives_costs: true,
};

const OTHER: Pack = Pack { seconds: 10, baseline: "", ..MICROBAN };

const WATER_SORT: Pack = Pack {
    name: "Water sort",
    rules: &[include_str!("../../rules/watersort.pz")],
    file: "watersort.txt",
    stand_in: (seeded::tubes, 10),
    baseline: "watersort FILE SECONDS",
    ..OTHER
};

const SUDOKU: Pack = Pack {
    name: "Sudoku",
    rules: &[include_str!("../../rules/sudoku.pz")],
    file: "sudoku-top95.txt",
    stand_in: (seeded::sudoku, 95),
    baseline: "cover sudoku FILE",
    gives_costs: false,
    ..OTHER
};

const VARIANT: Pack = Pack { seconds: 3, ..MICROBAN };

const PACKS: [Pack; 18] = [
    Pack {
        name: "Sokoban, fewest pushes",
        params: &[("walking", 0)],
        baseline: "sokoban pushes FILE SECONDS",
        ..MICROBAN
    },
    MICROBAN,
    Pack {
        name: "Large Sokoban, any",
        file: "xsokoban.xsb",
        stand_in: (seeded::large_warehouse, 5),
        any: true,
        ..OTHER
    },
    Pack {
        name: "Sokoban with keys",
        rules: &[include_str!("../../rules/keys.pz")],
        file: "keys.xsb",
        stand_in: (|random| seeded::warehouse_with(random, "kD"), 15),
        baseline: "variants keys FILE SECONDS",
        ..VARIANT
    },
    Pack {
        name: "Sokoban with plates",
        rules: &[include_str!("rules/plates.pz")],
        file: "plates.xsb",
        stand_in: (|random| seeded::warehouse_with(random, "pG"), 15),
        baseline: "variants plates FILE SECONDS",
        ..VARIANT
    },
    Pack {
        name: "Sokoban with coins",
        rules: &[include_str!("rules/coins.pz")],
        file: "coins.xsb",
        stand_in: (|random| seeded::warehouse_with(random, "ccc"), 15),
        baseline: "variants coins FILE SECONDS",
        ..VARIANT
    },
    Pack {
        name: "Sokoban with ice",
        rules: &[include_str!("../../rules/icefloor.pz")],
        file: "icefloor.xsb",
        stand_in: (|random| seeded::warehouse_with(random, "iiiiii"), 15),
        baseline: "variants icefloor FILE SECONDS",
        ..VARIANT
    },
    Pack {
        name: "Sokoban with holes",
        rules: &[include_str!("rules/holes.pz")],
        file: "holes.xsb",
        stand_in: (|random| seeded::warehouse_with(random, "O"), 15),
        baseline: "variants holes FILE SECONDS",
        ..VARIANT
    },
    Pack {
        name: "Sokoban, with a count of pushes",
        rules: &[
            SOKOBAN_WITHOUT_PUSH,
            "counter pushes in 0..999 = 0\nrule push (any): @$_ -> _@$ do pushes = pushes + 1",
        ],
        ..MICROBAN
    },
    Pack {
        name: "Sokoban, with a rule for coins",
        rules: &[SOKOBAN, "rule take (any): @'c' -> _@"],
        ..MICROBAN
    },
    Pack {
        name: "Sokoban, with a door that stays open",
        rules: &[
            SOKOBAN_WITHOUT_PUSH,
            "counter open in 0..1 = 1\nrule push (any): @$_ -> _@$ if open == 1\nrule shut: @ if x + y < 0 do open = 0",
        ],
        ..MICROBAN
    },
    Pack {
        name: "Atoms",
        rules: &[include_str!("../../rules/atoms.pz")],
        file: "atomix.txt",
        stand_in: (seeded::atoms, 10),
        baseline: "atomix FILE SECONDS",
        ..OTHER
    },
    WATER_SORT,
    Pack { name: "More water sort", file: "watersort-more.txt", ..WATER_SORT },
    Pack {
        name: "Falling blocks",
        rules: &[include_str!("../../rules/falling.pz")],
        file: "vexed-classic.txt",
        stand_in: (seeded::falling, 30),
        baseline: "vexed FILE SECONDS",
        ..OTHER
    },
    SUDOKU,
    Pack { name: "Sudoku with 17 clues", file: "sudoku-17.txt", ..SUDOKU },
    Pack {
        name: "Robots, two threads",
        rules: &[include_str!("../../rules/robots.pz")],
        file: "robots-25.txt",
        stand_in: (seeded::robots, 10),
        seconds: 120,
        threads: 2,
        ..OTHER
    },
];

pub struct Run {
    /// `None` if it was stopped.
    answer: Option<String>,
    pub seconds: f64,
}

/// Prints the table, and says whether the two sides agreed throughout.
pub fn report(filter: &str, levels: Option<&Path>, baselines: Option<&Path>) -> bool {
    println!(
        "\n| Pack | Settled | Seconds | Baseline settles | Seconds on those both settle | Baseline's | Ratio |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let is_wanted = |name: &str| format!("pack {name}").contains(filter);
    let mut all_agree = true;
    for pack in PACKS.iter().filter(|pack| is_wanted(pack.name)) {
        let given = levels.and_then(|folder| std::fs::read_to_string(folder.join(pack.file)).ok());
        let source = if given.is_some() { pack.file } else { "seeded" };
        let text = given.unwrap_or_else(|| seeded::pack(pack.stand_in.0, pack.stand_in.1));
        let ours = pack.solve_all(&text);
        let mut file = tempfile::NamedTempFile::new().expect("there is room for a file");
        file.write_all(text.as_bytes()).expect("there is room for a file");
        let command = pack.baseline.replace("SECONDS", &pack.seconds.to_string());
        let theirs = baseline(baselines, &command, file.path());
        print_row(&format!("{} ({source})", pack.name), &ours, &theirs);
        all_agree &= !pack.gives_costs || agree(pack.name, &ours, &theirs);
    }
    if is_wanted("All pentomino packings") {
        let started = Instant::now();
        let count = bundled("pentominoes", &[], None, None)
            .count_goal_states(&with(|options| options.threads = Some(1)));
        let count = count.expect("it has no fault").ok();
        let ours =
            Run { answer: count.map(|count| count.to_string()), seconds: started.elapsed().as_secs_f64() };
        all_agree &= count == Some(9356);
        print_row(
            "All pentomino packings",
            &[ours],
            &baseline(baselines, "cover pentominoes", Path::new("")),
        );
    }
    all_agree
}

impl Pack {
    /// The first level's time includes reading the rules and the pack.
    fn solve_all(&self, text: &str) -> Vec<Run> {
        let started = Instant::now();
        let mut setup = Setup::default();
        setup.params = self.params.iter().map(|&(name, value)| (name.to_owned(), value)).collect();
        let rules =
            Puzzle::compile(self.name, &self.rules.concat(), &setup).expect("the rules have no fault");
        let levels = rules.read_pack(self.file, text).expect("it is a pack");
        let reading = started.elapsed().as_secs_f64();
        let mut runs = levels.iter().map(|level| self.solve(&rules, level)).collect_vec();
        runs[0].seconds += reading;
        runs
    }

    fn solve(&self, rules: &Puzzle, level: &Level) -> Run {
        let started = Instant::now();
        let options = with(|options| {
            options.threads = Some(self.threads);
            options.any = self.any;
            options.limits.time = Some(Duration::from_secs(self.seconds));
        });
        let answer = rules.with_level(level).and_then(|puzzle| puzzle.solve(&options));
        let answer = match answer.expect("the level has no fault").outcome {
            Outcome::Solved(solution) if self.any || solution.is_optimal() => {
                Some(solution.cost().to_string())
            }
            Outcome::Unsolvable(_) => Some("none".to_owned()),
            _ => None,
        };
        Run { answer, seconds: started.elapsed().as_secs_f64() }
    }
}

pub fn baseline(folder: Option<&Path>, command: &str, pack: &Path) -> Vec<Run> {
    let mut words = command.split_whitespace();
    let Some((folder, program)) = folder.zip(words.next()) else { return Vec::new() };
    if !folder.join(program).exists() {
        return Vec::new();
    }
    let arguments = words.map(|word| if word == "FILE" { pack } else { Path::new(word) });
    let output = Command::new(folder.join(program)).args(arguments).output().expect("the baseline runs");
    let run = |line: &str| {
        let (_, answer, _, seconds) =
            line.split_whitespace().collect_tuple().expect("a line has four fields");
        Run {
            answer: (answer != "-").then(|| answer.to_owned()),
            seconds: seconds.parse().expect("the last field is seconds"),
        }
    };
    String::from_utf8_lossy(&output.stdout).lines().map(run).collect()
}

fn print_row(name: &str, ours: &[Run], theirs: &[Run]) {
    let settled = |runs: &[Run]| runs.iter().filter(|run| run.answer.is_some()).count();
    let seconds: f64 = ours.iter().filter(|run| run.answer.is_some()).map(|run| run.seconds).sum();
    let both = ours
        .iter()
        .zip(theirs)
        .filter(|(ours, theirs)| ours.answer.is_some() && theirs.answer.is_some())
        .collect_vec();
    let own: f64 = both.iter().map(|(ours, _)| ours.seconds).sum();
    let other: f64 = both.iter().map(|(_, theirs)| theirs.seconds).sum();
    let ratio = own / other;
    let against = if both.is_empty() {
        " | | |".to_owned()
    } else {
        format!("{} | {own:.3} | {other:.3} | {ratio:.1}x", settled(theirs))
    };
    println!("| {name} | {} of {} | {seconds:.3} | {against} |", settled(ours), ours.len());
}

/// Whether the two give one answer on every level that both settle.
fn agree(name: &str, ours: &[Run], theirs: &[Run]) -> bool {
    let answers =
        ours.iter().zip(theirs).filter_map(|(ours, theirs)| ours.answer.as_ref().zip(theirs.answer.as_ref()));
    let disagreements = answers.filter(|(ours, theirs)| ours != theirs);
    disagreements.inspect(|(ours, theirs)| eprintln!("{name}: expected {theirs}, got {ours}")).count() == 0
}
