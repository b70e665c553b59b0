//! A whole game, read once for all its levels.

use std::sync::Arc;

use itertools::Itertools;

use super::errors::{Mistake, Slip};
use super::levels::{self, Rows};
use super::names::Names;
use super::parser::{self, Line, Word, span_of};
use super::{groups, headings, objects, sprites};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::Span;
use crate::language::model::turn::{Object, Program, Quantifier, Sprites, WinCondition};

const SETTINGS: [&str; 22] = [
    "title",
    "author",
    "homepage",
    "youtube",
    "color_palette",
    "background_color",
    "text_color",
    "flickscreen",
    "zoomscreen",
    "scanline",
    "key_repeat_interval",
    "again_interval",
    "realtime_interval",
    "throttle_movement",
    "norepeat_action",
    "noundo",
    "norestart",
    "noaction",
    "debug",
    "verbose_logging",
    "run_rules_on_level_start",
    "require_player_movement",
];

#[derive(Debug)]
pub struct Game {
    pub title: Option<String>,
    pub names: Names,
    pub program: Arc<Program>,
    pub sprites: Arc<Sprites>,
    pub background: Object,
    pub has_action: bool,
    pub levels: Vec<Rows>,
    /// The first `again`, which is blamed for turns that never end.
    pub again_span: Span,
    /// How a level is won, in words, and the first place that says so.
    pub goal: String,
    pub goal_span: Span,
    pub warnings: Vec<Problem>,
}

impl Game {
    /// The error has every mistake that was found.
    pub fn read(text: &str) -> Result<Self, Vec<Problem>> {
        // The lines below a mistyped heading are read as part of another section, so their mistakes are only its effects.
        Self::read_sections(text).map_err(|problems| match headings::mistyped(text) {
            Some((heading, span)) => vec![Mistake::MistypedHeading(heading).at(span)],
            None => problems,
        })
    }

    fn read_sections(text: &str) -> Result<Self, Vec<Problem>> {
        let sections = parser::parse(text).map_err(|start| vec![Mistake::Unreadable.at(start..start)])?;
        let mut problems = Vec::new();
        check_settings(&sections.prelude, &mut problems);
        let setting = |name: &str| {
            let mut lines = sections.prelude.iter().rev().filter_map(|line| line.split_first());
            lines.find(|(first, _)| first.text == name).map(|(_, value)| value)
        };
        let declarations = objects::read(&sections.objects, &mut problems);
        let names = Names::read(text, &declarations, &sections.legend, &sections.layers, &mut problems);
        let [player, background] = ["player", "background"].map(|name| {
            let meaning = names.meanings.get(name);
            if meaning.is_none() {
                let first = declarations.first().map_or(0..0, |object| object.name.span.clone());
                problems.push(Mistake::Missing(name).at(first));
            }
            meaning
        });
        // Rules that use a faulty name would only repeat its mistake.
        let (Some(player), Some(background), true) =
            (player, background, problems.iter().all(|it| it.is_warning))
        else {
            return Err(mistakes(problems));
        };
        let mut program = Program {
            layer_count: names.layer_count,
            layer_of: names.layer_of.clone(),
            filters: vec![names.filter(player)],
            player: 0,
            player_layers: player.objects().iter().map(|&object| names.layer(object)).unique().collect(),
            requires_player_movement: setting("require_player_movement").is_some(),
            runs_rules_on_level_start: setting("run_rules_on_level_start").is_some(),
            ..Program::default()
        };
        groups::add_rules(&mut program, &sections.rules, &names, &mut problems);
        for line in sections.win_conditions.iter().filter(|line| !line.is_empty()) {
            problems.extend(add_win_condition(&mut program, line, &names).err());
        }
        let levels = levels::find(&sections.levels);
        let end = text.trim_end().len();
        match (sections.unclosed_comment, levels.is_empty()) {
            (Some(start), true) => problems.push(Mistake::AllInComment.at(start..start + 1)),
            (Some(start), false) => problems.push(Slip::UnclosedComment.at(start..start + 1)),
            (None, true) => problems.push(Mistake::NoLevels.at(end..end)),
            (None, false) => {}
        }
        if problems.iter().any(|problem| !problem.is_warning) {
            return Err(mistakes(problems));
        }
        let first_word = |name| setting(name).and_then(<[Word]>::first).map(|word| word.text.as_str());
        let command =
            |name: &str| sections.rules.iter().flatten().find(|it| it.text == name).map(|it| it.span.clone());
        let conditions = sections.win_conditions.iter().filter(|line| !line.is_empty());
        let spell = |line: &Line| line.iter().map(|word| &text[word.span.clone()]).join(" ");
        let ways = [
            conditions.clone().map(spell).join(", and "),
            command("win").map_or("", |_| "a rule says win").to_owned(),
        ];
        let goal = ways.iter().filter(|way| !way.is_empty()).join(", or ");
        Ok(Self {
            title: setting("title").filter(|it| !it.is_empty()).map(|words| text[span_of(words)].to_owned()),
            sprites: Arc::new(sprites::paint(&declarations, first_word("background_color"))),
            background: background.objects()[0],
            has_action: setting("noaction").is_none(),
            program: Arc::new(program),
            levels,
            again_span: command("again").unwrap_or_default(),
            goal: if goal.is_empty() { "none: the game cannot be won".to_owned() } else { goal },
            goal_span: conditions.map(|line| span_of(line)).chain(command("win")).next().unwrap_or_default(),
            warnings: problems,
            names,
        })
    }
}

/// Those that are more than warnings, in the order of the file.
fn mistakes(mut problems: Vec<Problem>) -> Vec<Problem> {
    problems.retain(|problem| !problem.is_warning);
    problems.sort_by_cached_key(|problem| problem.label.as_ref().map_or(0, |(span, _)| span.start));
    problems
}

fn check_settings(lines: &[Line], problems: &mut Vec<Problem>) {
    for word in lines.iter().filter_map(|line| line.first()) {
        if word.text == "realtime_interval" {
            problems.push(Mistake::RealTime.at(word.span.clone()));
        } else if !SETTINGS.iter().any(|setting| {
            word.text.split(|it: char| !it.is_alphanumeric() && it != '_').next() == Some(setting)
        }) {
            problems
                .push(Mistake::UnknownSetting { word: &word.text, known: &SETTINGS }.at(word.span.clone()));
        }
    }
}

fn add_win_condition(program: &mut Program, line: &Line, names: &Names) -> Result<(), Problem> {
    let malformed = || Mistake::WinCondition.at(span_of(line));
    let (subject, on) = match &line[1..] {
        [subject] => (subject, subject),
        [subject, word, on] if word.text == "on" => (subject, on),
        _ => return Err(malformed()),
    };
    let quantifier = match line[0].text.as_str() {
        "all" => Quantifier::All,
        "some" | "any" => Quantifier::Some,
        "no" => Quantifier::No,
        _ => return Err(malformed()),
    };
    let first = program.filters.len();
    program.filters.extend([names.filter(names.meaning(subject)?), names.filter(names.meaning(on)?)]);
    program.win_conditions.push(WinCondition { quantifier, subject: first, on: first + 1 });
    Ok(())
}
