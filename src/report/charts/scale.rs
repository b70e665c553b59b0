//! The value axis of a chart.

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
        let unit = 10_f64.powf((most / 5.0).log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|times| times * unit)
            .into_iter()
            .find(|step| step * 5.0 >= most)
            .unwrap_or(10.0 * unit);
        Self {
            is_logarithmic: false,
            ticks: (0..=(most / step).ceil() as i32).map(|tick| f64::from(tick) * step).collect(),
        }
    }

    /// How far up the axis a value lies, from 0 to 1.
    pub fn position(&self, value: f64) -> f64 {
        let foot = self.ticks[0];
        let top = self.ticks[self.ticks.len() - 1];
        let share = if self.is_logarithmic { (value / foot).ln() / (top / foot).ln() } else { value / top };
        share.clamp(0.0, 1.0)
    }
}
