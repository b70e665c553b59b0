//! The engine: from a model to an answer. It knows nothing of files or pages.
//!
//! Each folder uses only those above it in this table.
//!
//! | Folder | Job |
//! |---|---|
//! | `budget` | Limits on time, states and memory |
//! | `proof` | Proofs that no goal can be reached, and their independent checker |
//! | `task` | The one form of a puzzle that every analysis reads |
//! | `analysis` | Invariants, pagoda functions, symmetry and the like |
//! | `successors` | States as packed words, and the successor generator |
//! | `search` | The search algorithms, over any state space |
//! | `facts` | What is known of one puzzle, worked out on first use |
//! | `heuristic` | Lower bounds, dead-end tests and inadmissible estimates |
//! | `solver` | A request, its answer, and what every method has in common |
//! | `methods` | The general methods, which need no particular structure |
//! | `experts` | A folder for each family of puzzles that has a method of its own |
//! | `portfolio` | Chooses the methods, gives them turns, and confirms the answer |
//! | `enumerate` | Visits every state, to count states and solutions |

pub mod analysis;
pub mod budget;
pub mod enumerate;
pub mod experts;
pub mod facts;
pub mod heuristic;
pub mod methods;
pub mod portfolio;
pub mod proof;
pub mod search;
pub mod solver;
pub mod successors;
pub mod task;
