//! `rulesolve generate` for levels: `--hardest`, `--design` and `--unique`.

use itertools::Itertools;
use serde_json::Value;

use crate::folder::{Folder, names_in, repository, run};

fn rows(picture: &Value) -> Vec<Vec<String>> {
    let rows = picture.as_str().unwrap().split('/');
    rows.map(|row| row.split(' ').map(str::to_owned).collect()).collect()
}

/// Each level that a command makes, with its distance.
fn made(rest: &str) -> Vec<(Vec<Vec<String>>, u64)> {
    let levels = run(&format!("generate {rest} --format json")).exits(0).json();
    levels
        .as_array()
        .unwrap()
        .iter()
        .map(|level| (rows(&level["start"]), level["distance"].as_u64().unwrap()))
        .collect()
}

#[test]
fn the_eight_puzzle_has_two_boards_at_31() {
    let boards = made("sliding --start 123/456/780 --hardest");
    let boards =
        boards.iter().map(|(rows, distance)| (rows.concat().concat(), *distance)).sorted().collect_vec();
    assert_eq!(boards, [("64785_321".to_owned(), 31), ("8672543_1".to_owned(), 31)]);
}

#[test]
fn rush_hours_hardest_is_found_from_the_end_of_its_solution() {
    let solved = run("rushhour --format json").json();
    let end = solved["path"].as_array().unwrap().last().unwrap().as_str().unwrap();
    assert!(made(&format!("rushhour --start '{end}' --hardest")).iter().all(|(_, distance)| *distance == 60));
}

#[test]
fn tilt_beats_blind_tries_and_the_seed_alone_decides() {
    let tilt = "tilt --start '#___G/_B_#_/__O__/_#___/___B_' --design --seed 1";
    assert!(made(&format!("{tilt} --tries 3000"))[0].1 > 26);
    assert_eq!(
        made(&format!("{tilt} --tries 100 --threads 1")),
        made(&format!("{tilt} --tries 100 --threads 3"))
    );
}

#[test]
fn every_game_with_levels_gives_a_pack_that_reads_back_with_its_material_and_distances() {
    let has_levels = |name: &&str| {
        std::fs::read_to_string(repository(&format!("rules/{name}.pz"))).unwrap().contains("\nlevel")
    };
    let names = names_in(&repository("rules"));
    // These have nothing but blanks, walls and clues to begin with.
    let without_pieces = ["lightup", "nonogram", "nurikabe", "pentominoes", "slitherlink", "starbattle"];
    // The symbols of a state, without the marks that change.
    let symbols = |state: &serde_json::Value| {
        let is_symbol = |word: &String| word != "on" && !word.ends_with(')');
        let row = |row: Vec<String>| {
            row.into_iter().filter(is_symbol).map(|word| word.replace('(', "")).collect_vec()
        };
        rows(state).into_iter().map(row).collect_vec()
    };
    for name in names
        .iter()
        .filter_map(|name| name.strip_suffix(".pz"))
        .filter(has_levels)
        .filter(|name| !without_pieces.contains(name))
    {
        let folder = Folder::new();
        let level = if name == "cube3" { 1 } else { 2 };
        let pack = folder
            .run(&format!("generate {name} --level {level} --design --tries 12 --max-states 20000"))
            .exits(0)
            .stdout;
        let given = folder.run(&format!("{name} --level {level} --format json")).json();
        let results = folder
            .write("pack.txt", &pack)
            .run(&format!("{name} --levels pack.txt --format json"))
            .exits(0)
            .json();
        for result in results.as_array().unwrap() {
            assert!(
                result["title"].as_str().unwrap().contains(&format!(", {} move", result["cost"])),
                "{name}\n{pack}"
            );
            let [new, old] = [result, &given].map(|result| symbols(&result["path"][0]));
            assert_eq!(
                (new.len(), new.concat().iter().counts()),
                (old.len(), old.concat().iter().counts()),
                "{name}\n{pack}"
            );
        }
    }
}

#[test]
fn a_design_keeps_the_outer_wall_and_moves_the_marks() {
    let levels = made("sokoban --start '__####/###__#/#@$_.#/#__#_#/######' --design --tries 200");
    for (rows, _) in &levels {
        let edge = |row: &Vec<String>| row[0].clone() + &row[5];
        assert_eq!(
            (rows[0].concat(), rows[1][..3].concat(), rows[4].concat()),
            ("__####".into(), "###".into(), "######".into())
        );
        assert!(rows[1..].iter().all(|row| edge(row) == "##"));
    }
    assert!(levels[0].1 > 2 && levels.iter().any(|(rows, _)| !".+*".contains(&rows[2][4])));
}

#[test]
fn a_design_moves_a_car_whole_and_leaves_nothing_to_fall_or_to_float() {
    for (rows, _) in made("rushhour --start BBoooo/oooCoo/AAoCoo/oooCoo/oooooo/oooooo --design --tries 100") {
        let columns = (0..6).map(|x| rows.iter().map(|row| &*row[x]).join("")).join("/");
        let across = rows.iter().map(|row| row.concat()).join("/");
        assert!(across.contains("AA") && across.contains("BB") && columns.contains("CCC"), "{across}");
    }
    for (rows, _) in made("falling --level 2 --design --tries 100") {
        for (above, below) in rows.iter().tuple_windows().flat_map(|(above, below)| above.iter().zip(below)) {
            assert!("#_".contains(above) || (below != "_" && below != above), "{rows:?}");
        }
    }
    for (rows, _) in made("watersort --design --tries 30") {
        assert!(rows.iter().all(|tube| !tube.concat().trim_end_matches('_').contains('_')), "{rows:?}");
    }
}

#[test]
fn a_design_has_no_marks_that_moves_have_laid() {
    for (start, holes) in
        [("######/#____#/##_$_#/#@__.#/######", 0), ("######/#___o#/##_$_#/#@__.#/######", 1)]
    {
        let levels = made(&format!("crumble --start '{start}' --design --tries 200 --seed 1 --count 5"));
        assert!(levels.len() > 1);
        for (rows, _) in levels {
            assert_eq!(rows.concat().iter().filter(|cell| *cell == "o").count(), holes, "{rows:?}");
        }
    }
}

#[test]
fn rooms_stay_rooms() {
    for (rows, _) in made("theseus --level 2 --design --tries 60") {
        for (x, y) in (0..7).cartesian_product(0..7) {
            assert_eq!(
                x % 2 == 1 && y % 2 == 1,
                "TMX".contains(&rows[y][x]) || x % 2 + y % 2 == 2 && rows[y][x] == "_"
            );
        }
    }
}

#[test]
fn a_unique_design_is_reviewed_as_unique() {
    let folder = Folder::new();
    folder.write(
        "pack.txt",
        folder.run("generate tilt --level 2 --design --unique --tries 200").exits(0).stdout,
    );
    let reviews = folder.run("review tilt --levels pack.txt --format json").exits(0).json();
    assert!(reviews.as_array().unwrap().iter().all(|review| review["unique"] == true));
}

/// Up to two, by filling the cell with the fewest digits first.
fn sudoku_solutions(grid: &mut [u8]) -> usize {
    let sees =
        |a: usize, b: usize| a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3);
    let used =
        |cell| (0..81).filter(|&other| sees(cell, other)).fold(1_u16, |used, other| used | 1 << grid[other]);
    let open = (0..81).filter(|&cell| grid[cell] == 0).map(|cell| (cell, used(cell)));
    let Some((cell, used)) = open.max_by_key(|(_, used)| used.count_ones()) else { return 1 };
    let mut count = 0;
    for digit in (1..=9).filter(|digit| used >> digit & 1 == 0) {
        grid[cell] = digit;
        count += if count < 2 { sudoku_solutions(grid) } else { 0 };
    }
    grid[cell] = 0;
    count
}

#[test]
fn a_sudoku_has_one_solution_and_no_needless_clue() {
    let sudokus = made("sudoku --unique --count 2 --seed 5");
    assert_ne!(sudokus[0], sudokus[1]);
    let mut grid = sudokus[0].0.concat().iter().map(|cell| cell.parse().unwrap_or(0)).collect_vec();
    assert_eq!(sudoku_solutions(&mut grid), 1);
    for cell in (0..81).filter(|&cell| grid[cell] != 0) {
        let mut without = grid.clone();
        without[cell] = 0;
        assert!(sudoku_solutions(&mut without) > 1, "{cell}");
    }
}

#[test]
fn files_keep_a_levels_goal_and_the_designs_of_an_earlier_search() {
    let folder = Folder::new();
    for _ in 0..2 {
        let made = folder
            .run("generate atoms --level 2 --design --tries 4 --count 1 --out made --format json")
            .json();
        let solved = folder.run(&format!("atoms --board {} --format json", made[0]["file"])).exits(0).json();
        assert_eq!(solved["cost"], made[0]["distance"]);
    }
    assert_eq!(names_in(&folder.path("made")).len(), 2);
}

#[test]
fn a_thick_wall_is_all_outer_wall() {
    let start = "########/########/##a___##/###__a##/########/########";
    for (rows, _) in made(&format!("falling --start '{start}' --design --tries 60")) {
        let is_rim = |x: usize, y: usize| !(2..6).contains(&x) || !(2..4).contains(&y);
        assert!((0..8).cartesian_product(0..6).all(|(x, y)| !is_rim(x, y) || rows[y][x] == "#"), "{rows:?}");
    }
}

#[test]
fn what_cannot_be_designed_is_refused() {
    run("generate pentominoes --design").refuses("no pieces to move");
    run("generate jugs --design").refuses("no pieces to move");
    run("generate tilt --unique").refuses("only fill cells in");
    run("generate tilt --hardest --tries 5").exits(2);
    run("generate sokoban --start '#$@.#/' --hardest").exits(1);
    run("generate eight --hardest --max-states 100").exits(3);
}
