//! The words of a student's name or a file's, in a form in which the two can be compared.
//!
//! People and platforms join a name's words, drop its accents or store them apart from their letters. So a text is cut
//! wherever a word may end, and each word is kept without case or accents.

use std::ops::Range;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthChar;

/// A shorter number may well be that of a week, a question or a course.
const MIN_DISTINCTIVE_DIGITS: usize = 5;

/// Letters that Unicode does not take apart into a plain one and an accent, as they are typed without it.
const PLAIN_LETTERS: [(char, &str); 7] =
    [('ß', "ss"), ('æ', "ae"), ('ø', "o"), ('đ', "d"), ('ı', "i"), ('ł', "l"), ('œ', "oe")];

/// German and the Nordic languages also write these as two letters.
const DIGRAPHS: [(char, &str); 5] = [('ä', "ae"), ('å', "aa"), ('ö', "oe"), ('ø', "oe"), ('ü', "ue")];

#[derive(Clone)]
pub struct Word {
    pub text: String,
    /// The spaces and punctuation before it. The first word has a space.
    pub gap: String,
}

impl Word {
    /// As `Lee` and `3` are in `AnnLee3`.
    pub fn is_attached(&self) -> bool {
        self.gap.is_empty()
    }

    pub fn is_number(&self) -> bool {
        self.text.starts_with(char::is_numeric)
    }

    pub fn is_short_number(&self) -> bool {
        self.is_number() && self.text.len() < MIN_DISTINCTIVE_DIGITS
    }

    pub fn is_syllable(&self) -> bool {
        self.text.starts_with(is_wide)
    }
}

/// Whether a character is Chinese, Japanese or Korean.
fn is_wide(c: char) -> bool {
    c.width() == Some(2)
}

/// A word ends at punctuation, before a capital that follows a small letter, and at either end of a number. Chinese,
/// Japanese and Korean names need no space around them, so each of their characters is a word.
pub fn words(text: &str) -> Vec<Word> {
    let characters = text.nfkc().filter(|&c| !is_combining_mark(c));
    let (mut words, mut gap) = (Vec::<Word>::new(), " ".to_owned());
    for (before, c) in std::iter::once(' ').chain(characters).tuple_windows() {
        if !c.is_alphanumeric() {
            gap.push(c);
            continue;
        }
        let begins_word = !gap.is_empty()
            || is_wide(before)
            || is_wide(c)
            || before.is_lowercase() && c.is_uppercase()
            || before.is_numeric() != c.is_numeric();
        match words.last_mut() {
            Some(word) if !begins_word => word.text.push(c),
            _ => words.push(Word { text: c.to_string(), gap: std::mem::take(&mut gap) }),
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
        for first in words.iter().positions(|word| !word.is_attached()) {
            spellings.push([&words[first..], &words[..first]].concat());
        }
    }
    spellings
}

/// Words as one. Two numbers stay apart, since `s1_0` is not `s10`. A long number loses its leading zeros, as it does
/// in a spreadsheet.
pub fn joined(words: &[Word]) -> String {
    words.iter().fold(String::new(), |text, word| {
        let are_numbers = text.ends_with(char::is_numeric) && word.is_number();
        let bare = Some(word.text.trim_start_matches('0')).filter(|it| it.len() >= MIN_DISTINCTIVE_DIGITS);
        text + if are_numbers { " " } else { "" } + bare.unwrap_or(&word.text)
    })
}

/// Whether `written` is parted only where `name` is, if both have the same letters. `Ann A` is not `Anna`. Nor is
/// `bng_2` the login `bng2`, since one digit may count a student's files.
pub fn is_parted_like(written: &[Word], name: &[Word]) -> bool {
    let offset = |words: &[Word], index: usize| joined(&words[..index]).len();
    let may_part = |word: &Word| !(word.is_attached() && word.is_number() && word.text.len() == 1);
    let mut gaps = written.iter().positions(|word| !word.is_attached());
    gaps.all(|gap| name.iter().positions(may_part).any(|index| offset(name, index) == offset(written, gap)))
}

/// Every range of so many words.
pub fn runs(count: usize) -> impl Iterator<Item = Range<usize>> {
    (0..=count).array_combinations().map(|[from, to]| from..to)
}

fn respelled(text: &str, spellings: &[(char, &str)]) -> String {
    spellings.iter().fold(text.to_owned(), |text, (letter, spelling)| text.replace(*letter, spelling))
}
