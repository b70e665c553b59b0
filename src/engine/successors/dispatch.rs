//! A jump table, from the few variables that most rewrites of a stage test to the rewrites that can then match.
//!
//! A beam or a cursor that lives in counters has a rewrite for every cell, each of which tests those counters. One lookup
//! then leaves just the few for the cell where it is. A stage of only a few rewrites has a table with one entry.

use itertools::Itertools;

use super::chunks::chunks;
use super::layout::Field;
use super::{Layout, PackedState};
use crate::language::checkpoint;
use crate::language::model::{Move, Var, test_on};

/// A longer key would make a table that does not stay in the cache.
const MAX_KEY_BITS: u32 = 14;

/// With more rewrites than this under some key, watch lists are faster.
const MAX_LISTED: usize = 6;

#[derive(Debug)]
pub struct Dispatch {
    /// The parts of the key, the highest first.
    fields: Vec<Field>,
    /// For each key, where its rewrites start. One more ends the last.
    firsts: Vec<u32>,
    rewrites: Vec<u32>,
}

impl Dispatch {
    /// `None` if no key tells the rewrites apart.
    pub fn new(layout: &Layout, rewrites: &[&Move]) -> Option<Self> {
        let key = if rewrites.len() <= MAX_LISTED / 2 { Vec::new() } else { key_variables(layout, rewrites) };
        let chunks = chunks(layout, &key, MAX_KEY_BITS);
        // Within a chunk, the first variable has the lowest bits.
        let vars = chunks.iter().flat_map(|chunk| chunk.vars.iter().rev()).collect_vec();
        let mut lists = vec![Vec::new(); 1 << vars.iter().map(|&&var| layout.fields[var].width).sum::<u32>()];
        for (id, rewrite) in rewrites.iter().enumerate() {
            let mut keys = vec![0];
            for &&var in &vars {
                let test = test_on(&rewrite.tests, var);
                let codes = layout.domains[var]
                    .values()
                    .positions(|value| test.is_none_or(|test| test.contains(value)));
                let longer =
                    codes.cartesian_product(&keys).map(|(code, key)| key << layout.fields[var].width | code);
                keys = longer.collect();
            }
            checkpoint::spend(keys.len());
            for key in keys {
                lists[key].push(id as u32);
                if lists[key].len() > MAX_LISTED {
                    return None;
                }
            }
        }
        let mut firsts = vec![0];
        for list in &lists {
            firsts.push(firsts[firsts.len() - 1] + list.len() as u32);
        }
        Some(Self {
            fields: chunks.iter().map(|chunk| chunk.field).collect(),
            firsts,
            rewrites: lists.concat(),
        })
    }

    /// The rewrites that may match, in order.
    #[inline(always)]
    pub fn candidates(&self, state: &impl PackedState) -> &[u32] {
        let key = self.fields.iter().fold(0, |key, field| key << field.width | field.get(state)) as usize;
        &self.rewrites[self.firsts[key] as usize..self.firsts[key + 1] as usize]
    }
}

/// The variables that at least half of the rewrites test, as far as they fit, in ascending order.
fn key_variables(layout: &Layout, rewrites: &[&Move]) -> Vec<Var> {
    let mut testers = vec![0; layout.fields.len()];
    for test in rewrites.iter().flat_map(|rewrite| &rewrite.tests) {
        testers[test.var] += 1;
    }
    let common = layout.live_vars().filter(|&var| 2 * testers[var] >= rewrites.len());
    let mut bits = 0;
    let fits = |&var: &Var| {
        bits += layout.fields[var].width;
        bits <= MAX_KEY_BITS
    };
    common
        .sorted_by_cached_key(|&var| rewrites.len() - testers[var])
        .take_while(fits)
        .sorted_unstable()
        .collect()
}
