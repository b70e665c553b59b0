//! The record in which an analysis reports to `explain`.

/// What one analysis has to say, for `explain`.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Finding {
    /// Such as "Symmetry".
    pub topic: &'static str,
    /// False if the analysis found nothing, or gave up.
    pub applies: bool,
    /// What was shown, or why nothing was. An analysis that finds none has not shown that there is none.
    pub text: String,
}
