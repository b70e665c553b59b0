//! The experts: a folder for each family of puzzles that has a method of its own.
//!
//! An expert recognises its family by the structure of the task, and never by a name or a phrasing. Its `mod.rs` says
//! what it needs and how it works, and `portfolio/plan.rs` has one line for it.
//!
//! | Folder | Family | Method |
//! |---|---|---|
//! | `box_pushing` | Sokoban | A* over pushes, with a matching bound, freeze deadlocks and PI-corrals |
//! | `exact_cover` | Sudoku, pentominoes | Algorithm X |
//! | `games` | PuzzleScript games | Width search over macro moves, with estimates from the win conditions |
//! | `groups` | Rubik's cube, Hungarian rings | Schreier-Sims, and a chain of subgroups |
//! | `linear` | Lights Out | Gaussian elimination |
//! | `permutations` | Rubik's cube, Top-Spin | IDA* over pieces, with pattern databases |
//! | `player` | Sokoban with keys or ice, mazes with dots | A* over macro moves, with bounds from a projection and from landmarks |
//! | `sat` | Pencil puzzles, Numberlink | A SAT solver, with a variable for each move |
//! | `sliding_tiles` | The 15-puzzle | IDA* with the board in a register |
//! | `token_matching` | Atomix, Ricochet Robots | Partial-expansion A*, with a matching bound |
//! | `trails` | Knight's tours | A* with connectivity tests, and randomised restarts |
//! | `vessels` | Water sort | A* over sorted vessels, with a bound from their runs |

pub mod box_pushing;
pub mod exact_cover;
pub mod games;
pub mod groups;
pub mod linear;
pub mod permutations;
pub mod player;
pub mod sat;
pub mod sliding_tiles;
pub mod token_matching;
pub mod trails;
pub mod vessels;
