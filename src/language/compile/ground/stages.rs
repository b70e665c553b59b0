//! Grounds follow-ups. Moves that agree on the loop values and the direction that a stage uses share one copy of it.

use std::sync::Arc;

use foldhash::HashMap;

use super::Site;
use super::expand::{Purpose, StageGrounder, expand};
use super::lift::Expanded;
use crate::language::compile::errors::RuleError;
use crate::language::compile::template::StageTemplate;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Direction, Stage, StageId, Step};

/// All that a ground stage depends on.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// The number of its first step, which no other stage has.
    first_step: usize,
    loop_values: Vec<i64>,
    ahead: Direction,
}

pub struct Stages<'f> {
    /// Those that run after every rule.
    of_file: &'f [StageTemplate],
    pub ground: Vec<Stage>,
    known: HashMap<Key, StageId>,
}

impl<'f> Stages<'f> {
    pub fn new(of_file: &'f [StageTemplate]) -> Self {
        Self { of_file, ground: Vec::new(), known: HashMap::default() }
    }

    fn id_of(&mut self, stage: &StageTemplate, site: Site, ahead: Direction) -> Result<StageId, Problem> {
        site.quota.make::<StageId>(1 + stage.loops_used.len())?;
        let key = Key {
            first_step: stage.steps[0].number,
            loop_values: stage.loops_used.iter().map(|&position| site.loops[position]).collect(),
            ahead: if stage.depends_on_direction() { ahead } else { Direction::Right },
        };
        if let Some(&id) = self.known.get(&key) {
            return Ok(id);
        }
        self.ground.push(ground(stage, site, ahead)?);
        self.known.insert(key, self.ground.len() - 1);
        Ok(self.ground.len() - 1)
    }
}

fn ground(stage: &StageTemplate, mut site: Site, ahead: Direction) -> Result<Stage, Problem> {
    site.quota.make::<(Key, Stage, Step)>(stage.steps.len())?;
    site.quota.keep();
    let most_rounds = stage.most_rounds.as_ref().map(|times| {
        let number = site.number(times)?;
        u64::try_from(number).map_err(|_| RuleError::NegativeRounds { number }.at(times.span.clone()))
    });
    let mut steps = Vec::new();
    for step in &stage.steps {
        let mut rewrites = Expanded::default();
        let purpose = Purpose::Step { ahead, is_all: step.is_all };
        expand(&step.template, step.number, purpose, site.clone(), &mut rewrites)?;
        steps.push(Step { is_all: step.is_all, rewrites: rewrites.finish(&site) });
    }
    Ok(Stage { most_rounds: most_rounds.transpose()?, steps, key: None })
}

impl StageGrounder for Stages<'_> {
    fn after(
        &mut self,
        own: &[StageTemplate],
        site: &Site,
        ahead: Direction,
    ) -> Result<Arc<[StageId]>, Problem> {
        let own = own.iter().map(|stage| (stage, &site.loops[..]));
        let stages = own.chain(self.of_file.iter().map(|stage| (stage, &[][..])));
        stages
            .map(|(stage, loops)| self.id_of(stage, Site { loops: loops.to_vec(), ..site.clone() }, ahead))
            .collect()
    }
}
