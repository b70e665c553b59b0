//! Describes moves and goals with the text that their author put in quotes, filling in the values of its expressions.

use itertools::Itertools;

use super::{Description, Direction, Expr, Goal, Model, MoveId, Phrase, State};

impl Model {
    /// A move that is made in `state`, in its rule's words if it has any.
    pub fn tell_move(&self, id: MoveId, state: &State) -> String {
        let label = &self.moves[id].label;
        let told = label.words.as_ref().and_then(|words| self.tell(words, label.direction, state));
        told.unwrap_or_else(|| self.describe_move(id))
    }

    /// Moves that are made one after another, from `state`.
    pub fn tell_moves<'a>(
        &'a self,
        state: &State,
        moves: &'a [MoveId],
    ) -> impl Iterator<Item = String> + use<'a> {
        let mut play = super::Playthrough::new(self, state.clone());
        let reads_state =
            moves.iter().flat_map(|&id| &self.moves[id].label.words).any(|words| words.reads_state());
        moves.iter().map(move |&id| {
            let told = self.tell_move(id, play.state());
            if reads_state {
                drop(play.advance(id));
            }
            told
        })
    }

    /// The goals of each statement. A pattern is a goal for each of its places.
    pub fn goal_statements(&self) -> impl Iterator<Item = &[Goal]> {
        self.goals.chunk_by(|one, next| one.span == next.span && one.words == next.words)
    }

    /// Its words, as they read at the start.
    pub fn tell_goal(&self, goal: &Goal) -> Option<String> {
        self.tell(goal.words.as_ref()?, None, &self.start)
    }

    /// `None` if a value cannot be worked out. Description only show a puzzle, so that is no reason to stop.
    fn tell(&self, words: &Description, direction: Option<Direction>, state: &State) -> Option<String> {
        let reader = self.reader(state);
        let terms: Vec<_> = words.values.iter().map(|value| value.evaluate(&reader)).try_collect().ok()?;
        let mut told = String::new();
        for phrase in &*words.phrases {
            match *phrase {
                Phrase::Text(ref text) => told += text,
                Phrase::Direction => told += direction?.name(),
                Phrase::Value(position) => told += &self.symbols.show(terms[position]),
                Phrase::Label(position) => {
                    let name = self.symbols.show(terms[position]);
                    let look = self.symbols.find(&name).and_then(|symbol| self.looks.symbols.get(&symbol));
                    told += look.and_then(|look| look.label.as_deref()).unwrap_or(&name);
                }
            }
        }
        Some(told)
    }
}

impl Description {
    fn reads_state(&self) -> bool {
        self.values.iter().any(|value| !matches!(value, Expr::Constant(_)))
    }
}
