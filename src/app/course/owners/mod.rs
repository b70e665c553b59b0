//! Which student of a class each answer belongs to, by the names of its file and its folders.
//!
//! Nobody may be credited with another's work, and the other may be missing from the class list. So it is not enough
//! that a file's name has a student's name in it: no other word may look like more of the name. `Ann week 3.txt` is by
//! Ann, but `Ann Smith.txt` may not be.
//!
//! `words` makes names comparable, `index` finds students among words, `file_name` takes one file's name apart, and
//! `download` reads the names that learning platforms give. This file weighs those against each other, and against the
//! rest of the class's files.

mod download;
mod file_name;
mod index;
mod words;

use std::path::Path;

use itertools::Itertools;

pub use download::{Download, is_bare_receipt};
pub use file_name::without_extension;

use super::Student;
use super::roster::folded;
use file_name::FileName;
use index::{Index, Mention};
use words::{Word, words};

/// A word beside the names of so many students, and of most who handed in, is the assignment's and not a surname.
const MIN_SHARERS: usize = 5;

/// Whose a file may be.
#[derive(Default)]
pub struct Owner {
    /// Positions in the class list.
    pub students: Vec<usize>,
    /// The words which suggest that the file is by someone who is not listed.
    pub doubts: Vec<String>,
}

impl Owner {
    pub fn certain(&self) -> Option<usize> {
        self.students.iter().copied().exactly_one().ok().filter(|_| self.doubts.is_empty())
    }
}

/// The owner of each answer. An answer is given as the folders that lead to it, outermost first, and then its file.
pub fn owners(students: &[Student], answers: &[Vec<&Path>]) -> Vec<Owner> {
    let class = Class { students, index: Index::new(students) };
    let answers = answers.iter().map(|paths| class.read(paths)).collect_vec();
    let downloads = answers.iter().filter_map(|answer| answer.download.as_ref());
    let downloads = downloads.unique_by(|download| &download.account).collect_vec();
    // A platform's numbers need not be those of the list. They are taken to be if they fit for half of the class.
    // Where the list has no names, the numbers alone must show that.
    let lacks_name = |student: &Student| !student.has_personal_name();
    let fitting = downloads.iter().filter(|download| !class.account_holders(download, lacks_name).is_empty());
    let has_accounts = fitting.count() * 2 >= downloads.len();
    let owner = |Answer { download, names }: &Answer| match download {
        Some(download) => class.by_download(download, names, has_accounts),
        None => class.by_names(names),
    };
    let mut owners = answers.iter().map(owner).collect_vec();
    drop_shared_doubts(&mut owners);
    class.doubt_second_accounts(&answers, &mut owners);
    owners
}

struct Class<'a> {
    students: &'a [Student],
    index: Index,
}

struct Answer {
    download: Option<Download>,
    /// The names that people gave, outermost first. In a download, they are those within the platform's.
    names: Vec<FileName>,
}

impl Class<'_> {
    fn read(&self, paths: &[&Path]) -> Answer {
        let found = paths.iter().enumerate().find_map(|(depth, path)| Some((depth + 1, Download::at(path)?)));
        let (depth, download) = found.unzip();
        let inner = paths[depth.unwrap_or(0)..].iter().map(|path| path.file_name().unwrap_or_default());
        let own_name = download.iter().map(|download| FileName::read(&download.own_name, &self.index));
        let names =
            own_name.chain(inner.map(|name| FileName::read(&name.to_string_lossy(), &self.index))).collect();
        Answer { download, names }
    }

    /// The outermost name that mentions a student decides, but a short number does so only if nothing else does.
    fn by_names(&self, names: &[FileName]) -> Owner {
        let mentions = names.iter().enumerate();
        let mentions = mentions.flat_map(|(depth, name)| name.mentions.iter().map(move |it| (depth, it)));
        let Some((depth, first)) = mentions.min_by_key(|(_, mention)| mention.is_weak()) else {
            return Owner::default();
        };
        let students = self.narrow(first.students.clone(), names, Some(depth));
        let ids = students.iter().flat_map(|&student| &self.students[student].ids).collect_vec();
        let mut doubts = names[depth].doubts(first, &ids);
        let is_a_classmates = |word: &&Word| {
            let bearers = self.index.bearers(word);
            !bearers.is_empty() && !bearers.iter().any(|bearer| students.contains(bearer))
        };
        doubts.extend(names[depth].other_words().filter(is_a_classmates).map(|word| word.text.clone()));
        // The outermost folder holds the whole class. In somebody's folder, `1.txt` is the first question.
        let of_folders = names[..depth].iter().skip(1).flat_map(FileName::other_words);
        let of_folders = of_folders.filter(|word| first.is_weak() || is_a_classmates(word));
        doubts.extend(of_folders.map(|word| word.text.clone()));
        Owner { students, doubts: doubts.into_iter().unique().collect() }
    }

    /// Uses the mentions to choose among namesakes. A mention of someone else adds that student instead, since one
    /// student's file in another's folder may be a copy. `deciding` is the name that gave the `students`.
    fn narrow(&self, mut students: Vec<usize>, names: &[FileName], deciding: Option<usize>) -> Vec<usize> {
        let all_are_weak =
            deciding.is_some() && names.iter().flat_map(|name| &name.mentions).all(Mention::is_weak);
        let mut others = Vec::new();
        for (depth, name) in names.iter().enumerate() {
            let is_exact =
                |student: &usize| folded(self.students[*student].bare_name()) == folded(&name.stem);
            if students.iter().any(is_exact) {
                students.retain(is_exact);
            }
            for mention in &name.mentions {
                // In her own folder, Ann Lee may call a file `Ann`.
                let is_short_form = Some(depth) != deciding
                    && students.iter().any(|&student| name.is_part_of(mention, &self.students[student].name));
                if students.iter().any(|student| mention.students.contains(student)) {
                    students.retain(|student| mention.students.contains(student));
                } else if !is_short_form && (all_are_weak || !mention.is_weak()) {
                    others.extend(&mention.students);
                }
            }
        }
        students.into_iter().chain(others).unique().collect()
    }

    /// `has_accounts` says whether the class list's IDs are this platform's accounts.
    fn by_download(&self, download: &Download, names: &[FileName], has_accounts: bool) -> Owner {
        let holders = self.account_holders(download, |_| has_accounts);
        let mut owner = if holders.is_empty() {
            self.by_platform_name(download)
        } else {
            Owner { students: holders.clone(), doubts: Vec::new() }
        };
        if owner.students.is_empty() {
            // The student's own name for the file counts only if the platform's name cannot contradict it.
            owner = self.by_names(names);
            if owner.students.iter().any(|&student| self.students[student].has_personal_name()) {
                owner.doubts.extend(download.name.clone());
            }
        } else {
            owner.students = self.narrow(owner.students, names, None);
        }
        let has_ids = |&student: &usize| !self.students[student].ids.is_empty();
        if has_accounts && holders.is_empty() && owner.students.iter().any(has_ids) {
            owner.doubts.push(download.account.clone());
        }
        owner
    }

    fn by_platform_name(&self, download: &Download) -> Owner {
        self.by_names(&[FileName::read(download.name.as_ref().unwrap_or(&download.account), &self.index)])
    }

    /// The students who have a download's account as an ID. A number may be one by chance, so the name must agree
    /// too. If the name is nobody's in the list, that is waived for those whom `trusts_number` accepts.
    fn account_holders(&self, download: &Download, trusts_number: impl Fn(&Student) -> bool) -> Vec<usize> {
        let named = self.by_platform_name(download).students;
        let is_login = download.account.contains(char::is_alphabetic);
        let account = words(&download.account);
        let mut holders = self.index.find(&account, 0..account.len()).map_or(Vec::new(), |it| it.students);
        holders.retain(|holder| {
            let student = &self.students[*holder];
            let has_account = student.name == download.account
                || student.ids.iter().any(|id| folded(id) == folded(&download.account));
            has_account && (is_login || named.contains(holder) || named.is_empty() && trusts_number(student))
        });
        holders
    }

    /// Two accounts are two people, even if the list has only one student of their name.
    fn doubt_second_accounts(&self, answers: &[Answer], owners: &mut [Owner]) {
        let accounts = answers.iter().map(|answer| Some(&answer.download.as_ref()?.account)).collect_vec();
        let known = owners.iter().zip(&accounts).filter_map(|(owner, account)| owner.certain().zip(*account));
        let counts = known.unique().counts_by(|(student, _)| student);
        for (owner, account) in owners.iter_mut().zip(accounts) {
            if let Some((student, account)) = owner.certain().zip(account)
                && counts[&student] > 1
                && !self.students[student].ids.contains(account)
            {
                owner.doubts.push(account.clone());
            }
        }
    }
}

/// A class may have been told to put any word in the names of its files.
fn drop_shared_doubts(owners: &mut [Owner]) {
    let named = owners.iter().filter_map(|owner| owner.students.first()).unique().count();
    let pairs = owners.iter().flat_map(|owner| owner.doubts.iter().cartesian_product(owner.students.first()));
    let sharers = pairs.unique().counts_by(|(word, _)| word.clone());
    for owner in owners {
        owner.doubts.retain(|word| sharers.get(word).is_none_or(|&it| it < MIN_SHARERS || it * 2 <= named));
    }
}
