//! The value axis of a chart.

use itertools::Itertools;

/// Values whose largest is more than this many times the smallest get a logarithmic axis.
const LINEAR_RANGE: f64 = 50.0;

pub struct Scale {
    pub is_logarithmic: bool,
    /// Evenly spaced round values, from the axis's foot to its top.
    pub ticks: Vec<f64>,
}

impl Scale {
    pub fn new(values: impl Iterator<Item = f64>) -> Self {
        let (least, most) = values
            .filter(|&value| value > 0.0)
            .fold((f64::MAX, 0.0_f64), |(least, most), value| (least.min(value), most.max(value)));
        if most / least > LINEAR_RANGE {
            // The foot lies below the least value, so that its bar can be seen.
            let powers = (least / 1.5).log10().floor() as i32..=most.log10().ceil() as i32;
            return Self { is_logarithmic: true, ticks: powers.map(|power| 10_f64.powi(power)).collect() };
        }
        Self::linear(most)
    }

    pub fn linear(most: f64) -> Self {
        let most = if most > 0.0 { most } else { 1.0 };
        let step = round_step(most, 5.0);
        Self {
            is_logarithmic: false,
            ticks: (0..=(most / step).ceil() as i32).map(|tick| f64::from(tick) * step).collect(),
        }
    }

    /// What a caption says of the values.
    pub fn remark(&self, are_means: bool) -> String {
        let remarks = [are_means.then_some("mean"), self.is_logarithmic.then_some("log scale")];
        remarks.into_iter().flatten().join(", ")
    }

    /// How far up the axis a value lies, from 0 to 1.
    pub fn position(&self, value: f64) -> f64 {
        let foot = self.ticks[0];
        let top = self.ticks[self.ticks.len() - 1];
        let share = if self.is_logarithmic { (value / foot).ln() / (top / foot).ln() } else { value / top };
        share.clamp(0.0, 1.0)
    }
}

/// The least of 1, 2 or 5 times a power of ten that covers `span` in so many steps.
pub fn round_step(span: f64, steps: f64) -> f64 {
    let unit = 10_f64.powf((span / steps).log10().floor());
    let mut candidates = [1.0, 2.0, 5.0].into_iter().map(|times| times * unit);
    candidates.find(|step| step * steps >= span).unwrap_or(10.0 * unit)
}

/// Short enough for the margin of a narrow chart.
pub fn tick_label(tick: f64) -> String {
    let (unit, suffix) = match tick {
        1e12.. => return format!("{tick:.1e}").replace(".0", ""),
        1e9.. => (1e9, "G"),
        1e6.. => (1e6, "M"),
        1e3.. => (1e3, "k"),
        _ => (1.0, ""),
    };
    // Rounding hides the error of multiplying by a step such as 0.1.
    format!("{}{suffix}", (tick / unit * 1e6).round() / 1e6)
}
