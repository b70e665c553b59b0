//! Running the plan: the methods that have joined take turns, until one has an answer that will do.

use super::confirm::{confirm, replay};
use super::plan::Plan;
use super::shares::{Standing, shares};
use super::shorten::shorten;
use crate::engine::budget::{Iteration, Limit};
use crate::engine::search::{Halt, Meter, Work};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Contender, Offer, Role, Turn};
use crate::engine::solver::{Answer, Failure, Outcome, Setback, Solution, Task, Watcher};
use crate::language::model::Cost;

pub struct Race<'a> {
    task: &'a Task<'a>,
    pub meter: Meter,
    lanes: Vec<Lane<'a>>,
    /// The lane whose iterations and bound are on the meter.
    current: Option<usize>,
    /// The work of all but the trials.
    work: Work,
    lower_bound: Cost,
    /// The cheapest solution so far, with the lane that found it.
    best: Option<(Solution, Vec<String>, Label)>,
    /// Why the last lane that could have settled the puzzle gave up.
    limit: Limit,
}

struct Lane<'a> {
    /// `None` once it has given up, which frees its memory.
    contender: Option<Box<dyn Contender + 'a>>,
    role: Role,
    label: Label,
    iterations: Vec<Iteration>,
    bound: Cost,
    /// After each turn: its work so far, and the cost below which it had ruled out every solution.
    history: Vec<(Work, Cost)>,
    generated: u64,
    max_frontier: Option<u64>,
    work: Work,
    /// Its work divided by its share. The lane with the least goes next.
    clock: Work,
}

pub fn solve(task: &Task, watcher: Option<Watcher>) -> Result<Answer, Failure> {
    run(task, Plan::new(task, watcher.is_some()), watcher)
}

pub fn run<'a>(task: &'a Task<'a>, plan: Plan<'a>, mut watcher: Option<Watcher>) -> Result<Answer, Failure> {
    let mut race = Race::new(task);
    let ran = task.within_budget(|| {
        task.wanted()?;
        let answer = race.run(plan, &mut watcher)?;
        confirm(task, answer, race.meter.stats.visited).map_err(Setback::Failure)
    });
    let answer = ran.or_else(|setback| Ok(race.stopped(task.account_for(setback)?)))?;
    Ok(race.sign(answer))
}

impl<'a> Race<'a> {
    pub fn new(task: &'a Task<'a>) -> Self {
        let mut meter = Meter::new(task.facts.budget.clone());
        let depth = meter.budget.limits.max_depth.zip(task.facts.step_cost());
        meter.ceiling = depth.map_or(Cost::MAX, |(moves, cost)| cost.saturating_mul(moves as Cost));
        let limit = Limit::Incomplete;
        Self { task, meter, lanes: Vec::new(), current: None, work: 0, lower_bound: 0, best: None, limit }
    }

    fn run(&mut self, mut plan: Plan<'a>, watcher: &mut Option<Watcher>) -> Result<Answer, Setback> {
        loop {
            if self.task.options.threshold.is_some_and(|threshold| self.lower_bound > threshold) {
                return Err(Limit::Incomplete.into());
            }
            let is_empty = self.running().next().is_none();
            let is_hopeless = self.running().all(|lane| self.lanes[lane].is_finder());
            let answer = match plan.next_offer(if is_hopeless { Work::MAX } else { self.work })? {
                Some(offer) => self.admit(offer, watcher)?,
                // Finders alone could go on for long, and would never prove their solution the cheapest.
                None if is_empty || (is_hopeless && self.best.is_some()) => {
                    return self.take_best_if_it_will_do().ok_or(self.limit.into());
                }
                None => {
                    let next = self.running().min_by_key(|&lane| self.lanes[lane].clock);
                    self.give_turn(next.expect("one is running"), watcher)?
                }
            };
            if let Some(answer) = answer {
                return Ok(answer);
            }
        }
    }

    /// Gives a new lane its first turn. One that runs alone goes on until it ends.
    pub fn admit(
        &mut self,
        offer: Offer<'a>,
        watcher: &mut Option<Watcher>,
    ) -> Result<Option<Answer>, Setback> {
        let label = offer.contender.label();
        let handed_over = self.lanes.last().filter(|last| last.contender.is_none() && last.label == label);
        self.lanes.push(Lane {
            contender: Some(offer.contender),
            role: offer.role,
            iterations: handed_over.map_or(Vec::new(), |last| last.iterations.clone()),
            label,
            bound: self.lower_bound,
            history: Vec::new(),
            generated: 0,
            max_frontier: None,
            work: 0,
            clock: self.running().map(|lane| self.lanes[lane].clock).min().unwrap_or(0),
        });
        let lane = self.lanes.len() - 1;
        loop {
            let answer = self.give_turn(lane, watcher)?;
            if answer.is_some() || !self.lanes[lane].runs_alone() || self.lanes[lane].contender.is_none() {
                return Ok(answer);
            }
        }
    }

    fn running(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.lanes.len()).filter(|&lane| self.lanes[lane].contender.is_some())
    }

    fn give_turn(&mut self, index: usize, watcher: &mut Option<Watcher>) -> Result<Option<Answer>, Setback> {
        let turn = self.run_lane(index, watcher);
        let lane = &mut self.lanes[index];
        match turn {
            Ok(Turn::Final(answer)) => return self.conclude(index, answer).map(Some),
            Ok(Turn::Provisional(answer)) => {
                let waits = lane.role == Role::Fallback;
                self.consider(index, answer)?;
                if waits {
                    return Ok(None);
                }
            }
            Err(Setback::Halt(Halt::Yielded)) => {}
            Err(Setback::Halt(Halt::Limit(Limit::Incomplete))) => lane.contender = None,
            Err(Setback::Halt(Halt::Limit(Limit::Memory | Limit::Depth))) if lane.is_finder() => {
                lane.contender = None
            }
            // If not even a short search fits, nothing else would get far.
            Err(Setback::Halt(Halt::Limit(Limit::Memory))) if !lane.runs_alone() => {
                lane.contender = None;
                self.limit = Limit::Memory;
            }
            Err(setback) => return Err(setback),
        }
        Ok(self.take_best_if_it_will_do())
    }

    fn run_lane(&mut self, index: usize, watcher: &mut Option<Watcher>) -> Result<Turn, Setback> {
        let share = self.share_of(index);
        let lane = &mut self.lanes[index];
        let runs_alone = lane.runs_alone();
        let contender = lane.contender.as_mut().expect("it is running");
        let effort =
            if runs_alone { Work::MAX } else { self.task.options.effort.first_turn.max(lane.work / 4) };
        self.meter.allow((effort / contender.price()).max(1));
        self.meter.bound = lane.bound;
        self.meter.stats.max_frontier = lane.max_frontier;
        self.meter.iterations = std::mem::take(&mut lane.iterations);
        self.current = Some(index);
        let before = self.meter.stats.generated;

        let turn = contender.turn(&mut self.meter, watcher);

        let generated = self.meter.stats.generated.saturating_sub(before);
        let work = generated.max(1) * contender.price();
        lane.generated += generated;
        lane.work += work;
        lane.clock += work.div_ceil(share);
        self.work += if runs_alone { 0 } else { work };
        self.put_away();
        turn
    }

    /// Takes from the meter what belongs to the lane that has just run.
    fn put_away(&mut self) {
        let Some(lane) = self.current.take().map(|index| &mut self.lanes[index]) else { return };
        lane.bound = self.meter.bound;
        lane.max_frontier = self.meter.stats.max_frontier;
        lane.iterations = std::mem::take(&mut self.meter.iterations);
        if let Some(contender) = &lane.contender {
            lane.label = contender.label();
            let proved = contender.proves(lane.bound);
            lane.history.push((lane.work, proved));
            self.lower_bound = self.lower_bound.max(proved);
        }
    }

    fn share_of(&self, index: usize) -> Work {
        let standing = |lane: &Lane| {
            let is_closing_in = lane.contender.as_ref()?.is_closing_in();
            let proved_by =
                |work| lane.history.iter().rfind(|(done, _)| *done <= work).map(|&(_, proved)| proved);
            let proved = proved_by(lane.work).unwrap_or(0);
            let gained = proved.saturating_sub(proved_by(lane.work / 4).unwrap_or(proved));
            Some(Standing { role: lane.role, proved, gained, is_closing_in })
        };
        let standings: Vec<_> = self.lanes.iter().map(standing).collect();
        shares(self.task, &standings, self.work, self.best.is_some())[index]
    }

    /// Keeps a provisional solution if, once shortened, it is the cheapest so far.
    fn consider(&mut self, index: usize, answer: Answer) -> Result<(), Setback> {
        let Outcome::Solved(mut solution) = answer.outcome else { return Ok(()) };
        replay(self.task, &mut solution).map_err(Setback::Failure)?;
        let label = self.lanes[index].label.clone();
        // It is kept before it is shortened too, in case a limit ends that.
        self.keep_if_best(solution.clone(), &answer.notes, &label);
        if self.task.measure(&solution) > self.lower_bound {
            shorten(self.task, &mut solution, self.lanes[index].generated)?;
            self.keep_if_best(solution, &answer.notes, &label);
        }
        Ok(())
    }

    fn keep_if_best(&mut self, solution: Solution, notes: &[String], label: &Label) {
        if self.best.as_ref().is_none_or(|(best, ..)| self.task.measure(&solution) < self.task.measure(best))
        {
            self.best = Some((solution, notes.to_vec(), label.clone()));
        }
    }

    fn take_best_if_it_will_do(&mut self) -> Option<Answer> {
        let (best, ..) = self.best.as_ref()?;
        let will_do = self.task.options.any
            || best.optimal
            || self.task.options.threshold.is_some_and(|threshold| best.cost <= threshold)
            || self.task.measure(best) <= self.task.weight.times(self.lower_bound);
        will_do.then(|| self.best_as_answer()).flatten()
    }

    fn best_as_answer(&self) -> Option<Answer> {
        let (solution, notes, label) = self.best.clone()?;
        Some(Answer { notes, ..Answer::new(Outcome::Solved(solution)).labelled(label) })
    }

    fn conclude(&mut self, index: usize, mut answer: Answer) -> Result<Answer, Setback> {
        if let Outcome::Solved(solution) = &mut answer.outcome {
            replay(self.task, solution).map_err(Setback::Failure)?;
        }
        let is_outdone = |best: &Solution| match &answer.outcome {
            Outcome::Solved(solution) => self.task.measure(best) < self.task.measure(solution),
            _ => true,
        };
        if self.best.as_ref().is_some_and(|(best, ..)| is_outdone(best)) {
            if matches!(&answer.outcome, Outcome::Solved(solution) if !solution.optimal) {
                return Ok(self.best_as_answer().expect("there is one"));
            }
            return Err(Setback::Failure(crate::engine::solver::request::disagreement(
                "a solution that another method had ruled out",
            )));
        }
        let lane = &mut self.lanes[index];
        Ok(Answer { iterations: std::mem::take(&mut lane.iterations), ..answer.labelled(lane.label.clone()) })
    }

    fn stopped(&mut self, limit: Limit) -> Answer {
        self.put_away();
        if let Some(answer) = self.take_best_if_it_will_do() {
            return answer;
        }
        let mut answer = Answer::new(Outcome::Stopped(limit));
        answer.best = self.best.take().map(|(solution, ..)| solution);
        match self
            .lanes
            .iter_mut()
            .max_by_key(|lane| (!lane.is_finder(), lane.role != Role::Trial, lane.work))
        {
            Some(lane) => Answer {
                iterations: std::mem::take(&mut lane.iterations),
                ..answer.labelled(lane.label.clone())
            },
            None => Answer { strategy: self.task.options.strategy, ..answer },
        }
    }

    /// Fills in what only the whole race knows.
    fn sign(&mut self, mut answer: Answer) -> Answer {
        answer.lower_bound = answer.lower_bound.max(self.lower_bound);
        if let Outcome::Solved(solution) = &mut answer.outcome {
            solution.optimal |= self.task.measure(solution) <= answer.lower_bound;
            if solution.optimal {
                answer.lower_bound = self.task.measure(solution);
            }
        }
        if answer.is_open() && answer.lower_bound > 0 {
            answer.notes.push(format!("No solution costs less than {}.", answer.lower_bound));
        }
        answer.stats = self.meter.stats;
        if let Outcome::Solved(solution) = &answer.outcome {
            answer.stats.note_solution(solution.moves.len());
        }
        answer.stats.seconds = self.meter.budget.elapsed().as_secs_f64();
        answer
    }
}

impl Lane<'_> {
    fn runs_alone(&self) -> bool {
        matches!(self.role, Role::Trial | Role::Last)
    }

    fn is_finder(&self) -> bool {
        matches!(self.role, Role::Finder | Role::Fallback)
    }
}
