//! The marks of a file: one for each part, of which the worst is the file's own.

use crate::app::cli::exit::Exit;
use crate::app::course::Verdict;
use crate::app::view::report::words::stopped_by;
use crate::engine::solver::Strategy;

pub struct MarkedFile {
    pub file: String,
    /// Known only where the answers were sorted by student.
    pub student: Option<String>,
    /// There is at least one.
    pub parts: Vec<Part>,
    /// Whether the parts are reported by their strategies.
    pub is_labelled: bool,
}

pub struct Part {
    /// `None` for states that stand under no strategy, and for a file that could not be read at all.
    pub strategy: Option<Strategy>,
    pub mark: Mark,
}

#[derive(Clone)]
pub struct Mark {
    /// `None` for what could not be read, or met a limit.
    pub valid: Option<bool>,
    /// The step of the first slip.
    pub step: Option<usize>,
    /// The share of the steps that were right, if it was marked.
    pub share: Option<f64>,
    pub message: String,
    pub exit: Exit,
    /// Whether the message tells of something that was left unmarked.
    pub has_note: bool,
    /// Whether the only obstacle to marking was that no strategy is named.
    pub lacks_strategy: bool,
}

impl MarkedFile {
    /// A file with one verdict for all of it.
    pub fn whole(file: String, strategy: Option<Strategy>, verdict: Verdict) -> Self {
        Self { file, student: None, parts: vec![Part { strategy, mark: verdict.into() }], is_labelled: false }
    }

    /// The mark of its worst part.
    pub fn mark(&self) -> Mark {
        let exit = Exit::most_severe(Exit::SEARCH_SEVERITY, self.parts.iter().map(|part| part.mark.exit));
        let worst = self.parts.iter().find(|part| part.mark.exit == exit).unwrap_or(&self.parts[0]);
        let mut mark =
            Mark { has_note: self.parts.iter().any(|part| part.mark.has_note), ..worst.mark.clone() };
        if self.parts.len() > 1 && exit != Exit::Done {
            mark.message = format!("{}: {}", worst.name(), mark.message);
        }
        mark
    }

    pub fn labelled_parts(&self) -> &[Part] {
        if self.is_labelled { &self.parts } else { &[] }
    }
}

impl Part {
    pub fn name(&self) -> &'static str {
        self.strategy.map_or("no strategy", Strategy::name)
    }
}

impl From<Verdict> for Mark {
    fn from(verdict: Verdict) -> Self {
        let unmarked = |reason: &str, exit| (None, None, None, format!("Not marked: {reason}."), exit);
        let (valid, step, share, message, exit) = match verdict {
            Verdict::Right => (Some(true), None, Some(1.0), "Every step is right.".to_owned(), Exit::Done),
            Verdict::Wrong { step, message, share } => {
                (Some(false), step, Some(share), message, Exit::Refuted)
            }
            Verdict::Unread(reason) => unmarked(&reason, Exit::BadInput),
            Verdict::Stopped(limit) => unmarked(stopped_by(limit), Exit::Stopped),
        };
        Self { valid, step, share, message, exit, has_note: false, lacks_strategy: false }
    }
}

/// The verdict on a question that has no answer.
pub fn missing(strategy: Strategy) -> Verdict {
    Verdict::Wrong { step: None, message: format!("It has no answer for {}.", strategy.name()), share: 0.0 }
}
