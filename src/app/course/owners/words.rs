//! The words of a student's name or a file's, in a form in which the two can be compared.
//!
//! People and platforms join a name's words, drop its accents or store them apart from their letters. So a text is cut
//! wherever a word may end, and each word is kept without case or accents.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthChar;

/// Letters that Unicode does not take apart into a plain one and an accent, as they are typed without it.
const PLAIN_LETTERS: [(char, &str); 7] =
    [('ß', "ss"), ('æ', "ae"), ('ø', "o"), ('đ', "d"), ('ı', "i"), ('ł', "l"), ('œ', "oe")];

/// German and the Nordic languages also write these as two letters.
const DIGRAPHS: [(char, &str); 5] = [('ä', "ae"), ('å', "aa"), ('ö', "oe"), ('ø', "oe"), ('ü', "ue")];

#[derive(Clone)]
pub struct Word {
    pub text: String,
    /// Whether no space or punctuation stands before it, as with `Lee` and `3` in `AnnLee3`.
    pub is_attached: bool,
}

impl Word {
    pub fn is_number(&self) -> bool {
        self.text.starts_with(char::is_numeric)
    }
}

/// A word ends at punctuation, before a capital that follows a small letter, and at either end of a number. Chinese,
/// Japanese and Korean names need no space around them, so each of their characters is a word.
pub fn words(text: &str) -> Vec<Word> {
    let characters = text.nfkc().filter(|&c| !is_combining_mark(c));
    let mut words: Vec<Word> = Vec::new();
    for (before, c) in std::iter::once(' ').chain(characters).tuple_windows() {
        if !c.is_alphanumeric() {
            continue;
        }
        let is_attached = before.is_alphanumeric();
        let begins_word = !is_attached
            || [before, c].iter().any(|c| c.width() == Some(2))
            || before.is_lowercase() && c.is_uppercase()
            || before.is_numeric() != c.is_numeric();
        match words.last_mut() {
            Some(word) if !begins_word => word.text.push(c),
            _ => words.push(Word { text: c.to_string(), is_attached }),
        }
    }
    for word in &mut words {
        let plain: String = word.text.to_lowercase().nfd().filter(|&c| !is_combining_mark(c)).collect();
        word.text = respelled(&plain, &PLAIN_LETTERS);
    }
    words
}

/// The ways in which a name may be written: with digraphs or without, and with any of its parts first.
pub fn spellings(name: &str) -> Vec<Vec<Word>> {
    let mut spellings = Vec::new();
    for name in [name.to_owned(), respelled(&name.to_lowercase(), &DIGRAPHS)] {
        let words = words(&name);
        for first in words.iter().positions(|word| !word.is_attached) {
            spellings.push([&words[first..], &words[..first]].concat());
        }
    }
    spellings
}

/// Words as one. Two numbers stay apart, since `s1_0` is not `s10`.
pub fn joined(words: &[Word]) -> String {
    words.iter().fold(String::new(), |text, word| {
        let are_numbers = text.ends_with(char::is_numeric) && word.is_number();
        text + if are_numbers { " " } else { "" } + &word.text
    })
}

/// Whether `written` is parted only where `name` is, if both have the same letters. `Ann A` is not `Anna`.
pub fn is_parted_like(written: &[Word], name: &[Word]) -> bool {
    let offset = |words: &[Word], index: usize| words[..index].iter().map(|it| it.text.len()).sum::<usize>();
    let mut gaps = written.iter().positions(|word| !word.is_attached);
    gaps.all(|gap| (0..name.len()).any(|index| offset(name, index) == offset(written, gap)))
}

fn respelled(text: &str, spellings: &[(char, &str)]) -> String {
    spellings.iter().fold(text.to_owned(), |text, (letter, spelling)| text.replace(*letter, spelling))
}
