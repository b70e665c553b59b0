//! Packs of pencil puzzles, each solved on one thread with compiling counted, beside another solver if one is given.
//!
//! A pack `GENRE.txt` may have a table `GENRE.tsv` beside it, whose third column is each level's published solution.

use std::path::Path;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rulesolve::{Level, Puzzle};

use crate::boards::bundled;
use crate::packs::baseline;
use crate::workloads::with;

const GENRES: [&str; 9] = [
    "killer",
    "starbattle",
    "lightup",
    "hitori",
    "skyscrapers",
    "kakuro",
    "nonogram",
    "nurikabe",
    "slitherlink",
];

/// Prints the table, and says whether every level had its published solution.
pub fn report(filter: &str, folder: &Path, baselines: Option<&Path>) -> bool {
    println!("\n| Pencil puzzle | Levels | Any solution | Least cost | Baseline | Ratio |");
    println!("|---|--:|--:|--:|--:|--:|");
    let mut all_right = true;
    let mut ratios = Vec::new();
    for genre in GENRES.into_iter().filter(|genre| format!("pencil {genre}").contains(filter)) {
        let file = folder.join(format!("{genre}.txt"));
        let Ok(text) = std::fs::read_to_string(&file) else { continue };
        let mut level_count = 0;
        let table = std::fs::read_to_string(file.with_extension("tsv")).unwrap_or_default();
        let published = table.lines().skip(1).filter_map(|line| line.split('\t').nth(2)).collect_vec();
        let [any, least] = [true, false].map(|any| {
            let started = Instant::now();
            let rules = bundled(genre, &[], None, None);
            let levels = rules.read_pack(genre, &text).expect("it is a pack");
            level_count = levels.len();
            let fillings = levels.iter().map(|level| fill(&rules, level, any)).collect_vec();
            let seconds = started.elapsed().as_secs_f64();
            for (index, filling) in fillings.iter().enumerate() {
                let is_published =
                    |filling: &String| published.get(index).is_none_or(|it| same_picture(it, filling));
                if !filling.as_ref().is_some_and(|filling| any || is_published(filling)) {
                    eprintln!("{genre}, level {}: got {filling:?}", index + 1);
                    all_right = false;
                }
            }
            seconds
        });
        let theirs = baseline(baselines, &format!("pencil {genre} FILE"), &file);
        let mut against = " |".to_owned();
        if !theirs.is_empty() {
            let seconds: f64 = theirs.iter().map(|run| run.seconds).sum();
            ratios.push(any / seconds);
            against = format!("{seconds:.3} | {:.2}x", any / seconds);
        }
        println!("| {genre} | {level_count} | {any:.3} | {least:.3} | {against} |");
    }
    if !ratios.is_empty() {
        println!(
            "| Geometric mean | | | | | {:.2}x |",
            ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64)
        );
    }
    all_right
}

/// The filled board, which is left out where any will do. `None` if it was not found in time, or not proved the cheapest where that was asked.
fn fill(rules: &Puzzle, level: &Level, any: bool) -> Option<String> {
    let options = with(|options| {
        options.threads = Some(1);
        options.any = any;
        options.limits.time = Some(Duration::from_secs(60));
    });
    let puzzle = rules.with_level(level).expect("the level has no fault");
    let answer = puzzle.solve(&options).expect("the level has no fault");
    let solution = answer.solution().filter(|solution| any || solution.is_optimal())?;
    if any {
        return Some(String::new());
    }
    let play = |state, made| puzzle.apply(&state, made).ok().flatten();
    Some(puzzle.show_state(&solution.moves().into_iter().try_fold(puzzle.start(), play)?))
}

fn same_picture(one: &str, other: &str) -> bool {
    one.replace(' ', "") == other.replace(' ', "")
}
