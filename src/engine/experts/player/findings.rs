//! What `explain` says of each part, and which rule weakened it.

use itertools::Itertools;

use super::game::Game;
use super::scene::Scene;
use crate::engine::analysis::Finding;
use crate::engine::successors::{PackedState, WideState};
use crate::language::error::plural;
use crate::language::model::Model;

pub fn describe(game: &Game) -> Vec<Finding> {
    let start: WideState = game.atoms.layout.pack(&game.task.model.start);
    let scene = game.scene(start.as_slice());
    let findings = [
        counters(game),
        Some(macro_moves(game)),
        Some(projection(game, &scene)),
        abstraction(game, &scene),
        Some(landmarks(game, &start)),
    ];
    findings.into_iter().flatten().collect()
}

fn counters(game: &Game) -> Option<Finding> {
    let names = game.left_out.iter().map(|&var| format!("`{}`", game.task.model.number_name(var))).join(", ");
    let text = format!(
        "The first search leaves out {names}, which can only forbid moves. If its solution breaks that limit, a slower search takes over."
    );
    (!names.is_empty()).then_some(Finding { topic: "Limits", applies: true, text })
}

fn macro_moves(game: &Game) -> Finding {
    let (topic, model) = ("Macro moves", &game.task.model);
    let moves = match &game.walking {
        Ok(walking) => &walking.moves,
        Err(obstacle) => {
            return Finding { topic, applies: false, text: format!("None: {}.", obstacle.describe(model)) };
        }
    };
    let obstacles = moves.slow_steps.iter().map(|obstacle| obstacle.describe(model)).join("; ");
    let plain = format!(
        "A walk and the move that ends it are one move. A flood fill makes {}.",
        plural(moves.step_count(), "plain step")
    );
    let text = match (moves.step_count(), obstacles.is_empty()) {
        (0, true) => "None: no move takes the player alone from one cell to another.".to_owned(),
        (0, false) => format!("No step is plain, so each is tried by itself: {obstacles}."),
        (_, true) => plain,
        (_, false) => format!("{plain} Others are tried one by one: {obstacles}."),
    };
    Finding { topic, applies: moves.step_count() > 0, text }
}

fn projection(game: &Game, scene: &Scene) -> Finding {
    let model = &game.task.model;
    let counted = scene.things.iter().filter(|&&atom| game.projection.counts(atom)).count();
    let mut text = match game.projection.assign(scene) {
        None => {
            "Even with every door open, the tokens cannot all get to where the goal wants them.".to_owned()
        }
        Some(_) if counted == 0 => "None: the goal does not say where any token must go.".to_owned(),
        Some(assignment) => format!(
            "With every door open, it costs at least {} to put {} where the goal wants {}.",
            model.decimal(assignment.cost()),
            plural(counted, "token"),
            if counted == 1 { "it" } else { "them" },
        ),
    };
    for &rule in &game.creators {
        text += &format!(
            " Rule `{}` creates tokens that the goal asks for, so those are not matched to targets.",
            model.rule_name(rule)
        );
    }
    Finding { topic: "Projection", applies: counted > 0, text }
}

fn abstraction(game: &Game, scene: &Scene) -> Option<Finding> {
    let text = match game.abstract_bound(scene) {
        _ if game.abstractions.is_empty() => return None,
        Some(cost) => format!(
            "With the player left out, it costs at least {} to get the things that the goal counts.",
            game.task.model.decimal(cost)
        ),
        None => "Even with the player left out, no moves give the things that the goal counts.".to_owned(),
    };
    Some(Finding { topic: "Things alone", applies: true, text })
}

fn landmarks(game: &Game, start: &WideState) -> Finding {
    let (topic, model) = ("Landmarks", &game.task.model);
    let Some((cost, open)) = game.tour(start.as_slice(), &game.scene(start.as_slice())) else {
        return Finding {
            topic,
            applies: true,
            text: "Not all that the goal needs can be reached.".to_owned(),
        };
    };
    let mut text = format!(
        "Every solution must collect, move, fill or open {}. The player's way costs at least {}.",
        plural(open, "thing"),
        model.decimal(cost)
    );
    if !game.necessary.is_empty() {
        let places = game.necessary.iter().take(8).map(|&atom| place(model, game, atom)).join(", ");
        text += &format!(" The goal does not name these, but cannot be reached while they stay: {places}.");
    }
    Finding { topic, applies: cost > 0, text }
}

fn place(model: &Model, game: &Game, atom: usize) -> String {
    let var = game.atoms.variable(atom);
    if !model.is_cell(var) {
        return model.number_name(var);
    }
    let (x, y) = model.board.point(var);
    format!("{} at ({x}, {y})", model.symbols.name(game.atoms.value(atom)))
}
