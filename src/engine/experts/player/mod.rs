//! Games in which one player walks about and acts on other things, such as Sokoban with keys, ice or anything else added.
//!
//! The search is A* over macro moves. Its parts ask little of the rules, and none knows a mechanic. One more rule makes a
//! bound weaker or a step slower, and `findings` says which, but the method stays.
//! The first search leaves out any counter that only sets a limit.
//!
//! | Files | Job |
//! |---|---|
//! | `atoms`, `transitions`, `reachability`, `passing`, `roles` | Restate the rules as atoms that are consumed and produced, and find the player. `analysis` joins them |
//! | `flows`, `projection`, `returns`, `freeze` | The matching bound, dead squares and freeze deadlocks, with every door open |
//! | `abstraction` | The bound for goals that count things and do not place them |
//! | `landmarks`, `tour`, `hamiltonian` | What must be collected, filled or opened, and the bound from going to it all |
//! | `positions`, `sensitivity`, `steps`, `remote`, `walks` | Macro moves |
//! | `scene`, `game`, `space` | Put those together as a state space |

mod abstraction;
mod analysis;
mod atoms;
mod findings;
mod flows;
mod freeze;
mod game;
mod hamiltonian;
mod landmarks;
mod passing;
mod positions;
mod projection;
mod reachability;
mod remote;
mod returns;
mod roles;
mod scene;
mod sensitivity;
mod space;
mod steps;
mod tour;
mod transitions;
mod walks;

use std::sync::Arc;

use itertools::Itertools;

use crate::engine::analysis::Finding;
use crate::engine::experts::box_pushing;
use crate::engine::methods::best_first::AStar;
use crate::engine::methods::expert_search::{ExpertSearch, Fallback, SharedSpace};
use crate::engine::methods::refute::INVARIANT_IF_SLOW;
use crate::engine::methods::width::{SharedWidthSpace, WidthSearch};
use crate::engine::solver::Request;
use crate::engine::solver::expert::{Expert, Parts};
use crate::engine::solver::method::{Decline, When, require, require_expert, require_expert_parts};
use crate::engine::solver::spaces::WithoutCounters;
use crate::engine::successors::{PackedState, WideState};
use crate::engine::task::limiting_counters::{limiting_counters, without_counters};
use crate::engine::task::translate::translate;
use crate::engine::task::{Obstacle, Task};
use crate::language::model::State;
use game::Game;

pub const EXPERT: Expert = Expert {
    method: &SEARCH,
    companions: &[
        (When::ForAnySolution, &FINDER),
        (When::ForAnySolution, &RELAXED_FINDER),
        (When::IfSlow, &Fallback(&SEARCH_WITH_COUNTERS)),
        INVARIANT_IF_SLOW,
        (When::AfterAll, &AStar(&[])),
    ],
    parts,
};

const SEARCH: ExpertSearch = ExpertSearch {
    name: "Macro moves",
    bound: "projection",
    reason: "one token walks about and acts on the others, so a walk and the move that ends it are one, and the bound is what the goal would cost with every door open",
    space: |request| {
        require_expert(request, is_switched_on(request))?;
        let game = relaxed_game(request).or_else(|_| exact_game(request))?;
        require(has_much_to_give(game)?, "there is neither a walk to fold nor a bound to derive")?;
        // Without its counters the puzzle may be plain box pushing, which has a faster search.
        if !game.left_out.is_empty()
            && let Some(inner) = box_pushing::space_of_relaxation(request, &game.task)
        {
            return Ok(Arc::new(WithoutCounters { facts: &request.facts, task: &game.task, inner }));
        }
        Ok(space_of(request, game, false)? as SharedSpace)
    },
};

const SEARCH_WITH_COUNTERS: ExpertSearch = ExpertSearch {
    name: "Macro moves with every counter",
    reason: "a counter that the first search leaves out may forbid its solution",
    space: |request| {
        relaxed_game(request)?;
        Ok(space_of(request, exact_game(request)?, false)? as SharedSpace)
    },
    ..SEARCH
};

/// Best-first width search over macro moves. It declines if the puzzle has none.
pub const FINDER: WidthSearch = WidthSearch {
    name: "Width search over macro moves",
    space: |request| {
        require(is_switched_on(request), "it is switched off")?;
        require(request.facts.has_safe_goals(), "the goal may fail to compute")?;
        space_of(request, exact_game(request)?, true)
    },
};

const RELAXED_FINDER: WidthSearch = WidthSearch {
    name: "Width search without the counters that set limits",
    space: |request| space_of(request, relaxed_game(request)?, true),
};

fn is_switched_on(request: &Request) -> bool {
    request.prune.macros || request.prune.projection || request.prune.landmarks
}

/// Rules out, before any table is made, the families in which every piece moves by itself.
fn require_no_permutations(request: &Request) -> Result<(), Obstacle> {
    let facts = &request.facts;
    if facts.sliding_tiles().is_some_and(|_| facts.counts().iter().flatten().all(|&count| count <= 1))
        || facts.generators().is_some()
    {
        return Err("every piece moves by itself".into());
    }
    Ok(())
}

/// Rules out, before any table is made, a start in which no symbol stands alone, and moves that never ask where one is.
fn require_lone_symbol(task: &Task) -> Result<(), Obstacle> {
    let cells = task.changing_variables().filter(|&var| task.model.is_cell(var));
    let numbers = cells.map(|cell| task.model.start.values[cell]).counts();
    if numbers.values().contains(&1) && task.model.moves.iter().any(|the_move| !the_move.tests.is_empty()) {
        Ok(())
    } else {
        Err("there is not just one token that moves by itself".into())
    }
}

fn game<'a>(request: &'a Request) -> Result<&'a Game, Obstacle> {
    let find = || {
        require_no_permutations(request)?;
        Game::new(Task::clone(&request.facts.staged()), Vec::new(), request.prune)
    };
    request.facts.once(find).as_ref().map_err(|obstacle| *obstacle)
}

fn exact_game<'a>(request: &'a Request) -> Result<&'a Game, Obstacle> {
    require_lone_symbol(&request.facts.staged())?;
    game(request)
}

/// The game without the counters that only set limits, if it has any.
fn relaxed_game<'a>(request: &'a Request) -> Result<&'a Game, Obstacle> {
    struct Relaxed(Result<Game, Obstacle>);
    let compiled = request.facts.compiled;
    let find = || {
        let counters = if request.prune.counters { limiting_counters(compiled) } else { Vec::new() };
        if counters.is_empty() {
            return Err("no counter only sets a limit".into());
        }
        require_lone_symbol(&request.facts.staged())?;
        let mut task = translate(&without_counters(compiled, &counters));
        if request.options.fewest_moves {
            task.count_moves();
        }
        Game::new(task, counters, request.prune)
    };
    request.facts.once(|| Relaxed(find())).0.as_ref().map_err(|obstacle| *obstacle)
}

/// Whether the expert would be any better than the general methods, which it keeps from running.
fn has_much_to_give(game: &Game) -> Result<bool, Obstacle> {
    let moves = &game.walking.as_ref().map_err(|obstacle| *obstacle)?.moves;
    Ok(moves.has_steps || game.projection.targets > 0 || game.landmarks.count > 1)
}

fn space_of<'a>(
    request: &'a Request<'a>,
    game: &'a Game,
    is_for_any: bool,
) -> Result<SharedWidthSpace<'a>, Decline> {
    let walking = game.walking.as_ref().map_err(|obstacle| *obstacle)?;
    let inner = space::over_macro_moves(game, walking, request.prune.macros, is_for_any);
    Ok(if game.left_out.is_empty() {
        inner
    } else {
        Arc::new(WithoutCounters { facts: &request.facts, task: &game.task, inner })
    })
}

/// The bounds and the dead-end test need no macro moves, and the projection does not even need a single player.
fn parts<'a>(request: &'a Request<'a>) -> Option<Parts<'a>> {
    require_expert_parts(request, request.prune.projection || request.prune.landmarks).ok()?;
    let game = game(request).ok().filter(|game| game.player.is_ok() || game.are_tokens_pushed)?;
    let pack = |state: &State| game.atoms.layout.pack::<WideState>(state);
    let bound = move |state: &State| game.bound(pack(state).as_slice());
    let is_frozen = move |state: &State| {
        let mut tokens = game.scene(pack(state).as_slice()).things;
        tokens.retain(|atom| game.projection.is_matched(*atom));
        tokens
            .iter()
            .any(|&atom| game.freeze.may_be_frozen(atom, &tokens) && game.freeze.is_deadlock(&tokens, atom))
    };
    Some(Parts {
        bound: Some((SEARCH.bound, Arc::new(bound))),
        dead_ends: vec![Arc::new(is_frozen)],
        canonical_form: None,
    })
}

/// What each part finds, if the puzzle has a player or tokens that are pushed.
pub fn findings(request: &Request) -> Vec<Finding> {
    let game = relaxed_game(request).or_else(|_| game(request)).ok();
    game.filter(|game| game.player.is_ok() || game.are_tokens_pushed).map_or(Vec::new(), findings::describe)
}
