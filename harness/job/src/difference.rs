use serde::Serialize;
use serde_json::Value;

/// The first way in which two sets of settings differ, as `seed was 1 and is now 2`.
///
/// ```
/// use serde_json::json;
///
/// let change = flankbench_job::difference(&json!({ "pairs": 10 }), &json!({ "pairs": 20 }));
/// assert_eq!(change.unwrap(), "pairs was 10 and is now 20");
/// ```
pub fn difference<T: Serialize>(old: &T, new: &T) -> Option<String> {
    let value = |settings| serde_json::to_value(settings).unwrap_or_default();
    first_difference("", &value(old), &value(new))
}

fn first_difference(path: &str, old: &Value, new: &Value) -> Option<String> {
    match (old, new) {
        _ if old == new => None,
        (Value::Object(old_fields), Value::Object(new_fields)) => {
            old_fields.keys().chain(new_fields.keys()).find_map(|key| {
                let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
                first_difference(&path, &old[key], &new[key])
            })
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).find_map(|at| first_difference(&format!("{path}[{at}]"), &old[at], &new[at]))
        }
        _ => {
            let shown =
                |value: &Value| if value.is_null() { "the default".into() } else { value.to_string() };
            Some(format!("{path} was {} and is now {}", shown(old), shown(new)))
        }
    }
}
