//! The files that each student handed in, and what can be said of them only together: that a question is missing, or
//! was answered twice.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use itertools::Itertools;

use super::marks::{MarkedFile, Part, missing};
use crate::app::course::{Download, Verdict, without_extension};
use crate::app::import::answer_sheet::without_strategies;
use crate::engine::solver::Strategy;
use crate::language::error::printable;

pub struct AnswerFile<'a> {
    /// The argument that led to it: the file itself, or a folder above it.
    pub root: &'a Path,
    pub path: PathBuf,
}

pub struct Submission {
    /// `None` for a file that is no known student's.
    pub student: Option<String>,
    /// Each with its position among all the answers. There are none if the student handed nothing in.
    pub files: Vec<(usize, MarkedFile)>,
    /// Whether another file may be theirs too.
    pub may_have_more: bool,
}

impl AnswerFile<'_> {
    /// Where a student's name may stand: the folders from the argument down, or else the file's own, and then the file.
    pub fn trail(&self) -> Vec<&Path> {
        let depth = self.path.strip_prefix(self.root).map_or(0, |below| below.components().count());
        self.path.ancestors().take(depth.max(1) + 1).collect_vec().into_iter().rev().collect()
    }

    /// Who handed in a download, as if their files lay in `Ann Lee 4711/Ann Lee`. So only namesakes get a number.
    fn account(&self) -> Option<PathBuf> {
        let Download { name, account, .. } = self.trail().into_iter().find_map(Download::at)?;
        Some(name.map_or(PathBuf::from(&account), |name| Path::new(&format!("{name} {account}")).join(name)))
    }

    /// The path without its extension and any strategy: `class/12` for `class/12-ucs.txt` and `class/12/ucs.txt`.
    fn bare_path(&self) -> PathBuf {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let stem = without_strategies(without_extension(&name));
        let folder = self.path.parent().unwrap_or(Path::new(""));
        if stem.is_empty() { folder.to_owned() } else { folder.join(stem) }
    }

    /// The folder that it is in, if that lies within the argument.
    fn own_folder(&self) -> Option<&Path> {
        self.path.parent().filter(|folder| *folder != self.root && folder.starts_with(self.root))
    }
}

/// Sorts files by student where there is no list of students. A platform's download says whose a file is. Otherwise a
/// folder within the folder of answers is one student's, unless two of its files answer the same question. Any other
/// file goes by its own name.
pub fn by_path(answers: &[AnswerFile], marked: Vec<MarkedFile>) -> Vec<Submission> {
    let in_folders =
        answers.iter().zip(&marked).filter_map(|(answer, file)| Some((answer.own_folder()?, file)));
    let mut personal = in_folders.into_group_map();
    personal.retain(|_, files| {
        let questions =
            files.iter().flat_map(|file| file.parts.iter().filter_map(|part| part.strategy).unique());
        questions.collect_vec().iter().all_unique()
    });
    let owner = |answer: &AnswerFile| {
        let folder = answer.own_folder().filter(|folder| personal.contains_key(folder));
        answer.account().or(folder.map(Path::to_owned)).unwrap_or_else(|| answer.bare_path())
    };
    let owners = answers.iter().map(owner).collect_vec();
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for (position, (owner, file)) in owners.iter().zip(marked).enumerate() {
        groups.entry(owner).or_default().push((position, file));
    }
    // Files that are all called `answer` go by their folders' names, and by their whole paths if those repeat too.
    let name_at = |owner: &Path, height| {
        Some(owner.ancestors().nth(height)?.file_name()?.to_string_lossy().into_owned())
    };
    let counts = [0, 1].map(|height| groups.keys().counts_by(|owner| name_at(owner, height)));
    let name = |owner: &Path| {
        let own =
            |height: usize| name_at(owner, height).filter(|name| counts[height][&Some(name.clone())] == 1);
        own(0).or_else(|| own(1)).unwrap_or_else(|| owner.display().to_string())
    };
    groups
        .into_iter()
        .map(|(owner, files)| Submission { student: Some(name(owner)), files, may_have_more: false })
        .collect()
}

impl Submission {
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.files.iter().flat_map(|(_, file)| &file.parts)
    }

    /// Names the student in each file, sets conflicting answers aside, and adds the missing ones. `required` is what a quiz asked.
    pub fn settle(&mut self, required: Option<&[Strategy]>) {
        for (_, file) in &mut self.files {
            file.student.clone_from(&self.student);
        }
        self.set_conflicts_aside();
        if let Some(required) = required {
            self.add_missing(required);
        }
    }

    /// Only the lecturer can say which of two answers to one question counts, if their marks differ.
    fn set_conflicts_aside(&mut self) {
        let marked = self.parts().filter_map(|part| Some((part.strategy?, part.mark.share?.to_bits())));
        let conflicts = marked.unique().map(|(strategy, _)| strategy).duplicates().collect_vec();
        let student = printable(self.student.as_deref().unwrap_or_default());
        for part in self.files.iter_mut().flat_map(|(_, file)| &mut file.parts) {
            if part.strategy.is_some_and(|strategy| conflicts.contains(&strategy)) {
                part.mark =
                    Verdict::Unread(format!("{student} has another answer to this, with another mark"))
                        .into();
            }
        }
    }

    /// A question that no file answers is wrong, and is reported with the last file. But its answer may lie in text
    /// that could not be read.
    fn add_missing(&mut self, required: &[Strategy]) {
        let may_be_hidden = self.may_have_more || self.parts().any(|part| part.mark.valid.is_none());
        let answered = self.parts().filter_map(|part| part.strategy).collect_vec();
        if answered.is_empty() {
            return;
        }
        for (_, file) in &mut self.files {
            file.is_labelled |= file.parts.iter().any(|part| part.strategy.is_some());
        }
        let Some((_, last)) = self.files.iter_mut().rfind(|(_, file)| file.is_labelled) else { return };
        for &strategy in required.iter().filter(|strategy| !answered.contains(strategy)) {
            let verdict = if may_be_hidden {
                Verdict::Unread("no answer was found, but it may be in what could not be read".to_owned())
            } else {
                missing(strategy)
            };
            last.parts.push(Part { strategy: Some(strategy), mark: verdict.into() });
        }
    }
}
