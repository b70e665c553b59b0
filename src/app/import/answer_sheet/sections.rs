//! Files each run of states, and each cost, under the label that stands before it.
//!
//! A label is everything between two values: names of strategies, words such as `path`, and unknown words.

use itertools::Itertools;

use super::answer::{Claim, Doubt, Fact, Section};
use super::draft::{Draft, List};
use super::states::StateReader;
use super::tokens::Token;
use super::vocabulary::Role;
use crate::engine::solver::Strategy;
use crate::language::error::printable;
use crate::language::model::State;

/// Looking for a misspelled name reads every symbol, so it is done for only so many words of a sheet.
const MAX_GUESSES: usize = 3;

/// Words that make another strategy of the one that they stand before.
const VARIANTS: [&str; 4] = ["limited", "weighted", "reverse", "reversed"];

/// Words that deny a `path` or a `solution` in their sentence, and words that do so alone.
const NEGATIONS: [&str; 6] = ["no", "not", "none", "never", "cannot", "can't"];
const DENIALS: [&str; 3] = ["unsolvable", "unreachable", "impossible"];

#[derive(Default)]
struct Label<'t> {
    strategies: Vec<Strategy>,
    /// What it says of states, and of a number.
    list: Option<(Role, &'static str)>,
    number: Option<(Role, &'static str)>,
    /// The first word that is not known, and how many there are.
    unknown: Option<&'t str>,
    unknown_count: usize,
    has_negation: bool,
    has_denial: bool,
    has_colon: bool,
    has_words_after_colon: bool,
}

/// Where the next state goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Order,
    /// The last of the draft's other lists.
    Other,
    Working,
    Given,
    Personal,
}

pub struct Sheet<'a> {
    states: &'a StateReader<'a>,
    /// The first is for what stands under no strategy.
    drafts: Vec<Draft>,
    current: usize,
    target: Target,
    /// A label that ended its line, and so belongs to the next value.
    carried: Option<Carried>,
    line: usize,
    /// How many states had been taken before this line, and how many it has named.
    line_start: usize,
    named: usize,
    guesses: usize,
    /// Whether this line has a letter as a list marker.
    is_lettered: bool,
    /// How many names of strategies are still to come in this line. A number before one only numbers the question.
    strategies_ahead: usize,
    /// Whether the last value was a labelled cost or length.
    follows_claim: bool,
}

#[derive(Default)]
struct Carried {
    /// Strategies that a sentence mentioned, and which may head the next list.
    mentioned: Vec<Strategy>,
    list: Option<(Role, &'static str)>,
    number: Option<(Role, &'static str)>,
    unknown: Option<String>,
}

impl<'t> Label<'t> {
    fn add(&mut self, role: Role, word: &'static str) {
        let old = self.list.map(|(old, _)| old);
        match role {
            Role::Cost | Role::Length | Role::Count
                if self.number.is_none_or(|(_, word)| word == "total") =>
            {
                self.number = Some((role, word));
            }
            Role::Cost | Role::Length | Role::Count => {}
            // The first word decides, but a vague one gives way: `solution path`, `student answer`.
            _ if matches!(old, None | Some(Role::Solution | Role::Personal)) => {
                self.list = Some((role, word))
            }
            // A `traversal path` may be either.
            Role::Path if old == Some(Role::Order) => self.list = Some((Role::Solution, word)),
            _ => {}
        }
    }

    fn has_role(&self, role: Role) -> bool {
        [self.list, self.number].iter().flatten().any(|(own, _)| *own == role)
    }

    fn is_empty(&self) -> bool {
        self.strategies.is_empty() && self.list.is_none() && self.number.is_none() && self.unknown.is_none()
    }
}

impl<'a> Sheet<'a> {
    pub fn new(states: &'a StateReader<'a>) -> Self {
        let drafts = vec![Draft::default()];
        Self {
            states,
            drafts,
            current: 0,
            target: Target::Order,
            carried: None,
            line: 0,
            line_start: 0,
            named: 0,
            guesses: 0,
            is_lettered: false,
            strategies_ahead: 0,
            follows_claim: false,
        }
    }

    pub fn finish(mut self, has_unfinished_state: bool) -> Vec<Section> {
        if has_unfinished_state {
            self.give_up("has a state that is not whole");
        }
        self.drafts.retain(|draft| !draft.is_empty() || draft.is_announced);
        if self.drafts.is_empty() {
            return vec![Section::default()];
        }
        self.drafts.into_iter().map(Draft::finish).collect()
    }

    pub fn read_line(&mut self, number: usize, mut tokens: Vec<Token>) {
        (self.line, self.line_start, self.named) = (number, self.draft().position(), 0);
        self.take_list_letter(&mut tokens);
        move_trailing_strategy_to_front(&mut tokens);
        self.strategies_ahead = tokens.iter().filter(|token| matches!(token, Token::Strategy(_))).count();
        let mut label = Label::default();
        let mut tokens = tokens.into_iter();
        // How many brackets are open here, and how many were at the last state.
        let mut depth: usize = 0;
        let mut state_depth = None;
        // Within a remark in brackets, the target and the depth to go back to when it closes.
        let mut outside = None;
        let mut remark = Vec::new();
        while let Some(token) = remark.pop().or_else(|| tokens.next()) {
            match token {
                Token::Open
                    if state_depth.is_some_and(|own| own <= depth)
                        && label.is_empty()
                        && outside.is_none() =>
                {
                    remark = self.remark(&mut tokens);
                    if !remark.is_empty() {
                        outside = Some((self.target, depth));
                        depth += 1;
                    }
                }
                Token::Open => depth += 1,
                Token::Close => {
                    depth = depth.saturating_sub(1);
                    state_depth = state_depth.filter(|&own| own <= depth);
                    if let Some((target, _)) = outside.take_if(|(_, own)| *own == depth) {
                        (self.target, label) = (target, Label::default());
                    }
                }
                Token::ListLetter(_) => {}
                Token::State(state, separator) => {
                    self.begin_list(std::mem::take(&mut label), &state);
                    self.add_state(state, separator);
                    state_depth = Some(depth);
                }
                Token::Number(number) => self.add_number(&mut label, number, depth),
                Token::Strategy(strategy) => {
                    self.strategies_ahead -= 1;
                    if label.has_colon && !label.strategies.is_empty() {
                        self.end_line(std::mem::take(&mut label));
                    }
                    if label.has_role(Role::Personal)
                        || label.has_words_after_colon && label.strategies.is_empty()
                    {
                        label = Label::default();
                    }
                    if !label.strategies.contains(&strategy) {
                        label.strategies.push(strategy);
                    }
                }
                Token::Label(role, word) => label.add(role, word),
                Token::Word(word) => {
                    label.unknown.get_or_insert(word);
                    label.unknown_count += 1;
                    let is_among =
                        |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
                    label.has_negation |= is_among(&NEGATIONS);
                    label.has_denial |= is_among(&DENIALS);
                    label.has_words_after_colon |= label.has_colon;
                }
                Token::Colon => (label.has_colon, label.has_words_after_colon) = (true, false),
                Token::Ambiguous(text) => self.doubt(
                    self.line_start,
                    usize::MAX,
                    &format!("has a `{text}` that may be a state or not"),
                ),
                Token::Fragment if label.has_role(Role::Personal) => {}
                Token::Fragment => {
                    self.enter(&std::mem::take(&mut label.strategies));
                    self.give_up("has a state that is not whole");
                }
            }
        }
        self.end_line(label);
    }

    /// Takes a list's letter out of a line. In the middle of an order that did not begin with one, it may be a step.
    fn take_list_letter(&mut self, tokens: &mut Vec<Token>) {
        let position = tokens.iter().position(|token| matches!(token, Token::ListLetter(_)));
        self.is_lettered = position.is_some();
        let Some(Token::ListLetter(letter)) = position.map(|position| tokens.remove(position)) else {
            return;
        };
        let names_strategy = tokens.iter().any(|token| matches!(token, Token::Strategy(_)));
        let is_order_lettered = self.draft().order.as_ref().is_some_and(|order| order.is_lettered);
        if self.is_within_order() && !is_order_lettered && !names_strategy {
            self.give_up(&format!("has a `{letter}` that may be a state or not"));
        }
    }

    /// Whether the order has begun, and has not yet reached a goal.
    fn is_within_order(&self) -> bool {
        self.last_step().is_some_and(|last| !self.states.is_goal(last))
    }

    fn last_step(&self) -> Option<&State> {
        self.drafts[self.current].order.as_ref()?.states.last()
    }

    /// Takes the tokens of a bracket that follows a state, and gives back those that must be read, last first.
    fn remark<'t>(&mut self, tokens: &mut impl Iterator<Item = Token<'t>>) -> Vec<Token<'t>> {
        let mut depth = 1;
        let inside = tokens.take_while_inclusive(|token| {
            depth += i64::from(matches!(token, Token::Open)) - i64::from(matches!(token, Token::Close));
            depth > 0
        });
        let mut inside = inside.collect_vec();
        let has_claim = inside
            .iter()
            .any(|token| matches!(token, Token::Label(Role::Path | Role::Cost | Role::Length, _)));
        match &inside[..] {
            [Token::State(..), ..] => {
                let position = self.draft().position();
                self.doubt(position, usize::MAX, "has states in brackets, which may be steps or a remark");
            }
            [Token::Strategy(_), Token::Close] => self.give_up("names a strategy after its states"),
            [Token::Number(_), Token::Close] => {}
            _ if has_claim || depth > 0 => {}
            _ => {
                if inside.iter().any(|token| matches!(token, Token::State(..))) {
                    self.drafts[self.current].note_working(self.line);
                }
                inside.clear();
            }
        }
        inside.reverse();
        inside
    }

    /// Decides where the states go that begin with `first`.
    fn begin_list(&mut self, label: Label, first: &State) {
        let mut carried = self.carried.take().unwrap_or_default();
        let opens_line = label.has_colon && self.named == 0;
        if opens_line || label.list.is_some() || !label.strategies.is_empty() {
            // The earlier label was left without a value.
            carried = Carried { mentioned: carried.mentioned, ..Carried::default() };
        }
        let is_start = self.states.is_start(first);
        let role = label.list.or(carried.list);
        if label.strategies.is_empty() && !carried.mentioned.is_empty() {
            match role {
                Some((Role::Path, _)) => self.give_up("has a path that may be for either of two strategies"),
                _ if is_start => self.enter(&carried.mentioned),
                _ => {}
            }
        }
        if matches!(carried.list, Some((Role::Working, _))) {
            let position = self.draft().position();
            self.doubt(position, usize::MAX, "begins working whose end is not clear");
        }
        self.enter(&label.strategies);
        let is_sentence = !label.has_colon || label.has_words_after_colon;
        let is_personal = matches!(role, Some((Role::Personal, _)));
        if let Some(word) =
            label.unknown.filter(|_| is_sentence && !is_personal && self.target != Target::Personal)
            && (!is_start || self.named > 0 && role.is_none() && label.strategies.is_empty())
        {
            let reason = self.unknown(word);
            return self.give_up(&reason);
        }
        let is_headed = role.is_some() || !label.strategies.is_empty();
        let unknown = label.unknown.or(carried.unknown.as_deref());
        let is_variant = unknown.is_some_and(|word| VARIANTS.contains(&&*word.to_lowercase()));
        let is_plain_heading = !is_sentence
            && !is_variant
            && !label.strategies.is_empty()
            && role.is_none_or(|(role, _)| role != Role::Path);
        let doubt = unknown.filter(|_| !is_plain_heading).map(|word| {
            self.on_line(&format!("has states after `{word:.40}`, and what they are is not clear"))
        });
        let draft = &mut self.drafts[self.current];
        let (role, word) = match role {
            Some((role, word)) => (role, Some(word)),
            None if label.number.or(carried.number).is_some() => {
                return self.give_up("has states where a number belongs");
            }
            None if self.target == Target::Personal && !is_headed => return,
            None if doubt.is_some() && !is_headed && draft.order.is_some() => {
                return draft.give_up(|| doubt.unwrap_or_default());
            }
            None if doubt.is_some() || is_headed || opens_line || self.target == Target::Order => {
                (Role::Order, None)
            }
            None => return,
        };
        let step = draft.step_on(self.line);
        let mut list = List {
            role,
            word,
            states: Vec::new(),
            line: self.line,
            last_line: 0,
            doubt,
            has_scores: false,
            step,
            separators: Vec::new(),
            is_lettered: self.is_lettered,
        };
        self.target = match role {
            Role::Working => Target::Working,
            Role::Given => Target::Given,
            Role::Personal => Target::Personal,
            Role::Order => match &mut draft.order {
                Some(order) if is_start && word.is_some() && order.word != word => Target::Other,
                Some(order) => {
                    order.doubt = order.doubt.take().or(list.doubt.take());
                    self.target = Target::Order;
                    return;
                }
                None => Target::Order,
            },
            _ => Target::Other,
        };
        match self.target {
            Target::Order => draft.order = Some(list),
            Target::Other => draft.others.push(list),
            _ => {}
        }
    }

    fn add_state(&mut self, state: State, separator: String) {
        self.follows_claim = false;
        self.named += 1;
        let (line, position) = (self.line, self.draft().position());
        let is_start = self.states.is_start(&state);
        let states = self.states;
        match self.target {
            Target::Order => {
                let follows_goal = self.last_step().is_some_and(|last| states.is_goal(last));
                if is_start && follows_goal {
                    self.doubt(0, usize::MAX, "begins a second list, and does not say what it is");
                } else if follows_goal && self.named == 1 {
                    self.doubt(position, position, "names a state after the goal, which may be a remark");
                } else if is_start && position > 0 && self.named == 1 {
                    self.doubt(position, position, "begins a second list, and does not say what it is");
                } else if !is_start && position == 0 && !states.are_nodes() {
                    self.doubt(
                        0,
                        0,
                        "has a first state that is not the start, so it may be written in another way",
                    );
                }
            }
            Target::Working => self.draft().note_working(line),
            Target::Given if is_start || states.is_goal(&state) => {
                self.doubt(position, position, "names the start or the goal apart from the steps");
            }
            // A name may have initials.
            Target::Personal if self.named < 3 => {}
            Target::Given | Target::Personal => self.give_up("has states that belong to no list"),
            Target::Other => {
                let reason = format!("line {line} goes on after the goal");
                if let Some(list) = self.list().filter(|list| list.states.len() > 1)
                    && list.states.last().is_some_and(|last| states.is_goal(last))
                {
                    list.doubt = Some(reason);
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

    fn add_number(&mut self, label: &mut Label, number: f64, depth: usize) {
        let carried = self.carried.take_if(|carried| carried.number.is_some()).unwrap_or_default();
        let (line, states) = (self.line, self.states);
        let is_personal = label.has_role(Role::Personal) || self.target == Target::Personal;
        // A number is stray if nothing says that it counts states, or belongs to a name or to another question.
        let is_stray = label.number.or(carried.number).is_none()
            && label.list.is_none_or(|(role, _)| matches!(role, Role::Path | Role::Solution))
            && label.strategies.is_empty()
            && self.strategies_ahead == 0
            && !is_personal;
        let follows_claim = std::mem::take(&mut self.follows_claim);
        // Several numbers under one label may be a cost for each step.
        if is_stray
            && follows_claim
            && let Some((claim, _)) = self.draft().numbers.last_mut()
        {
            claim.is_certain = false;
        }
        if let Some((role, word)) = label.number.or(carried.number) {
            // In `Path (cost 9): S B G` the label goes on after the number.
            let rest = Label { list: label.list.filter(|_| depth > 0), ..Label::default() };
            let label = std::mem::replace(label, rest);
            self.enter(&label.strategies);
            if role == Role::Count || word == "total" && label.has_role(Role::Order) {
                return;
            }
            if role == Role::Length && label.list.or(carried.list).is_none_or(|(role, _)| role == Role::Order)
            {
                self.draft().bare_lengths.push(line);
            }
            let is_mentioned = self.carried.as_ref().is_some_and(|carried| !carried.mentioned.is_empty());
            let is_certain = label.unknown.is_none() && carried.unknown.is_none() && !is_mentioned;
            let fact = if role == Role::Cost { Fact::Cost(number) } else { Fact::Length(number) };
            let step = self.draft().step_on(line);
            self.draft().numbers.push((Claim { fact, line, is_certain }, step));
            self.follows_claim = true;
        } else if is_personal {
            // A student's number is not marked.
        } else if let Some(list) = self.list().filter(|list| list.last_line == line) {
            // One number at the end of a list that reaches the goal is its cost.
            let is_cost = !list.has_scores && list.states.last().is_some_and(|last| states.is_goal(last));
            let is_certain = list.role == Role::Path && label.is_empty() && depth == 0;
            list.has_scores = true;
            if is_cost && label.unknown.is_none() {
                let fact = if is_certain { Fact::Cost(number) } else { Fact::Length(number) };
                self.draft().numbers.push((Claim { fact, line, is_certain }, None));
            } else if states.has_numbers && depth == 0 {
                self.give_up(&format!("has `{number}`, which is no state of this puzzle"));
            }
        } else if is_stray && self.named == 0 && self.last_step().is_some_and(|last| states.is_goal(last)) {
            // It may be meant for the solution, so the answer is right only if it fits.
            self.draft().numbers.push((Claim { fact: Fact::Length(number), line, is_certain: false }, None));
        } else if states.has_numbers {
            let position = self.draft().position();
            self.doubt(position, position, &format!("has `{number}`, which is no state of this puzzle"));
        }
    }

    /// Deals with the words after a line's last value.
    fn end_line(&mut self, label: Label) {
        let is_alone = self.named == 0;
        let states = self.states;
        let is_unfinished = |list: &mut List| list.states.last().is_some_and(|last| !states.is_goal(last));
        let list_goes_on = self.target == Target::Other && self.list().is_some_and(is_unfinished);
        if !list_goes_on {
            self.target = Target::Order;
        }
        if label.is_empty() || label.has_role(Role::Personal) {
            return;
        }
        let is_heading =
            is_alone && (label.unknown.is_none() || label.has_colon && !label.has_words_after_colon);
        let is_named = label.strategies.len() == 1 && (is_heading || label.has_colon);
        if is_named {
            self.enter(&label.strategies);
            self.draft().is_announced |= label.has_colon;
        }
        if let Some(word) = label.unknown.filter(|_| !is_heading) {
            let is_claim = [Role::Path, Role::Cost].iter().any(|&role| label.has_role(role));
            let is_letter = word.chars().count() == 1 && word.starts_with(char::is_uppercase) && !is_alone;
            let is_lone_word = label.unknown_count == 1
                && label.list.is_none_or(|(role, _)| role == Role::Order)
                && label.number.is_none()
                && label.strategies.is_empty();
            let is_begun = self.current > 0 || self.last_step().is_some();
            let may_be_step =
                is_lone_word && is_begun && (self.is_within_order() || self.guess(word).is_some());
            let is_about_solution = label.has_role(Role::Path) || label.has_role(Role::Solution);
            if is_begun && (label.has_denial || label.has_negation && is_about_solution) {
                let claim = Claim { fact: Fact::NoSolution, line: self.line, is_certain: false };
                self.draft().numbers.push((claim, None));
            }
            let (reason, position) = (self.unknown(word), self.draft().position());
            if is_letter || may_be_step || is_claim && label.has_words_after_colon {
                self.give_up(&reason);
            }
            // The states before the words may be the subject of a sentence, unless they begin the list.
            let from = if self.line_start > 0 { self.line_start.min(position) } else { position };
            self.doubt(from, position, &reason);
        }
        let old = self.carried.take().unwrap_or_default();
        let mentioned = if is_named || !is_alone { Vec::new() } else { label.strategies };
        let mentioned = if mentioned.is_empty() && !is_named { old.mentioned } else { mentioned };
        self.carried = Some(if is_heading || label.has_colon && !label.has_words_after_colon {
            let unknown = label.unknown.filter(|_| !is_named).map(str::to_owned);
            Carried { mentioned, list: label.list, number: label.number, unknown }
        } else {
            Carried { mentioned, ..Carried::default() }
        });
    }

    /// Goes to the section of the strategy that a label names.
    fn enter(&mut self, strategies: &[Strategy]) {
        for &strategy in strategies {
            let known = self.drafts.iter().position(|draft| draft.section.strategy == Some(strategy));
            self.current = known.unwrap_or(self.drafts.len());
            if known.is_none() {
                let section = Section { strategy: Some(strategy), ..Section::default() };
                self.drafts.push(Draft { section, ..Draft::default() });
            }
            (self.target, self.carried, self.line_start) = (Target::Order, None, self.draft().position());
            self.follows_claim = false;
            if strategies.len() > 1 {
                self.give_up("stands under the names of several strategies");
            }
        }
    }

    fn draft(&mut self) -> &mut Draft {
        &mut self.drafts[self.current]
    }

    fn list(&mut self) -> Option<&mut List> {
        match self.target {
            Target::Order => self.draft().order.as_mut(),
            Target::Other => self.draft().others.last_mut(),
            _ => None,
        }
    }

    /// The state that a word may be a misspelling of.
    fn guess(&self, word: &str) -> Option<&str> {
        if self.guesses < MAX_GUESSES { self.states.nearest(word) } else { None }
    }

    fn unknown(&mut self, word: &str) -> String {
        let meant = self.guess(word);
        let guess = meant.map(|meant| format!(" (is it `{meant}`?)")).unwrap_or_default();
        self.guesses += 1;
        format!("has `{word:.40}`, which is no state of this puzzle{guess}")
    }

    fn on_line(&self, reason: &str) -> String {
        printable(&format!("line {} {reason}", self.line))
    }

    fn give_up(&mut self, reason: &str) {
        let reason = self.on_line(reason);
        self.draft().give_up(|| reason);
    }

    fn doubt(&mut self, from: usize, to: usize, reason: &str) {
        let reason = self.on_line(reason);
        self.draft().section.doubts.push(Doubt { steps: from..=to, reason });
    }
}

/// `S A B G (BFS)` is read as `BFS S A B G`.
fn move_trailing_strategy_to_front(tokens: &mut Vec<Token>) {
    let Ok(at) = tokens.iter().positions(|token| matches!(token, Token::Strategy(_))).exactly_one() else {
        return;
    };
    if let [Token::State(..), ..] = &tokens[..]
        && let [Token::State(..), Token::Open, _, Token::Close] | [_, Token::State(..), _] =
            &tokens[at.saturating_sub(2)..]
    {
        let strategy = tokens.remove(at);
        tokens.insert(0, strategy);
    }
}
