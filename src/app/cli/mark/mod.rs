//! `rulesolve mark`: marks students' traces of a puzzle, or their answers to a quiz.
//!
//! `marker` marks one file, and `marks` holds the result. `submissions` sorts the files by student, so that a question
//! which none of a student's files answers can be found. `report` and `gradebook` write it all out.

mod gradebook;
mod marker;
mod marks;
mod report;
mod submissions;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::exit::Exit;
use super::files::Files;
use super::limited;
use super::puzzle_args::{PuzzleArgs, read_rules};
use super::quiz::folder::QuizFolder;
use super::search_args::SearchArgs;
use super::terminal::Format;
use crate::app::course::{self, Owner, Student, Verdict, is_bare_receipt};
use crate::app::import::folder::files_under;
use crate::engine::portfolio::SideBySide;
use crate::language::error::{Error, Problem, alternatives, printable};
use marker::{Marker, Policy};
use marks::MarkedFile;
use report::FileRecord;
use submissions::{AnswerFile, Submission};

#[derive(clap::Args)]
#[command(
    mut_args(describe_quiz),
    mut_arg("strategy", |arg| arg.help("Mark only this strategy [default: the quiz's, or those that each answer or its file's name gives]")),
    mut_arg("ties", |arg| arg.help("Accept only this way of breaking ties [default: the quiz's, or any way]"))
)]
pub struct Args {
    /// Write a gradebook, with a row for each student; - is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Text files, or folders of them, that list the states in the order taken
    #[arg(value_name = "ANSWER", help_heading = None, required = true)]
    answers: Vec<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

/// Unlike `mut_arg`, a pass over all the arguments leaves the puzzle in its place before the answers.
fn describe_quiz(arg: clap::Arg) -> clap::Arg {
    if arg.get_id() != "puzzle" {
        return arg;
    }
    arg.value_name("QUIZ")
        .help("The folder that `quiz` wrote, or any puzzle")
        .value_hint(clap::ValueHint::AnyPath)
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let quiz = QuizFolder::open(Path::new(&args.puzzle.puzzle))?;
    let policy = args.policy(quiz.as_ref())?;
    let answers = args.answer_files(quiz.as_ref())?;
    let files = Files::of_puzzle(&args.puzzle)
        .reading("the answer", answers.iter().map(|answer| &answer.path))
        .writing("--csv", &args.csv);
    if args.csv.is_some() {
        files.check()?;
    }
    let format = if files.take_stdout() { Format::Silent } else { format };

    let mut submissions = match quiz.as_ref().and_then(|quiz| Some((quiz, quiz.students.as_ref()?))) {
        Some((quiz, students)) => args.mark_class(quiz, students, &answers, &policy)?,
        None => {
            let rules = quiz.as_ref().map_or(args.puzzle.puzzle.clone(), |quiz| quiz.rule_file(None));
            let load = || args.puzzle.setup.load(&read_rules(&rules)?);
            let puzzle = match limited::compile(&args.search.limits(), load)? {
                Ok(puzzle) => puzzle,
                Err(stop) => return stop.report(format, &Vec::<()>::new()),
            };
            let marker = Marker::new(&puzzle, args.search.shared_options(&puzzle.model)?, &policy);
            let marked = answers.iter().map(|answer| marker.mark_file(&answer.path)).try_collect()?;
            submissions::by_path(&answers, marked)
        }
    };
    if quiz.is_some() || args.csv.is_some() {
        let required = policy.questions.as_deref().filter(|_| quiz.is_some());
        submissions.iter_mut().for_each(|submission| submission.settle(required));
    }

    let marked = submissions.iter().flat_map(|submission| &submission.files);
    let marked = marked.sorted_by_cached_key(|(position, _)| *position).map(|(_, file)| file).collect_vec();
    if quiz.is_none() && marked.iter().all(|file| file.mark().lacks_strategy && !file.is_labelled) {
        return Err(Problem::new("no answer says which strategy it traces")
            .hint("give `--strategy`, or begin each answer with its name, as in `bfs: S A B`")
            .into());
    }
    let absent = submissions.iter().filter(|submission| submission.files.is_empty());
    let absent = absent.filter_map(|submission| submission.student.as_deref()).collect_vec();
    let data = marked.iter().map(|file| FileRecord::new(file)).collect_vec();
    // The gradebook comes first, so that a closed pipe does not lose it.
    if let Some(path) = &args.csv {
        gradebook::save(path, policy.questions.as_deref(), &submissions)?;
    }
    format.print(&data, |out| report::write(out, &marked, &absent))?;
    Ok(Exit::most_severe(Exit::SEARCH_SEVERITY, marked.iter().map(|file| file.mark().exit)))
}

impl Args {
    /// The flags, and the quiz's own settings wherever the flags are silent.
    fn policy(&self, quiz: Option<&QuizFolder>) -> Result<Policy, Error> {
        let assignment = quiz.map(|quiz| &quiz.assignment);
        let mut questions = assignment.map(|assignment| assignment.questions.clone());
        if let Some(chosen) = self.search.strategy {
            if !chosen.is_textbook() {
                let problem = Problem::new("only a textbook search can be traced by hand");
                return Err(problem.hint("name one, as in `--strategy bfs`").into());
            }
            if let Some(asked) = questions.as_ref().filter(|asked| !asked.contains(&chosen)) {
                let names = alternatives(asked.iter().map(|strategy| strategy.name()));
                let problem = Problem::new(format!("this quiz does not ask for `{}`", chosen.name()));
                return Err(problem.hint(format!("`--strategy` can be {names}")).into());
            }
            questions = Some(vec![chosen]);
        }
        let own = assignment.map(|assignment| assignment.conventions).unwrap_or_default();
        Ok(Policy {
            questions,
            is_chosen: self.search.strategy.is_some(),
            conventions: self.search.conventions().or(own),
            gives_shares: self.csv.is_some(),
        })
    }

    /// The files to mark. A folder of answers may also hold gradebooks, a platform's receipts and the quiz itself.
    fn answer_files(&self, quiz: Option<&QuizFolder>) -> Result<Vec<AnswerFile<'_>>, Problem> {
        let mut answers = Vec::new();
        for root in &self.answers {
            answers.extend(files_under(root, "answers")?.into_iter().map(|path| AnswerFile { root, path }));
        }
        answers.retain(|AnswerFile { root, path }| {
            let is_of_quiz = quiz.is_some_and(|quiz| quiz.is_own_file(root, path));
            !(is_of_quiz || gradebook::is_gradebook(path) || is_bare_receipt(path))
        });
        if answers.is_empty() {
            return Err(Problem::new("none of these files is an answer")
                .hint("gradebooks, receipts and the quiz's own files are not marked"));
        }
        Ok(answers)
    }

    /// Marks each student's files against their own exercise. A file that is no one student's is unread.
    fn mark_class(
        &self,
        quiz: &QuizFolder,
        students: &[Student],
        answers: &[AnswerFile],
        policy: &Policy,
    ) -> Result<Vec<Submission>, Error> {
        let mut positions = vec![Vec::new(); students.len()];
        let (mut strays, mut in_doubt) = (Vec::new(), HashSet::new());
        let owners = course::owners(students, &answers.iter().map(AnswerFile::trail).collect_vec());
        for (position, (answer, owner)) in answers.iter().zip(owners).enumerate() {
            if let Some(student) = owner.certain() {
                positions[student].push(position);
                continue;
            }
            let reason = why_unowned(&answer.path, &owner, students);
            let file = MarkedFile::whole(answer.path.display().to_string(), None, Verdict::Unread(reason));
            strays.push(Submission { student: None, files: vec![(position, file)], may_have_more: false });
            in_doubt.extend(owner.students);
        }
        let workers = SideBySide::new(positions.len(), &self.search.resources());
        let marked = workers.map(&positions, |index, positions| {
            let student = &students[index];
            let mut files = Vec::new();
            if !positions.is_empty() {
                let puzzle = self.puzzle.setup.load(&read_rules(&quiz.rule_file(Some(student)))?)?;
                let marker =
                    Marker::new(&puzzle, workers.share(self.search.shared_options(&puzzle.model)?), policy);
                for &position in positions {
                    files.push((position, marker.mark_file(&answers[position].path)?));
                }
            }
            Ok(Submission {
                student: Some(student.name.clone()),
                files,
                may_have_more: in_doubt.contains(&index),
            })
        });
        marked.into_iter().chain(strays.into_iter().map(Ok)).collect()
    }
}

fn why_unowned(file: &Path, owner: &Owner, students: &[Student]) -> String {
    let names = alternatives(owner.students.iter().take(4).map(|&student| &students[student].name));
    printable(&match (&owner.students[..], owner.doubts.first()) {
        _ if !file.exists() => "there is no such file".to_owned(),
        ([], _) => "neither its name nor its folder's is that of a student of this quiz".to_owned(),
        ([_], Some(word)) => {
            format!("it may be by {names}, but `{word}` may mean someone who is not in the class list")
        }
        _ => format!("its name could mean {names}"),
    })
}
