//! A label: everything between two values, which is names of strategies, words such as `path`, and unknown words.

use crate::app::import::answer_sheet::vocabulary::Role;
use crate::engine::solver::Strategy;

/// Words that make another strategy of the one that they stand before.
const VARIANTS: [&str; 4] = ["limited", "weighted", "reverse", "reversed"];

/// Words that deny a `path` or a `solution` in their sentence, and words that do so alone.
const NEGATIONS: [&str; 6] = ["no", "not", "none", "never", "cannot", "can't"];
const DENIALS: [&str; 3] = ["unsolvable", "unreachable", "impossible"];

/// A word that says what follows, and its usual spelling.
pub type Keyword = (Role, &'static str);

#[derive(Default)]
pub struct Label<'t> {
    pub strategies: Vec<Strategy>,
    /// What it says of states, and of a number.
    pub list: Option<Keyword>,
    pub number: Option<Keyword>,
    pub unknown_words: Vec<&'t str>,
    pub has_colon: bool,
    pub has_words_after_colon: bool,
}

/// What is left of a label that ended its line, and so belongs to the next value.
#[derive(Default)]
pub struct Carried {
    /// Strategies that a sentence mentioned, and which may head the next list.
    pub mentioned: Vec<Strategy>,
    pub list: Option<Keyword>,
    pub number: Option<Keyword>,
    pub unknown: Option<String>,
}

impl<'t> Label<'t> {
    /// The first word decides, but a vague one gives way: `total length`, `solution path`, `student answer`.
    pub fn add_keyword(&mut self, role: Role, word: &'static str) {
        if role.is_numeric() {
            self.number = self.number.filter(|(_, old)| *old != "total").or(Some((role, word)));
            return;
        }
        match self.list {
            None | Some((Role::Solution | Role::Personal, _)) => self.list = Some((role, word)),
            // A `traversal path` may be either.
            Some((Role::Order, _)) if role == Role::Path => self.list = Some((Role::Solution, word)),
            Some(_) => {}
        }
    }

    pub fn add_unknown(&mut self, word: &'t str) {
        self.unknown_words.push(word);
        self.has_words_after_colon |= self.has_colon;
    }

    /// The first word that is not known.
    pub fn unknown(&self) -> Option<&'t str> {
        self.unknown_words.first().copied()
    }

    pub fn has_role(&self, role: Role) -> bool {
        [self.list, self.number].iter().flatten().any(|(own, _)| *own == role)
    }

    pub fn is_empty(&self) -> bool {
        self.strategies.is_empty() && self.list.is_none() && self.number.is_none() && self.unknown().is_none()
    }

    /// Whether no unknown word follows its colon. Otherwise it is a sentence.
    pub fn ends_at_colon(&self) -> bool {
        self.has_colon && !self.has_words_after_colon
    }

    /// Whether it is one unknown word, at most after a word such as `expand`.
    pub fn is_lone_word(&self) -> bool {
        self.unknown_words.len() == 1
            && self.list.is_none_or(|(role, _)| role == Role::Order)
            && self.number.is_none()
            && self.strategies.is_empty()
    }

    pub fn denies_solution(&self) -> bool {
        let has_any = |words: &[&str]| self.unknown_words.iter().any(|word| is_among(words, word));
        has_any(&DENIALS)
            || has_any(&NEGATIONS) && (self.has_role(Role::Path) || self.has_role(Role::Solution))
    }
}

/// Whether a word makes another strategy of the one after it, as in `depth-limited DFS`.
pub fn names_variant(word: &str) -> bool {
    is_among(&VARIANTS, word)
}

fn is_among(words: &[&str], word: &str) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}
