//! Suggestions for mistyped names.

/// The known name nearest to `typed`, if one is near enough to be what was meant.
///
/// ```
/// use flankbench_text::did_you_mean;
///
/// assert_eq!(did_you_mean("Mobilty", ["greedy", "mobility"]), Some("mobility"));
/// assert_eq!(did_you_mean("edax", ["greedy", "mobility"]), None);
/// ```
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    let allowed = (length / 3).clamp(1, 8);
    (known.into_iter())
        .filter(|name| name.chars().count().abs_diff(length) <= allowed)
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= allowed && distance < length)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}
