//! The two methods that use the group: a proof that the start lies outside it, and a solver for a start inside.
//!
//! The solver has two ways. Phases give short solutions, but need subgroups that the moves may not have. The table of
//! words serves any group and is quick, but its solutions are longer. If any solution will do, phases go first, since
//! the first answer is the last. Otherwise the table gives one to have in hand, and both then try ever harder.

use super::backtrack::Backtrack;
use super::chain::Chain;
use super::factorise::factorise;
use super::phases::{Pass, Progress};
use super::puzzle::{GroupPuzzle, Membership, Target};
use super::subgroups::{Phase, choose_phases};
use super::word_table::{WordTable, layered_base};
use super::words::{Alphabet, Letter};
use crate::engine::budget::{Lease, Limit, Stats};
use crate::engine::heuristic::bounds;
use crate::engine::methods::refute::offer_proof;
use crate::engine::proof::{Proof, Reason};
use crate::engine::search::{Ending, Guarantee, Halt, Meter, Work};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{
    Decline, Method, Offer, Role, Solver, Turn, require, require_free_choice,
};
use crate::engine::solver::{Answer, EarlyExit, Request, Strategy, Watcher};
use crate::engine::successors::WideState;
use crate::language::model::{Cost, MoveId};

const MILLISECOND: Work = 1_000_000;

/// The work that counts as one generated state.
const PRICE: Work = 70;

/// The first pass through the phases is so many times the least, if its answer will be the last or if it will not.
const ONLY_PASS: usize = 5;
const FIRST_PASS: usize = 2;
const MAX_PASS_SIZE: usize = 1 << 22;

/// The phases are given up after so many passes in a row that fail.
const MAX_FAILURES: usize = 2;

/// The rounds of the table, and the rounds or the work after which it is good enough for an answer that will be the last.
const MAX_ROUNDS: usize = 32;
const ROUNDS_FOR_ONLY_ANSWER: usize = 8;
const WORK_FOR_ONLY_ANSWER: Work = 100 * MILLISECOND;

/// A first pass that would take longer is not made, if its answer will be the last.
const MAX_WORK_OF_ONLY_PASS: Work = 1000 * MILLISECOND;

/// For so long the solver keeps its turn until it has a solution, if that will be the last or if it will not. The
/// other methods take long to set up, and are unlikely to find one first.
const HEAD_START_FOR_ONLY_ANSWER: Work = 4000 * MILLISECOND;
const HEAD_START: Work = 200 * MILLISECOND;

/// Its share is small, so a time limit is drawing near when its own work is this fraction of it.
const LATE: u128 = 1024;

/// The beam through the table widens by so much in each round.
const WIDENING: usize = 20;

pub struct ByMembership;

pub struct ThroughSubgroups;

struct Analysis(Result<(GroupPuzzle, Membership), &'static str>);

fn analyse<'a>(request: &'a Request) -> Result<&'a (GroupPuzzle, Membership), Decline> {
    require(request.prune.group, "it is switched off")?;
    let facts = &request.facts;
    let find = || {
        Analysis(GroupPuzzle::new(facts).map(|puzzle| {
            let membership = puzzle.membership(facts);
            (puzzle, membership)
        }))
    };
    facts.once(find).0.as_ref().map_err(|&why| why.into())
}

impl Method for ByMembership {
    fn name(&self) -> &'static str {
        "A proof by the group of the moves"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let (_, Membership::Outside(base)) = analyse(request)? else {
            return Err("the group does not rule out every goal".into());
        };
        require(request.facts.has_safe_goals(), "the goal may fail to compute")?;
        let cells = base.iter().map(|&cell| request.facts.compiled.board.point(cell)).collect();
        let reason = "no element of the group that the moves generate takes the start to a goal";
        offer_proof(request, Some(Proof(Reason::Group { cells })), reason)
    }
}

impl Method for ThroughSubgroups {
    fn name(&self) -> &'static str {
        "Solving through a chain of subgroups"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let (puzzle, Membership::Inside(target)) = analyse(request)? else {
            return Err("no element of the group was found that solves the start".into());
        };
        let facts = &request.facts;
        let is_free = facts.generators().is_some_and(|generators| generators.is_exact);
        require(is_free && facts.compiled.nevers.is_empty(), "not every move can always be made")?;
        require_free_choice(request)?;
        require(request.options.limits.max_depth.is_none(), "it would not keep within the depth limit")?;
        require(
            puzzle.reaches_goal(facts.compiled, &target.position),
            "the goal asks for more than symbols in cells",
        )?;
        let alphabet = Alphabet::new(&puzzle.moves).ok_or("a move takes too many repeats to undo")?;
        // Where nearly every pair of neighbours is wrong and has a move of its own, as with pancakes, greedy search does better.
        let gaps = bounds::adjacency::<WideState>(facts).and_then(|bound| bound.of(&facts.start()));
        let most_cells = 2 * target.colours.len() / 3;
        let has_many_gaps = gaps > Some(facts.least_step().max(1).saturating_mul(most_cells as Cost));
        let role = if has_many_gaps && puzzle.moves.len() > most_cells {
            Role::Satisficing
        } else {
            Role::Constructive
        };
        let solver = GroupSolver {
            request,
            puzzle,
            target,
            role,
            alphabet,
            by_phases: None,
            by_words: None,
            best: None,
        };
        let reason = "the moves generate a group, so a chain of subgroups leads to a solution, though not to the shortest";
        Ok(Offer::new(role, reason, solver))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Phases,
    Words,
}

struct GroupSolver<'a> {
    request: &'a Request<'a>,
    puzzle: &'a GroupPuzzle,
    target: &'a Target,
    role: Role,
    alphabet: Alphabet,
    /// Each is set up when it is first needed.
    by_phases: Option<ByPhases>,
    by_words: Option<ByWords>,
    /// The cost of the cheapest solution so far, and how it was found.
    best: Option<(Cost, Way)>,
}

/// Passes through the phases, each twice as large as the one before.
struct ByPhases {
    phases: Vec<Phase>,
    /// `None` once there are no more to make.
    pass: Option<(Pass, Lease)>,
    ended_passes: usize,
    failures: usize,
    work: Work,
}

/// Rounds that improve the table, each followed by a wider beam.
struct ByWords {
    table: WordTable,
    stabiliser: Chain,
    lease: Lease,
    rounds: usize,
    work: Work,
}

impl GroupSolver<'_> {
    /// `None` if neither has more to offer.
    fn next_way(&self) -> Option<Way> {
        let has_passes = self.by_phases.as_ref().is_none_or(|by| by.pass.is_some());
        let has_rounds = self.by_words.as_ref().is_none_or(|by| by.rounds < MAX_ROUNDS);
        let words_work = self.by_words.as_ref().map_or(0, |by| by.work);
        let words_lag = self.by_phases.as_ref().is_some_and(|by| by.ended_passes > 0 && words_work < by.work);
        let wants_words = match self.best {
            Some((_, Way::Phases)) => false,
            Some((_, Way::Words)) => !has_passes || words_lag,
            None => !has_passes || !self.request.options.any,
        };
        if wants_words && has_rounds { Some(Way::Words) } else { has_passes.then_some(Way::Phases) }
    }

    /// Whether it goes on although its turn is over.
    fn keeps_turn(&self) -> bool {
        let options = self.request.options;
        let phases = self.by_phases.as_ref();
        let work = phases.map_or(0, |by| by.work) + self.by_words.as_ref().map_or(0, |by| by.work);
        match self.best {
            _ if self.role != Role::Constructive => false,
            None => work < if options.any { HEAD_START_FOR_ONLY_ANSWER } else { HEAD_START },
            // A run that is likely to be stopped should have the answer of the phases, which is much shorter.
            Some(_) => {
                phases.is_some_and(|by| by.pass.is_some() && by.failures == by.ended_passes)
                    && options.limits.time.is_some_and(|time| u128::from(work) >= time.as_nanos() / LATE)
            }
        }
    }

    fn start_phases(&self) -> ByPhases {
        let options = self.request.options;
        let colours = &self.target.colours;
        // A power that is no move costs several, which the phases do not see, so powers are used only if they must be.
        let letters = self.alphabet.permutations();
        let phases = choose_phases(&self.puzzle.moves, colours)
            .or_else(|| {
                if letters.len() > self.puzzle.moves.len() { choose_phases(&letters, colours) } else { None }
            })
            .unwrap_or_default();
        let least = Pass::least_size(&phases);
        let mut size = MAX_PASS_SIZE.min(least * if options.any { ONLY_PASS } else { FIRST_PASS });
        // The pass must end well within a time limit, and fit into a limit on memory.
        let most_work = if options.any { MAX_WORK_OF_ONLY_PASS.into() } else { u128::MAX };
        let time = options.limits.time.map_or(most_work, |time| most_work.min(time.as_nanos() / 2));
        while size >= least && !phases.is_empty() {
            if u128::from(Pass::work(size, &phases)) <= time
                && let Some(pass) = self.new_pass(size)
            {
                return ByPhases { phases, pass: Some(pass), ended_passes: 0, failures: 0, work: 0 };
            }
            size = size * 3 / 4;
        }
        ByPhases { phases, pass: None, ended_passes: 0, failures: 0, work: 0 }
    }

    fn new_pass(&self, size: usize) -> Option<(Pass, Lease)> {
        let budget = &self.request.facts.budget;
        // Most of the memory is left to the searches for the cheapest solution.
        let room = if self.request.options.any { 1 } else { 8 };
        let mut lease = budget.lease(Pass::bytes(size).checked_mul(room)?).ok()?;
        lease.resize(Pass::bytes(size)).ok()?;
        (size <= MAX_PASS_SIZE).then(|| (Pass::new(size), lease))
    }

    fn step_phases(&mut self, done: &mut Stats) -> Option<Vec<Letter>> {
        let mut by = self.by_phases.take().unwrap_or_else(|| self.start_phases());
        let mut solution = None;
        if let Some((pass, _)) = &mut by.pass {
            let before = pass.counts;
            let progress = pass.step(&self.alphabet, &by.phases, &self.target.position);
            done.generated = pass.counts.generated - before.generated;
            done.expanded = pass.counts.expanded - before.expanded;
            done.visited = done.expanded;
            by.work += done.generated * PRICE;
            if let Progress::Ended(found) = progress {
                let size = 2 * pass.size;
                by.failures = if found.is_some() { 0 } else { by.failures + 1 };
                by.ended_passes += 1;
                by.pass = None;
                if by.failures < MAX_FAILURES && !(found.is_some() && self.request.options.any) {
                    by.pass = self.new_pass(size);
                }
                solution = found;
            }
        }
        self.by_phases = Some(by);
        solution
    }

    fn step_words(&mut self, done: &mut Stats) -> Result<Option<Vec<Letter>>, Limit> {
        let Self { request, puzzle, target, alphabet, .. } = self;
        let by = self.by_words.get_or_insert_with(|| {
            let base = layered_base(&puzzle.moves);
            // Without these elements, equal tokens are only treated as if they differed.
            let samples =
                Backtrack::new(&target.chain).sample_stabiliser(&target.colours).unwrap_or_default();
            ByWords {
                table: WordTable::new(alphabet, &puzzle.moves, &base),
                stabiliser: Chain::new(&base, &samples.iter().collect::<Vec<_>>()),
                lease: request.facts.budget.empty_lease(),
                rounds: 0,
                work: 0,
            }
        });
        by.lease.resize(by.table.bytes())?;
        let mut work = by.table.improve(alphabet);
        by.rounds += 1;
        let mut solution = None;
        if by.rounds >= ROUNDS_FOR_ONLY_ANSWER
            || by.work + work >= WORK_FOR_ONLY_ANSWER
            || !request.options.any
        {
            let width = WIDENING * by.rounds;
            solution = factorise(alphabet, &by.table, &by.stabiliser, &target.position, width, &mut work);
        }
        by.work += work;
        done.generated = work / PRICE;
        Ok(solution)
    }

    /// The answer, if the solution is the cheapest so far.
    fn answer_if_best(&mut self, letters: &[Letter], way: Way) -> Option<Answer> {
        let changing = self.puzzle.without_idle_moves(self.request.facts.compiled, letters);
        let origins = changing.iter().map(|&number| self.puzzle.origins[number]);
        let cost = origins.clone().fold(0, |total: Cost, (_, cost)| total.saturating_add(cost));
        // A goal that asks for more than symbols in cells may refuse what its colouring allows.
        let made = self.alphabet.word(letters).permutation.inverse();
        if self.best.is_some_and(|(best, _)| best <= cost)
            || !self.puzzle.reaches_goal(self.request.facts.compiled, &made)
        {
            return None;
        }
        self.best = Some((cost, way));
        let moves: Vec<MoveId> = origins.map(|(id, _)| id).collect();
        let note = match way {
            Way::Phases => "The moves were found in phases, each of which ends in a smaller subgroup.",
            Way::Words => {
                "The tokens were brought home one at a time, by words that leave the earlier ones in place."
            }
        };
        let answer = Answer::of(&self.request.facts, Ending::Found(moves, Guarantee::None));
        Some(Answer { notes: vec![note.to_owned()], ..answer })
    }
}

impl Solver for GroupSolver<'_> {
    fn label(&self) -> Label {
        Label { strategy: Strategy::Beam, heuristic: None }
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        loop {
            let way = self.next_way().ok_or(Limit::Incomplete)?;
            let mut done = Stats::default();
            let solution = match way {
                Way::Phases => self.step_phases(&mut done),
                Way::Words => self.step_words(&mut done)?,
            };
            meter.add(done)?;
            if let Some(answer) = solution.and_then(|letters| self.answer_if_best(&letters, way)) {
                return Ok(Turn::Provisional(answer));
            }
            match meter.check() {
                Err(Halt::Yielded) if self.keeps_turn() => {}
                checked => checked?,
            }
        }
    }

    fn work_per_state(&self) -> Work {
        PRICE
    }
}
