//! The textbook operations on the peg line: list the moves, apply one, test the goal, and solve.

use rulesolve::{Error, Options, Outcome, Puzzle, Setup, Strategy};

fn main() -> Result<(), Error> {
    let mut setup = Setup::default();
    setup.params.push(("holes".to_owned(), 1));
    let puzzle = Puzzle::bundled("pegline", &setup)?;

    println!("Always taking the first move:");
    let mut state = puzzle.start();
    while let Some(&first) = puzzle.moves(&state)?.first() {
        state = puzzle.apply(&state, first)?.expect("a listed move applies");
        println!("  {}   {}", puzzle.show_state(&state), puzzle.show_move(first));
    }
    println!("That {} the goal.", if puzzle.is_goal(&state)? { "is" } else { "is stuck short of" });

    let mut options = Options::default();
    options.strategy = Strategy::Bfs;
    let answer = puzzle.solve(&options)?;
    match &answer.outcome {
        Outcome::Solved(solution) => {
            println!("Breadth-first search expands {} states, and finds:", answer.stats.expanded);
            solution.moves().into_iter().for_each(|step| println!("  {}", puzzle.show_move(step)));
        }
        other => println!("{other:?}"),
    }
    Ok(())
}
