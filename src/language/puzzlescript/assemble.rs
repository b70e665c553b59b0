//! Makes the model of one level of a game.

use std::sync::Arc;

use itertools::Itertools;

use super::errors::Mistake;
use super::game::Game;
use super::names::Meaning;
use super::{levels, picture};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::turn::{Grid, Key, Legend, Movement, Object};
use crate::language::model::{
    Board, Condition, Counter, Description, Direction, Expr, FollowUps, GameLevel, Goal, Label, Marks, Model,
    Move, Phrase, Rule, Shape, Span, Stage, Symbols, Test, ValueSet,
};

/// The name of each key's rule, and its direction on the board.
const KEYS: [(&str, Option<Direction>); 5] = [
    ("U", Some(Direction::Up)),
    ("D", Some(Direction::Down)),
    ("L", Some(Direction::Left)),
    ("R", Some(Direction::Right)),
    ("X", None),
];

impl Game {
    /// The model of the level with these rows of `text`, and any warnings about that level.
    pub fn level_model(&self, text: &str, rows: &[Span]) -> Result<(Model, Vec<Problem>), Problem> {
        let mut warnings = Vec::new();
        let cells = levels::read(text, rows, &self.names, &mut warnings)?;
        let (drawn, ground) = levels::lay_out(&cells, &self.names, self.background);
        let model = self
            .model(drawn, self.legend(ground))
            .ok_or_else(|| Mistake::EndlessStart.at(rows[0].clone()))?;
        Ok((model, warnings))
    }

    /// The model of a level that is given as a picture. Its characters stand on the `ground` of another level.
    pub fn picture_model(&self, text: &str, ground: Object) -> Result<Model, Problem> {
        let legend = self.legend(ground);
        let drawn = picture::read_grid(&self.program, &legend, text)?;
        self.model(drawn, legend).ok_or_else(|| Mistake::EndlessStart.at(0..text.len()))
    }

    fn legend(&self, ground: Object) -> Legend {
        let names = &self.names;
        let mut keys = Vec::new();
        for &(key, name) in &names.keys {
            if !matches!(names.meanings[name], Meaning::Property(_)) {
                let objects = names.meanings[name].objects().iter().copied().chain([ground]);
                let objects =
                    objects.unique_by(|&it| names.layer(it)).sorted_by_cached_key(|&it| names.layer(it));
                keys.push(Key { text: key.to_string(), objects: objects.collect() });
            }
        }
        Legend { names: names.spellings.clone(), keys, ground }
    }

    /// `None` if the level never comes to wait for a key.
    fn model(&self, drawn: Grid, legend: Legend) -> Option<Model> {
        let extent = drawn.extent;
        let level = GameLevel { program: self.program.clone(), drawn, legend, sprites: self.sprites.clone() };
        let is_won = |value| vec![Test { var: level.won_variable(), values: ValueSet::of([value]) }];
        let keys = &KEYS[..if self.has_action { 5 } else { 4 }];
        let key_move = |(rule, &(_, direction))| Move {
            label: Arc::new(Label {
                rule,
                direction,
                mirrored: false,
                is_slide: false,
                places: Vec::new(),
                matched: Vec::new(),
                written: Vec::new(),
                loops: Arc::default(),
                words: None,
            }),
            tests: is_won(0),
            guard: Condition::TRUE,
            writes: Vec::new(),
            cost: Expr::number(1),
            stages: Arc::new([rule]),
        };
        let turn = |&key| Stage { most_rounds: None, steps: Vec::new(), key: Some(key) };
        let mut symbols = Symbols::default();
        symbols.intern("_");
        let objects = &self.names.spellings[1..];
        let words =
            Description { phrases: Arc::new([Phrase::Text(self.goal.clone())]), values: Box::default() };
        Some(Model {
            title: self.title.clone(),
            params: Vec::new(),
            board: Arc::new(Board::new(Shape::Grid, extent.width, extent.height, |_| false)),
            symbols: Arc::new(symbols),
            counters: vec![Counter { name: "won".to_owned(), range: 0..=1 }],
            maps: Vec::new(),
            rules: keys.iter().map(|&(name, _)| Rule { name: name.to_owned(), span: 0..0 }).collect(),
            moves: keys.iter().enumerate().map(key_move).collect(),
            marks: Arc::new(Marks {
                names: objects.to_vec(),
                spellings: Vec::new(),
                under: vec![Vec::new(); extent.cell_count()],
                changing: (0..objects.len()).collect(),
                levels_take_brackets: true,
            }),
            looks: Arc::default(),
            start: level.start(level.drawn.clone())?,
            goals: vec![Goal {
                tests: is_won(1),
                condition: Condition::TRUE,
                words: Some(Arc::new(words)),
                span: self.goal_span.clone(),
            }]
            .into(),
            has_sorted_goal: false,
            sliding_pieces: Arc::default(),
            is_tailored: false,
            nevers: Default::default(),
            start_nevers: Default::default(),
            heuristics: Vec::new(),
            expectations: Vec::new(),
            missing_cells: Vec::new(),
            is_flat: false,
            notes: Vec::new(),
            graph: None,
            follow_ups: Arc::new(FollowUps {
                stages: Movement::KEYS[..keys.len()].iter().map(turn).collect(),
                written: vec![Rule { name: "turn".to_owned(), span: self.again_span.clone() }],
                game: Some(Arc::new(level)),
            }),
        })
    }
}
