//! The engine through the library's API, against published answers.

mod architecture;
mod exploring;
mod library;
mod limits;
mod reductions;
mod solving;

use rulesolve::{Options, Outcome, Puzzle, Setup};

fn bundled(name: &str, params: &[(&str, i64)]) -> Puzzle {
    let mut setup = Setup::default();
    setup.params = params.iter().map(|&(name, value)| (name.to_owned(), value)).collect();
    Puzzle::bundled(name, &setup).unwrap()
}

fn from_to(name: &str, start: &str, goal: Option<&str>) -> Puzzle {
    let mut setup = Setup::default();
    (setup.start, setup.goal) = (Some(start.to_owned()), goal.map(str::to_owned));
    Puzzle::bundled(name, &setup).unwrap()
}

fn rules(text: &str) -> Puzzle {
    Puzzle::compile("test.pz", text, &Setup::default()).unwrap()
}

fn with(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

#[track_caller]
fn least_cost(puzzle: &Puzzle, options: &Options) -> u64 {
    match puzzle.solve(options).unwrap().outcome {
        Outcome::Solved(solution) if solution.is_optimal() => solution.cost(),
        other => panic!("{:?}: {other:?}", options.strategy),
    }
}
