//! A folder of PuzzleScript games, each on one thread: how soon it is read, how fast `bfs` runs, and what `--any` solves.

use std::path::Path;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rulesolve::{Answer, Options, Puzzle, Setup, Strategy};

const TIME_FOR_BFS: Duration = Duration::from_secs(1);
const TIME_FOR_ANY: Duration = Duration::from_secs(3);

/// Prints the table, and says whether the folder had a game that could be read.
pub fn report(filter: &str, folder: &Path) -> bool {
    println!(
        "\n| Game | Milliseconds to read | States a second by `bfs` | Levels | Solved by `--any` in 3 s |"
    );
    println!("|---|--:|--:|--:|--:|");
    let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).sorted();
    let mut rates = Vec::new();
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "txt")) {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        if !format!("puzzlescript {name}").contains(filter) {
            continue;
        }
        let started = Instant::now();
        let Ok(game) = Puzzle::load(&file, &Setup::default()) else {
            println!("| {name} | refused | | | |");
            continue;
        };
        let milliseconds = 1000.0 * started.elapsed().as_secs_f64();
        let levels = game.levels().iter().filter_map(|level| game.with_level(level).ok()).collect_vec();
        // The last level tends to be the largest, and a short search would time only its setting up.
        let searched = levels.last().and_then(|level| solve(level, Strategy::Bfs, TIME_FOR_BFS));
        let rate = searched.map_or(0.0, |answer| answer.stats.expanded as f64 / answer.stats.seconds);
        let answers = levels.iter().filter_map(|level| solve(level, Strategy::Auto, TIME_FOR_ANY));
        let solved = answers.filter(|answer| answer.solution().is_some()).count();
        println!("| {name} | {milliseconds:.1} | {rate:.0} | {} | {solved} |", game.levels().len());
        rates.push(rate);
    }
    rates.sort_by(f64::total_cmp);
    match rates.get(rates.len() / 2) {
        Some(median) => println!("\nIn the median, `bfs` expands {median:.0} states a second."),
        None => eprintln!("{} has no game that can be read", folder.display()),
    }
    !rates.is_empty()
}

/// `None` if a move of the level never ends.
fn solve(level: &Puzzle, strategy: Strategy, time: Duration) -> Option<Answer> {
    let mut options = Options::default();
    options.strategy = strategy;
    options.any = strategy == Strategy::Auto;
    options.threads = Some(1);
    options.limits.time = Some(time);
    level.solve(&options).ok()
}
