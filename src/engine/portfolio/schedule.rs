//! Running the plan. The solvers that have joined take turns, until one has an answer that is good enough.
//!
//! This is weighted fair queuing. Each solver has a clock, which is its work divided by its share, and the one whose clock
//! is least goes next. Work is counted in steps and not in seconds, so that a run is the same every time. The solvers also
//! share their results: a solution from one is proved the cheapest as soon as the lower bound of another reaches it.

use super::confirm::{confirm, replay};
use super::plan::Plan;
use super::shares::{LARGE, Progress, shares};
use super::shorten::shorten;
use crate::engine::budget::{Iteration, Limit};
use crate::engine::search::{Halt, Meter, Work};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Offer, Role, Solver, Turn};
use crate::engine::solver::{Answer, EarlyExit, Outcome, Request, Solution, SolveError, Watcher};
use crate::language::model::Cost;

pub struct Portfolio<'a> {
    request: &'a Request<'a>,
    pub meter: Meter,
    participants: Vec<Participant<'a>>,
    /// The participant whose iterations and bound are on the meter.
    current: Option<usize>,
    /// The work of all but the probes.
    work: Work,
    lower_bound: Cost,
    best: Option<Incumbent>,
    /// Why the last participant that could have settled the puzzle gave up.
    limit: Limit,
}

/// The cheapest solution so far.
#[derive(Clone)]
struct Incumbent {
    solution: Solution,
    notes: Vec<String>,
    /// The solver that found it.
    label: Label,
}

/// A solver that has joined, with what the portfolio knows of its progress.
struct Participant<'a> {
    /// `None` once it has given up, which frees its memory.
    solver: Option<Box<dyn Solver + 'a>>,
    role: Role,
    label: Label,
    iterations: Vec<Iteration>,
    bound: Cost,
    /// After each turn: its work so far, and the cost below which it had ruled out every solution.
    history: Vec<(Work, Cost)>,
    generated: u64,
    max_frontier: Option<u64>,
    work: Work,
    /// Its work divided by its share. The participant with the least goes next.
    clock: Work,
}

pub fn solve(request: &Request, watcher: Option<Watcher>) -> Result<Answer, SolveError> {
    run(request, Plan::new(request, watcher.is_some()), watcher)
}

pub fn run<'a>(
    request: &'a Request<'a>,
    plan: Plan<'a>,
    mut watcher: Option<Watcher>,
) -> Result<Answer, SolveError> {
    let mut portfolio = Portfolio::new(request);
    let ran = request.within_budget(|| {
        request.heuristic_choice()?;
        let answer = portfolio.run(plan, &mut watcher)?;
        confirm(request, answer, portfolio.meter.stats.visited).map_err(EarlyExit::Error)
    });
    let answer = ran.or_else(|exit| Ok(portfolio.stopped(request.account_for(exit)?)))?;
    Ok(portfolio.finish(answer))
}

impl<'a> Portfolio<'a> {
    pub fn new(request: &'a Request<'a>) -> Self {
        let meter = Meter::new(request.facts.budget.clone());
        let limit = Limit::Incomplete;
        Self {
            request,
            meter,
            participants: Vec::new(),
            current: None,
            work: 0,
            lower_bound: 0,
            best: None,
            limit,
        }
    }

    fn run(&mut self, mut plan: Plan<'a>, watcher: &mut Option<Watcher>) -> Result<Answer, EarlyExit> {
        let facts = &self.request.facts;
        if let Some(moves) = self.meter.budget.limits.max_depth
            && !facts.compiled.moves.is_lifted()
            && let Some(cost) = facts.step_cost()
        {
            self.meter.ceiling = cost.saturating_mul(moves as Cost);
        }
        loop {
            if self.request.options.threshold.is_some_and(|threshold| self.lower_bound > threshold) {
                return Err(Limit::Incomplete.into());
            }
            let is_empty = self.running().next().is_none();
            let none_can_prove =
                self.running().all(|participant| self.participants[participant].is_satisficing());
            let answer = match plan.next_offer(if none_can_prove { Work::MAX } else { self.work })? {
                Some(offer) => self.admit(offer, watcher)?,
                // Satisficing solvers alone could go on for long, and would never prove their solution the cheapest.
                None if is_empty || (none_can_prove && self.best.is_some()) => {
                    return self.best_if_good_enough().ok_or(self.limit.into());
                }
                None => {
                    let next = self.running().min_by_key(|&participant| self.participants[participant].clock);
                    self.give_turn(next.expect("one is running"), watcher)?
                }
            };
            if let Some(answer) = answer {
                return Ok(answer);
            }
        }
    }

    /// Gives a new participant its first turn. One that runs alone goes on until it ends.
    pub fn admit(
        &mut self,
        offer: Offer<'a>,
        watcher: &mut Option<Watcher>,
    ) -> Result<Option<Answer>, EarlyExit> {
        let label = offer.solver.label();
        let handed_over =
            self.participants.last().filter(|last| last.solver.is_none() && last.label == label);
        self.participants.push(Participant {
            solver: Some(offer.solver),
            role: offer.role,
            iterations: handed_over.map_or(Vec::new(), |last| last.iterations.clone()),
            label,
            bound: self.lower_bound,
            history: Vec::new(),
            generated: 0,
            max_frontier: None,
            work: 0,
            clock: self.running().map(|participant| self.participants[participant].clock).min().unwrap_or(0),
        });
        let participant = self.participants.len() - 1;
        loop {
            let answer = self.give_turn(participant, watcher)?;
            if answer.is_some()
                || !self.participants[participant].runs_alone()
                || self.participants[participant].solver.is_none()
            {
                return Ok(answer);
            }
        }
    }

    fn running(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.participants.len()).filter(|&participant| self.participants[participant].solver.is_some())
    }

    /// Gives a solver one turn, and the answer with which the run ends, if there is one by then.
    fn give_turn(
        &mut self,
        index: usize,
        watcher: &mut Option<Watcher>,
    ) -> Result<Option<Answer>, EarlyExit> {
        let turn = self.run_solver(index, watcher);
        let participant = &mut self.participants[index];
        match turn {
            Ok(Turn::Final(answer)) => return self.conclude(index, answer).map(Some),
            Ok(Turn::Provisional(answer)) => {
                let waits = participant.role == Role::LastResort;
                self.consider(index, answer)?;
                if waits {
                    return Ok(None);
                }
            }
            Err(EarlyExit::Halt(Halt::Yielded)) => {}
            Err(EarlyExit::Halt(Halt::Limit(Limit::Incomplete))) => participant.solver = None,
            Err(EarlyExit::Halt(Halt::Limit(Limit::Memory | Limit::Depth)))
                if participant.is_satisficing() =>
            {
                participant.solver = None
            }
            // If not even a short search fits, nothing else would get far.
            Err(EarlyExit::Halt(Halt::Limit(Limit::Memory))) if !participant.runs_alone() => {
                participant.solver = None;
                self.limit = Limit::Memory;
            }
            Err(exit) => return Err(exit),
        }
        Ok(self.best_if_good_enough())
    }

    /// A turn is a quarter as long as all the earlier ones of that solver together.
    fn run_solver(&mut self, index: usize, watcher: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        let share = self.share_of(index);
        let participant = &mut self.participants[index];
        let runs_alone = participant.runs_alone();
        let solver = participant.solver.as_mut().expect("it is running");
        let effort = if runs_alone {
            Work::MAX
        } else {
            self.request.options.effort.first_turn.max(participant.work / 4)
        };
        self.meter.allow((effort / solver.work_per_state()).max(1));
        self.meter.bound = participant.bound;
        self.meter.stats.max_frontier = participant.max_frontier;
        self.meter.iterations = std::mem::take(&mut participant.iterations);
        self.current = Some(index);
        let before = self.meter.stats.generated;

        let turn = solver.turn(&mut self.meter, watcher);

        let generated = self.meter.stats.generated.saturating_sub(before);
        let work = generated.max(1) * solver.work_per_state();
        participant.generated += generated;
        participant.work += work;
        participant.clock += work.div_ceil(share);
        self.work += if runs_alone { 0 } else { work };
        self.end_turn();
        turn
    }

    /// Takes from the meter what belongs to the participant that has just run.
    fn end_turn(&mut self) {
        let Some(participant) = self.current.take().map(|index| &mut self.participants[index]) else {
            return;
        };
        participant.bound = self.meter.bound;
        participant.max_frontier = self.meter.stats.max_frontier;
        participant.iterations = std::mem::take(&mut self.meter.iterations);
        if let Some(solver) = &participant.solver {
            participant.label = solver.label();
            let proved = solver.proves(participant.bound);
            participant.history.push((participant.work, proved));
            self.lower_bound = self.lower_bound.max(proved);
        }
    }

    fn share_of(&self, index: usize) -> Work {
        // The shares of one that is alone need no facts, which would take longer to find than many a search does.
        if self.participants[index].runs_alone() || self.running().nth(1).is_none() {
            return LARGE;
        }
        let progress = |participant: &Participant| {
            let has_seen_most_states = participant.solver.as_ref()?.has_seen_most_states();
            let proved_by =
                |work| participant.history.iter().rfind(|(done, _)| *done <= work).map(|&(_, proved)| proved);
            let proved = proved_by(participant.work).unwrap_or(0);
            let gained = proved.saturating_sub(proved_by(participant.work / 4).unwrap_or(proved));
            Some(Progress { role: participant.role, proved, gained, has_seen_most_states })
        };
        let progresses: Vec<_> = self.participants.iter().map(progress).collect();
        shares(self.request, &progresses, self.work, self.best.is_some())[index]
    }

    /// Keeps a provisional solution if, once shortened, it is the cheapest so far.
    fn consider(&mut self, index: usize, answer: Answer) -> Result<(), EarlyExit> {
        let Outcome::Solved(mut solution) = answer.outcome else { return Ok(()) };
        replay(self.request, &mut solution).map_err(EarlyExit::Error)?;
        let label = self.participants[index].label.clone();
        // It is kept before it is shortened too, in case a limit ends that.
        self.keep_if_best(solution.clone(), &answer.notes, &label);
        if self.request.measure(&solution) > self.lower_bound {
            shorten(self.request, &mut solution, self.participants[index].generated)?;
            self.keep_if_best(solution, &answer.notes, &label);
        }
        Ok(())
    }

    fn keep_if_best(&mut self, solution: Solution, notes: &[String], label: &Label) {
        let cost = self.request.measure(&solution);
        if self.best.as_ref().is_none_or(|best| cost < self.request.measure(&best.solution)) {
            self.best = Some(Incumbent { solution, notes: notes.to_vec(), label: label.clone() });
        }
    }

    fn best_if_good_enough(&mut self) -> Option<Answer> {
        let best = &self.best.as_ref()?.solution;
        let is_good_enough = self.request.options.any
            || best.optimal
            || self.request.options.threshold.is_some_and(|threshold| best.cost <= threshold)
            || self.request.measure(best) <= self.request.weight.times(self.lower_bound);
        if is_good_enough { self.best_as_answer() } else { None }
    }

    fn best_as_answer(&self) -> Option<Answer> {
        let Incumbent { solution, notes, label } = self.best.clone()?;
        Some(Answer { notes, ..Answer::new(Outcome::Solved(solution)).labelled(label) })
    }

    /// Checks a solver's final answer, and holds it against the best solution of the others.
    fn conclude(&mut self, index: usize, mut answer: Answer) -> Result<Answer, EarlyExit> {
        if let Outcome::Solved(solution) = &mut answer.outcome {
            replay(self.request, solution).map_err(EarlyExit::Error)?;
        }
        let is_outdone = |best: &Solution| match &answer.outcome {
            Outcome::Solved(solution) => self.request.measure(best) < self.request.measure(solution),
            _ => true,
        };
        if self.best.as_ref().is_some_and(|best| is_outdone(&best.solution)) {
            if matches!(&answer.outcome, Outcome::Solved(solution) if !solution.optimal) {
                return Ok(self.best_as_answer().expect("there is one"));
            }
            return Err(EarlyExit::Error(crate::engine::solver::request::disagreement(
                "a solution that another method had ruled out",
            )));
        }
        let participant = &mut self.participants[index];
        Ok(Answer {
            iterations: std::mem::take(&mut participant.iterations),
            ..answer.labelled(participant.label.clone())
        })
    }

    /// The answer of a run that met a limit. It names the solver that did the most toward a proof.
    fn stopped(&mut self, limit: Limit) -> Answer {
        self.end_turn();
        if let Some(answer) = self.best_if_good_enough() {
            return answer;
        }
        let mut answer = Answer::new(Outcome::Stopped(limit));
        answer.best = self.best.take().map(|best| best.solution);
        match self.participants.iter_mut().max_by_key(|participant| {
            (!participant.is_satisficing(), participant.role != Role::Probe, participant.work)
        }) {
            Some(participant) => Answer {
                iterations: std::mem::take(&mut participant.iterations),
                ..answer.labelled(participant.label.clone())
            },
            None => Answer { strategy: self.request.options.strategy, ..answer },
        }
    }

    /// Fills in what only the whole portfolio knows.
    fn finish(&mut self, mut answer: Answer) -> Answer {
        answer.lower_bound = answer.lower_bound.max(self.lower_bound);
        if let Outcome::Solved(solution) = &mut answer.outcome {
            solution.optimal |= self.request.measure(solution) <= answer.lower_bound;
            if solution.optimal {
                answer.lower_bound = self.request.measure(solution);
            }
        }
        if answer.is_open() && answer.lower_bound > 0 {
            answer
                .notes
                .push(format!("No solution costs less than {}.", self.request.shown(answer.lower_bound)));
        }
        answer.stats = self.meter.stats;
        if let Outcome::Solved(solution) = &answer.outcome {
            answer.stats.note_solution(solution.moves.len());
        }
        answer.stats.seconds = self.meter.budget.elapsed().as_secs_f64();
        answer
    }
}

impl Participant<'_> {
    fn runs_alone(&self) -> bool {
        matches!(self.role, Role::Probe | Role::Final)
    }

    fn is_satisficing(&self) -> bool {
        matches!(self.role, Role::Satisficing | Role::Constructive | Role::LastResort)
    }
}
