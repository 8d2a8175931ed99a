use serde::Serialize;

/// How level a judge finds a list of openings. Values are in discs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Balance {
    /// How many it rated.
    pub openings: usize,
    /// Their mean value, from Black's side.
    pub mean: f64,
    /// The mean lead of whichever side is ahead.
    pub mean_lead: f64,
    /// The largest lead.
    pub largest_lead: f64,
    /// The share, from 0 to 1, in which neither side leads by more than 2 discs.
    pub within_2: f64,
    /// The same for 4 discs.
    pub within_4: f64,
}

impl Balance {
    pub(super) fn of(values: &[f64]) -> Option<Self> {
        let count = values.len() as f64;
        let leads = values.iter().map(|value| value.abs());
        let within = |discs| leads.clone().filter(|&lead| lead <= discs).count() as f64 / count;
        Some(Self {
            openings: values.len(),
            mean: values.iter().sum::<f64>() / count,
            mean_lead: leads.clone().sum::<f64>() / count,
            largest_lead: leads.clone().reduce(f64::max)?,
            within_2: within(2.0),
            within_4: within(4.0),
        })
    }
}
