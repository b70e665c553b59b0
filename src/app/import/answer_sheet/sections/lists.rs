//! Files the states. The label before a run of them says whether they are the order, a path or rough work, or that
//! they cannot be read.

use super::draft::List;
use super::label::{Carried, Keyword, Label, names_variant};
use super::sheet::{Sheet, Target};
use crate::app::import::answer_sheet::vocabulary::Role;
use crate::language::model::State;

const SECOND_LIST: &str = "begins a second list, and does not say what it is";

impl Sheet<'_> {
    /// Decides where the states go that begin with `first`.
    pub fn begin_list(&mut self, label: &Label, first: &State) {
        let mut carried = std::mem::take(&mut self.carried);
        let opens_line = label.has_colon && self.line.states == 0;
        let names_strategy = !label.strategies.is_empty();
        if opens_line || label.list.is_some() || names_strategy {
            // The earlier label was left without a value.
            carried = Carried { mentioned: carried.mentioned, ..Carried::default() };
        }
        let is_start = self.states.is_start(first);
        let keyword = label.list.or(carried.list);
        let role = keyword.map(|(role, _)| role);
        if !names_strategy && !carried.mentioned.is_empty() {
            if role == Some(Role::Path) {
                self.give_up("has a path that may be for either of two strategies");
            } else if is_start {
                self.enter(&carried.mentioned);
            }
        }
        if matches!(carried.list, Some((Role::Working, _))) {
            self.doubt_from(self.steps(), "begins working whose end is not clear");
        }
        self.enter(&label.strategies);

        // A sentence may lead up to a list, but any other state in one may be a remark.
        let is_headed = role.is_some() || names_strategy;
        let begins_list = is_start && (self.line.states == 0 || is_headed);
        let is_personal = role == Some(Role::Personal) || self.target == Target::Personal;
        if let Some(word) = label.unknown().filter(|_| !label.ends_at_colon() && !is_personal && !begins_list)
        {
            let reason = self.no_such_state(word);
            return self.give_up(&reason);
        }
        let is_strategy_heading = names_strategy && label.ends_at_colon() && role != Some(Role::Path);
        let unclear = label.unknown().or(carried.unknown.as_deref());
        let unclear = unclear.filter(|word| !is_strategy_heading || names_variant(word));
        let unclear =
            unclear.map(|word| format!("has states after `{word:.40}`, and what they are is not clear"));
        match (keyword, unclear.as_deref()) {
            (None, _) if label.number.or(carried.number).is_some() => {
                self.give_up("has states where a number belongs")
            }
            (None, _) if is_personal && !is_headed => {}
            (None, Some(reason)) if !is_headed && self.steps() > 0 => self.give_up(reason),
            // Without any label, the states go on with the list before them.
            (None, None) if !is_headed && !opens_line && self.target != Target::Order => {}
            (_, unclear) => self.open_list(keyword, is_start, unclear.map(|reason| self.on_line(reason))),
        }
    }

    /// Makes a list the target. States without a keyword are steps, and steps go on with any order that has begun.
    fn open_list(&mut self, keyword: Option<Keyword>, is_start: bool, doubt: Option<String>) {
        let (role, word) = keyword.map_or((Role::Order, None), |(role, word)| (role, Some(word)));
        let (line, is_lettered) = (self.line.number, self.line.is_lettered);
        let draft = self.draft();
        let list = List {
            role,
            word,
            states: Vec::new(),
            line,
            last_line: 0,
            doubt,
            has_scores: false,
            step: draft.step_on(line),
            separators: Vec::new(),
            is_lettered,
        };
        self.target = match (role, &mut draft.order) {
            (Role::Working, _) => Target::Working,
            (Role::Given, _) => Target::Given,
            (Role::Personal, _) => Target::Personal,
            (Role::Order, None) => {
                draft.order = Some(list);
                Target::Order
            }
            (Role::Order, Some(order)) if !is_start || word.is_none() || order.word == word => {
                order.doubt = order.doubt.take().or(list.doubt);
                Target::Order
            }
            _ => {
                draft.others.push(list);
                Target::Other
            }
        };
    }

    pub fn add_state(&mut self, state: State, separator: String) {
        self.follows_claim = false;
        self.line.states += 1;
        let (line, states) = (self.line.number, self.states);
        let is_start = states.is_start(&state);
        match self.target {
            Target::Order => self.doubt_odd_step(is_start),
            Target::Working => self.draft().section.working.push(line),
            Target::Given if is_start || states.is_goal(&state) => {
                self.doubt_next_step("names the start or the goal apart from the steps");
            }
            // A name may have initials.
            Target::Personal if self.line.states < 3 => {}
            Target::Given | Target::Personal => self.give_up("has states that belong to no list"),
            Target::Other => {
                if let Some(list) =
                    self.list().filter(|list| list.states.len() > 1 && list.ends_at_goal(states))
                {
                    list.doubt = Some(format!("line {line} goes on after the goal"));
                }
            }
        }
        if let Some(list) = self.list() {
            if !list.states.is_empty() {
                list.separators.push(separator);
            }
            list.states.push(state);
            list.last_line = line;
        }
    }

    /// Records a doubt if the next state of the order may not be meant as a step of it.
    fn doubt_odd_step(&mut self, is_start: bool) {
        let (follows_goal, opens_line) = (self.has_reached_goal(), self.line.states == 1);
        if is_start && follows_goal {
            self.doubt_from(0, SECOND_LIST);
        } else if follows_goal && opens_line {
            self.doubt_next_step("names a state after the goal, which may be a remark");
        } else if is_start && self.steps() > 0 && opens_line {
            self.doubt_next_step(SECOND_LIST);
        } else if !is_start && self.steps() == 0 && !self.states.are_nodes() {
            self.doubt_next_step(
                "has a first state that is not the start, so it may be written in another way",
            );
        }
    }
}
