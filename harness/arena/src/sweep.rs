//! Players that differ in a value or two: how they are made, and which is best.

use std::{fmt, str::FromStr};

use flankbench_job::{Error, Result};
use flankbench_players::PlayerSpec;
use flankbench_stats::{Estimate, widening_for_rivals};
use flankbench_text::excerpt;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Number, Value};

use crate::{Experiment, RatedPlayer, experiment::MOST_PLAYERS, summary::by_player, tally::Tally};

const MOST_NAMES: usize = 2;
const RANGE_SYNTAX: &str =
    "write a range as 1..3, 0..1:0.25 or 25..400:x2, and put a value that only looks like one in quotes";

/// The values that `{name}` takes in the players' specs.
///
/// It parses from `NAME=ITEM,ITEM,...`. An item is a value, which may be in quotes, or a range with both its ends:
/// `1..4` or `1-4`, `0..1:0.25` with a step, or `25..400:x2` with a factor.
///
/// ```
/// let sweep: flankbench_arena::Sweep = "playouts=10, 25..200:x2".parse()?;
/// assert_eq!(sweep.values, ["10", "25", "50", "100", "200"]);
/// # Ok::<(), flankbench_arena::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub struct Sweep {
    /// What stands between the braces.
    pub name: String,
    /// The values, in order.
    pub values: Vec<String>,
}

/// A player of a sweep, and how it did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweptPlayer {
    /// Its name.
    pub player: String,
    /// The spec that it was made from.
    pub template: String,
    /// Each name in that spec, with its value.
    pub values: Vec<(String, String)>,
    /// Its rating.
    pub estimate: Estimate,
    /// The mean time of its moves.
    pub seconds_per_move: Option<f64>,
    /// Whether it ranks first among those of its template.
    pub best: bool,
    /// Its rating above that one's.
    pub against_best: Estimate,
    /// Whether the games cannot tell it from that one. The truly best value is among these 19 times in 20.
    pub like_best: bool,
}

impl SweptPlayer {
    /// Why the verdicts on the players of one template are more cautious than their intervals, if they are.
    #[doc(hidden)]
    pub fn allowance(players: &[Self]) -> Option<String> {
        (players.len() > 3).then(|| format!(
            "The verdicts allow for making {} comparisons, so \"worse\" takes a wider gap than the interval shown.",
            players.len() - 1
        ))
    }
}

impl Sweep {
    /// A sweep of these values, each taken as it is.
    pub fn new(name: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { name: name.into(), values: values.into_iter().map(|value| value.to_string()).collect() }
    }

    fn placeholder(&self) -> String {
        format!("{{{}}}", self.name)
    }

    /// What to tell the user if it has nothing to compare.
    pub(crate) fn lone_value(&self) -> Option<String> {
        let Self { name, values } = self;
        let [only] = &values[..] else { return None };
        Some(format!(
            "sweep of `{name}` has only one value, `{}`; give more, as in {name}=1,2,4 or {name}=0..1:0.25",
            excerpt(only)
        ))
    }

    fn fault(&self) -> Option<String> {
        let Self { name, values } = self;
        let twice = || (0..values.len()).find(|&at| values[..at].contains(&values[at]));
        let cause = if !is_name(name) {
            "a name holds only letters, digits, `_`, `-` and `.`".into()
        } else if !(1..=MOST_PLAYERS).contains(&values.len()) {
            format!("it must have 1 to {MOST_PLAYERS} values")
        } else if values.iter().any(|value| !is_plain(value) && value.contains('"') && value.contains('\'')) {
            "a value that needs quotes cannot hold both kinds of them".into()
        } else {
            format!("the value `{}` is given twice", excerpt(&values[twice()?]))
        };
        Some(format!("sweep `{}`: {cause}", excerpt(name)))
    }
}

impl FromStr for Sweep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let fail = |cause: &str| Error::bad_input(format!("sweep `{}`: {cause}", excerpt(text)));
        let (name, mut rest) =
            text.split_once('=').ok_or_else(|| fail("write NAME=VALUES, as in depth=1,2,4 or depth=1..4"))?;
        let mut sweep = Self { name: name.trim().trim_matches(['{', '}']).into(), values: Vec::new() };
        while !rest.trim().is_empty() && sweep.values.len() <= MOST_PLAYERS {
            rest = rest.trim_start();
            if rest.starts_with(['"', '\'']) {
                let (value, after) =
                    rest[1..].split_once(&rest[..1]).ok_or_else(|| fail("a quote is never closed"))?;
                sweep.values.push(value.into());
                rest = after.trim_start().strip_prefix(',').unwrap_or(after);
                continue;
            }
            let (item, after) = rest.split_once(',').unwrap_or((rest, ""));
            match item.trim() {
                "" => return Err(fail("a value is missing; write an empty one as \"\"")),
                item => sweep.values.extend(range(item).map_err(fail)?.unwrap_or_else(|| vec![item.into()])),
            }
            rest = after;
        }
        sweep.fault().map_or(Ok(sweep), |cause| Err(Error::bad_input(cause)))
    }
}

/// The values of an item, if it is a range. They are worked out in decimal, so `0.1..0.3:0.1` ends at 0.3.
fn range(item: &str) -> std::result::Result<Option<Vec<String>>, &'static str> {
    let (ends, step) = item.split_once(':').unwrap_or((item, "1"));
    let whole = || ends.split_once('-').filter(|_| ends.chars().all(|c| c.is_ascii_digit() || c == '-'));
    let no_range = || if resembles_range(item) { Err(RANGE_SYNTAX) } else { Ok(None) };
    let Some((first, last)) = ends.split_once("..").or_else(whole).filter(|_| !ends.contains("...")) else {
        return no_range();
    };
    // Rust writes `1..=4`, and a shell `1..9..2`.
    let (last, step) =
        last.trim_start_matches('=').split_once("..").unwrap_or((last.trim_start_matches('='), step));
    let factor = step.trim().strip_prefix(['x', 'X', '*']);
    let texts = [first, last, factor.unwrap_or(step)].map(str::trim);
    let places = |text: &str| text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let unit = 10_i128.pow(texts.map(places).into_iter().max().unwrap_or(0).min(9) as u32);
    let scaled = |text: &str| {
        let digits: i64 = text.replacen('.', "", 1).parse().ok().filter(|_| places(text) <= 9)?;
        Some(i128::from(digits) * unit / 10_i128.pow(places(text) as u32))
    };
    let [Some(from), Some(to), step] = texts.map(scaled) else { return no_range() };
    let step = step
        .filter(|&step| step != 0)
        .ok_or("the step of a range is a number other than 0, as in 0..1:0.25")?;
    if factor.is_some() && (step <= unit || from <= 0 || from > to) {
        return Err("a range with a factor rises from above 0 by more than 1, as in 25..400:x2");
    }
    let next = |&value: &i128| match factor {
        Some(_) => Some((value.checked_mul(step)? / unit).max(value + 1)),
        None => Some(value + step.abs() * if to < from { -1 } else { 1 }),
    };
    // Checkpoints are often numbered 001, 002 and so on.
    let width = if unit == 1 && texts[0].starts_with('0') { texts[0].len() } else { 0 };
    let text = |value: i128| match unit {
        1 => format!("{value:0width$}"),
        _ => (value as f64 / unit as f64).to_string(),
    };
    let values = std::iter::successors(Some(from), next)
        .take_while(|value| (from.min(to)..=from.max(to)).contains(value));
    Ok(Some(values.take(MOST_PLAYERS + 1).map(text).collect()))
}

/// Whether an item was probably meant as a range, as `1...3`, `1..`, `1:3` and `0.5-2` are.
fn resembles_range(item: &str) -> bool {
    let is_number = |text: &str| text.trim().parse().is_ok_and(f64::is_finite);
    match item.split_once("..") {
        Some((first, last)) => is_number(first) || first.is_empty() && is_number(last),
        None => [':', '-', '…'].into_iter().any(|joint| {
            let parts = item.split(joint);
            // Three numbers with dashes are a date.
            let most = if joint == ':' { 3 } else { 2 };
            (2..=most).contains(&parts.clone().count()) && parts.into_iter().all(is_number)
        }),
    }
}

/// What to tell the user if a player's spec still has a `{NAME}`. A shell's `${NAME}` is none.
pub(crate) fn unfilled(spec: &PlayerSpec) -> Option<String> {
    let values = spec.options().filter(|&(key, _)| key != "name").map(|(_, value)| value);
    let name = values.chain([spec.kind()]).find_map(|text| {
        let opened = text.match_indices('{').filter(|&(at, _)| !text[..at].ends_with('$'));
        opened.filter_map(|(at, _)| Some(text[at + 1..].split_once('}')?.0)).find(|name| is_name(name))
    })?;
    Some(format!("only a sweep fills in {{{name}}}, as with `tournament --sweep {name}=1,2,4`"))
}

/// An error about a player, with that advice if it applies.
pub(crate) fn with_advice(spec: &PlayerSpec, error: impl fmt::Display) -> String {
    unfilled(spec).map_or_else(|| error.to_string(), |advice| format!("{error}; {advice}"))
}

fn is_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c))
}

/// Whether a value reads as itself without quotes.
fn is_plain(value: &str) -> bool {
    let is_item = !value.is_empty() && value.trim() == value && !value.contains(',');
    is_item && !value.starts_with(['"', '\'']) && range(value) == Ok(None)
}

impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let item = |value: &String| {
            let quote = if value.contains('"') { '\'' } else { '"' };
            if is_plain(value) { value.clone() } else { format!("{quote}{value}{quote}") }
        };
        write!(f, "{}={}", self.name, self.values.iter().map(item).collect::<Vec<_>>().join(","))
    }
}

impl TryFrom<String> for Sweep {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Sweep> for String {
    fn from(sweep: Sweep) -> Self {
        sweep.to_string()
    }
}

/// A spec with a value for each of its placeholders.
struct Filled {
    spec: PlayerSpec,
    values: Vec<(String, String)>,
}

/// The players of a template, with the first name's values changing slowest. A spec without placeholders has none.
fn fill(template: &PlayerSpec, sweeps: &[Sweep]) -> Vec<Filled> {
    let mut players = vec![Filled { spec: template.clone(), values: Vec::new() }];
    for sweep in sweeps {
        let placeholder = sweep.placeholder();
        let with_value = |Filled { spec, values }: &Filled, value: &String| {
            let mut spec = spec.filled(&placeholder, value);
            if let Some(name) = template.get("name").filter(|name| !name.contains(&placeholder)) {
                let name = format!("{} {}={value}", spec.get("name").unwrap_or(name), sweep.name);
                spec = spec.with("name", name.trim_end());
            }
            Filled { spec, values: [&values[..], &[(sweep.name.clone(), value.clone())]].concat() }
        };
        if template.filled(&placeholder, "") != *template {
            let all =
                players.iter().flat_map(|player| sweep.values.iter().map(|value| with_value(player, value)));
            players = all.take(MOST_PLAYERS + 1).collect();
        }
    }
    players.retain(|player| !player.values.is_empty());
    players
}

impl Experiment {
    /// Adds sweeps, or their new values to those of the same names.
    pub(crate) fn widen_sweeps(&mut self, more: &[Sweep]) {
        for more in more {
            match self.sweep.iter_mut().find(|sweep| sweep.name == more.name) {
                Some(Sweep { values, .. }) => {
                    let new: Vec<_> =
                        more.values.iter().filter(|value| !values.contains(value)).cloned().collect();
                    values.extend(new);
                }
                None => self.sweep.push(more.clone()),
            }
        }
    }

    /// Moves each spec with placeholders to the templates, and makes sure of a player for each of their values.
    pub(crate) fn fill_in_sweeps(&mut self) -> Result<()> {
        let names = Vec::from_iter(self.sweep.iter().map(|sweep| &sweep.name));
        if names.len() > MOST_NAMES || names.len() == 2 && names[0] == names[1] {
            return Err(self.blame("sweep", "a sweep has one name, or a grid of two different names"));
        } else if let Some(cause) = self.sweep.iter().find_map(Sweep::fault) {
            return Err(self.blame("sweep", cause));
        }
        let mut players = Vec::new();
        for spec in std::mem::take(&mut self.players) {
            let filled = fill(&spec, &self.sweep);
            if filled.is_empty() {
                players.push(spec);
            } else if !self.templates.contains(&spec) {
                players.extend(filled.into_iter().map(|filled| filled.spec));
                self.templates.push(spec);
            }
            if players.len() > MOST_PLAYERS && !self.sweep.is_empty() {
                return Err(self.blame("sweep", format!("the sweep makes more than {MOST_PLAYERS} players")));
            }
        }
        let known: std::collections::HashSet<_> = players.iter().map(PlayerSpec::name).collect();
        let all = self.templates.iter().flat_map(|template| fill(template, &self.sweep));
        players.extend(
            all.map(|filled| filled.spec).filter(|spec| !known.contains(&spec.name())).take(MOST_PLAYERS),
        );
        self.players = players;
        let is_used =
            |sweep: &&Sweep| self.templates.iter().any(|spec| spec.filled(&sweep.placeholder(), "") != *spec);
        match self.sweep.iter().find(|sweep| !is_used(sweep)).map(Sweep::placeholder) {
            Some(unused) => Err(self.blame(
                "sweep",
                format!("no player has {unused} in its spec, as mobility:depth={unused} does"),
            )),
            None => match self.sweep.iter().find_map(Sweep::lone_value) {
                Some(cause) if self.players.len() < 2 => Err(self.blame("sweep", format!("the {cause}"))),
                _ => Ok(()),
            },
        }
    }
}

/// The players of the experiment's sweeps, in the order of their values. `ranked` is best first.
pub(crate) fn results(
    experiment: &Experiment,
    tally: &Tally,
    ranked: &[RatedPlayer],
) -> Result<Vec<SweptPlayer>> {
    let names = experiment.names();
    let mut results = Vec::new();
    for template in &experiment.templates {
        let filled = fill(template, &experiment.sweep);
        let own: Vec<_> = filled.iter().map(|filled| filled.spec.name()).collect();
        let Some(best) = ranked.iter().find(|row| own.contains(&row.player)) else { continue };
        let from_best = tally.ranking(experiment, Some(&best.player))?;
        let from_best = by_player(&from_best, &names);
        let widening = widening_for_rivals(own.len() - 1);
        for (Filled { values, .. }, name) in filled.into_iter().zip(&own) {
            let Some(row) = ranked.iter().find(|row| row.player == *name) else { continue };
            let gap = from_best.iter().find(|gap| gap.player == *name && gap.group == 0);
            let against_best = gap.map(|gap| gap.estimate).unwrap_or_default();
            let highest =
                against_best.elo.zip(against_best.elo_95).map(|(elo, error)| elo + widening * error);
            results.push(SweptPlayer {
                player: name.clone(),
                template: template.to_string(),
                values,
                estimate: row.estimate,
                seconds_per_move: None,
                best: row.player == best.player,
                against_best,
                like_best: highest.or(against_best.upper).is_none_or(|highest| highest >= 0.0),
            });
        }
    }
    Ok(results)
}

/// `value` is a number where that reads back as the same text, and a list of two in a grid.
impl Serialize for SweptPlayer {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Row<'a> {
            value: Value,
            #[serde(flatten)]
            estimate: Estimate,
            player: &'a str,
            template: &'a str,
            values: Map<String, Value>,
            seconds_per_move: Option<f64>,
            best: bool,
            like_best: bool,
            against_best: Estimate,
        }
        let typed = |text: &String| match text.parse::<Number>() {
            Ok(number) if number.to_string() == *text => Value::Number(number),
            _ => Value::String(text.clone()),
        };
        let Self { player, template, estimate, seconds_per_move, best, like_best, against_best, .. } = self;
        let values: Map<_, _> =
            self.values.iter().map(|(name, value)| (name.clone(), typed(value))).collect();
        let value = match &self.values[..] {
            [(_, only)] => typed(only),
            _ => values.values().cloned().collect(),
        };
        let row = Row {
            value,
            estimate: *estimate,
            player,
            template,
            values,
            seconds_per_move: *seconds_per_move,
            best: *best,
            like_best: *like_best,
            against_best: *against_best,
        };
        row.serialize(to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_and_ranges_give_their_values_and_read_back() {
        for (text, values) in [
            ("d=1,2, 4,", "1|2|4"),
            ("d=1..3,8", "1|2|3|8"),
            ("d=2-4", "2|3|4"),
            ("d=3..=1", "3|2|1"),
            ("d=1..6..2", "1|3|5"),
            ("d=0.1..0.3:0.1", "0.1|0.2|0.3"),
            ("d=-1..1:.5", "-1|-0.5|0|0.5|1"),
            ("d=008..010", "008|009|010"),
            ("d=0.25..1:x2", "0.25|0.5|1"),
            (
                "d=../a.bin,'1..3',\"a,b\",'',-2,1e-3,2024-01-05,v1-2",
                "../a.bin|1..3|a,b||-2|1e-3|2024-01-05|v1-2",
            ),
        ] {
            let sweep: Sweep = text.parse().unwrap();
            assert_eq!(sweep.values.join("|"), values);
            assert_eq!(sweep.to_string().parse(), Ok(sweep));
        }
        for text in ["d", "d=", "=1", "d=1,,2", "d=1,1", "d=1..4:0", "d=0..8:x2", "d=1..99999999999", "d='1"]
        {
            assert!(text.parse::<Sweep>().is_err(), "{text}");
        }
    }
}
