//! Makes a graph's costs and estimates whole, by the least power of ten that does so for all of them.
//!
//! Results carry a decimal as a double, which keeps 15 digits. So a graph with decimals is refused if a path's cost and
//! an estimate could together need more. A path leaves each node at most once, at worst by its dearest arrow.

use foldhash::HashMap;

use crate::language::checkpoint;
use crate::language::error::{ErrorKind, Message, Problem, ProblemKind, plural};
use crate::language::model::{Decimal, Scale};
use crate::language::syntax::tree::{Amount, Graph};

pub fn choose(graph: &Graph) -> Result<Scale, Problem> {
    let arrows = || graph.lines.iter().filter_map(|line| Some((line, line.to.as_ref()?)));
    let estimates = || graph.heuristics.iter().flat_map(|it| &it.rows).map(|(_, estimate)| estimate);
    let amounts = || arrows().map(|(line, _)| &line.cost).chain(estimates());
    let finest = amounts().map(|amount| amount.value).max_by_key(|value| value.places()).unwrap_or_default();
    let scale = Scale { places: finest.places() };
    if scale == Scale::WHOLE {
        return Ok(scale);
    }

    let mut dearest: HashMap<&str, i128> = HashMap::default();
    for (line, to) in arrows() {
        checkpoint::spend(8);
        for node in std::iter::once(&line.from).chain(line.is_two_way.then_some(to)) {
            let known = dearest.entry(node.text).or_default();
            *known = scale.units(line.cost.value).max(*known);
        }
    }
    let highest_estimate = estimates().map(|estimate| scale.units(estimate.value)).max().unwrap_or(0);
    if dearest.values().sum::<i128>() + highest_estimate < 10_i128.pow(Decimal::MAX_DIGITS) {
        return Ok(scale);
    }
    let largest = amounts().max_by_key(|amount| amount.value).expect("one of them has decimals");
    Err(TooManyDigits { finest }.at(largest.span.clone()))
}

/// An amount in the units of the scale that was chosen for its graph.
pub fn units(scale: Scale, amount: &Amount) -> i64 {
    scale.units(amount.value).try_into().expect("the parser limits whole numbers, and `choose` the others")
}

struct TooManyDigits {
    /// A number that has as many places as any.
    finest: Decimal,
}

impl ErrorKind for TooManyDigits {
    const KIND: ProblemKind = ProblemKind::Limit;

    fn message(self) -> Message {
        let Self { finest } = self;
        let places = plural(finest.places(), "decimal place");
        Message::new(format!("with {places}, this graph's sums could pass {} digits", Decimal::MAX_DIGITS))
            .label("the largest number")
            .hint(format!(
                "make the largest numbers smaller, or round those such as `{finest}` to fewer places"
            ))
    }
}
