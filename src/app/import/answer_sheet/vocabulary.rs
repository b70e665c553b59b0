//! The words that the reader understands, besides states and strategies.

use std::sync::LazyLock;

/// What a label says of the values that follow it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Order,
    /// The order, unless that is given too, and then the path.
    Solution,
    Path,
    Cost,
    Length,
    /// The frontier and the like.
    Working,
    /// The start or the goal, restated.
    Given,
    /// Whose answer it is.
    Personal,
    /// How many there are of something.
    Count,
}

impl Role {
    /// Whether a number follows, and not states.
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Cost | Self::Length | Self::Count)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Label(Role),
    /// It is followed by a number, as in `step 3`.
    Numbered,
    /// It is followed by a number or a letter, as in `part b`.
    Lettered,
    /// It changes the meaning of nothing.
    Filler,
}

const WORDS: [(Meaning, &str); 12] = [
    (
        Meaning::Label(Role::Order),
        "order ordering sequence taken take takes expanded expand expands expanding expansion expansions visited visit \
         visits visiting explored explore explores exploration traversal traversed trace popped pop dequeued dequeue \
         selected current",
    ),
    (Meaning::Label(Role::Solution), "solution answer ans result output"),
    (Meaning::Label(Role::Path), "path route"),
    (Meaning::Label(Role::Cost), "cost costs costing distance total"),
    (Meaning::Label(Role::Length), "length"),
    (
        Meaning::Label(Role::Working),
        "frontier fringe queue stack open closed agenda generated children successors neighbours neighbors parent via",
    ),
    (Meaning::Label(Role::Given), "start goal"),
    (Meaning::Label(Role::Personal), "name student author id date email course class seed"),
    (Meaning::Label(Role::Count), "number count"),
    (
        Meaning::Numbered,
        "step iteration round level layer depth limit bound threshold week homework assignment",
    ),
    (Meaning::Lettered, "q question part ex exercise task problem section group"),
    (
        Meaning::Filler,
        "and then to finally next first last lastly followed by the of in for from at with using use used is are was \
         were be will would it its we my our get gets got gives give yields finds find found returns returned reached \
         done stop end final so search strategy algorithm method graph tree node nodes state states vertex vertices \
         list steps moves as follows following starting which they if when now run running produces applying",
    ),
];

/// The meaning of a word in any letter case, and its usual spelling.
pub fn look_up(word: &str) -> Option<(Meaning, &'static str)> {
    static MEANINGS: LazyLock<foldhash::HashMap<&str, Meaning>> = LazyLock::new(|| {
        let entries =
            WORDS.iter().flat_map(|&(meaning, words)| words.split(' ').map(move |word| (word, meaning)));
        entries.collect()
    });
    MEANINGS.get_key_value(word.to_lowercase().as_str()).map(|(&word, &meaning)| (meaning, word))
}

/// The letters and digits that the text begins with.
pub fn word_at(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or(text)
}
