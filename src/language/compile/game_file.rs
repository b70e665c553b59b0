//! A PuzzleScript game in the place of a rule file, with its levels and what a setup may change about it.

use std::sync::Arc;

use super::level::Level;
use super::setup::Setup;
use crate::language::error::{Error, Input, Problem, SourceText};
use crate::language::model::{GameLevel, Model, State};
use crate::language::puzzlescript::{self, Game};
use crate::language::syntax::{LevelText, MAX_FILE_BYTES, Notation};

pub struct GameFile {
    pub source: Arc<SourceText>,
    pub levels: Arc<[Level]>,
    pub game: Game,
}

impl GameFile {
    /// `None` if the text is not a game. One that is too long is left for the reader of rule files to refuse.
    pub fn parse(source: &Arc<SourceText>) -> Option<Result<Self, Error>> {
        if source.text.len() > MAX_FILE_BYTES || !puzzlescript::is_game(&source.text) {
            return None;
        }
        let file = Game::read(&source.text).map(|game| {
            let texts = game.levels.iter().map(|rows| {
                let mut text = LevelText::new(Notation::Picture);
                text.rows.clone_from(rows);
                text
            });
            Self { source: source.clone(), levels: Level::list(source, texts).into(), game }
        });
        Some(file.map_err(|problems| Error::in_source(source, problems)))
    }

    pub fn compile(&self, setup: &Setup) -> Result<(Model, Vec<Problem>), Error> {
        if let Some((name, _)) = setup.params.first() {
            let problem =
                Problem::new(format!("a PuzzleScript game has no params, so `{name}` cannot be set"));
            return Err(problem.about(Input::Param).into());
        }
        if setup.goal.is_some() {
            let problem = Problem::new("the goal of a PuzzleScript game cannot be replaced");
            return Err(problem.hint("change its WINCONDITIONS").about(Input::Goal).into());
        }
        let level = setup.level.as_ref().unwrap_or(&self.levels[0]);
        if !level.is_of(&self.source) {
            return Err(Self::takes_no_pack());
        }
        let (model, of_level) = (self.game.level_model(&self.source.text, &level.text.rows))
            .map_err(|problem| Error::in_source(&self.source, vec![problem.about(Input::Level)]))?;
        let Some((picture, like)) = setup.start.as_ref().zip(model.game()) else {
            return Ok((model, [&self.game.warnings[..], &of_level].concat()));
        };
        let model = self.game.picture_model(picture, like.legend.ground);
        Ok((
            model.map_err(|problem| in_picture(picture, problem.about(Input::Start)))?,
            self.game.warnings.clone(),
        ))
    }

    pub fn takes_no_pack() -> Error {
        let problem = Problem::new("a PuzzleScript game takes no levels from another file");
        problem.hint("add them to its LEVELS section, and choose one with `--level`").into()
    }
}

pub fn read_state(level: &GameLevel, picture: &str) -> Result<State, Error> {
    puzzlescript::read_state(level, picture)
        .map_err(|problem| in_picture(picture, problem.about(Input::Picture)))
}

fn in_picture(picture: &str, problem: Problem) -> Error {
    Error::in_source(&Arc::new(SourceText::new("the picture", picture)), vec![problem])
}
