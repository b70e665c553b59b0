//! Reads a saved result.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::data::{check_version, read_json, read_ron};
use super::input_file::{self, RESULT};
use super::saved_move::SavedMove;
use crate::error::{Error, Problem, SourceText, printable};
use crate::proof::{Proof, Reason};

/// What a result says about its puzzle.
pub enum Claim {
    Solution(SavedSolution),
    Proof(Proof),
}

/// Only the moves are needed. The rest is checked if it is there.
#[derive(Deserialize)]
pub struct SavedSolution {
    pub moves: Vec<SavedMove>,
    #[serde(default)]
    pub optimal: bool,
    pub length: Option<u64>,
    pub cost: Option<u64>,
    pub path: Option<Vec<String>>,
    pub counters: Option<Vec<BTreeMap<String, i64>>>,
}

#[derive(Deserialize)]
struct SavedProof {
    proof: Reason,
}

#[derive(Deserialize)]
struct SavedBest {
    best: Option<SavedSolution>,
}

/// Read first and alone, since the version decides what the rest means.
#[derive(Deserialize)]
#[serde(expecting = "one result, as `rulesolve solve` saves it")]
struct Heading {
    version: u64,
}

#[derive(Deserialize)]
struct SavedOutcome {
    outcome: String,
}

pub fn open(path: &Path) -> Result<Claim, Error> {
    let source = Arc::new(input_file::read(path, &RESULT)?);
    let heading: Heading = parse(&source)?;
    check_version(&source, heading.version)?;
    match parse::<SavedOutcome>(&source)?.outcome.as_str() {
        "solved" => Ok(Claim::Solution(parse(&source)?)),
        "unsolvable" => Ok(Claim::Proof(Proof(parse::<SavedProof>(&source)?.proof))),
        "stopped" if let Some(best) = parse::<SavedBest>(&source)?.best => Ok(Claim::Solution(best)),
        other => {
            let message = format!("{} holds no solution or proof: its outcome is `{other:.40}`", source.name);
            Err(Problem::new(printable(&message))
                .hint("only a solution, a proof, or the `best` of a stopped search can be verified")
                .into())
        }
    }
}

fn parse<T: DeserializeOwned>(source: &Arc<SourceText>) -> Result<T, Error> {
    let text = source.text.trim_start();
    if text.starts_with('{') {
        read_json(source)
    } else if text.starts_with(['(', '/', '#']) {
        read_ron(source)
    } else {
        let problem = Problem::new(format!("{} is not one saved result", source.name));
        Err(problem.hint("save one with `rulesolve PUZZLE --format json`, or `--format ron`").into())
    }
}
