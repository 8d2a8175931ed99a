//! Marks the tests that need something from outside the project, so that none passes by doing nothing.
//!
//! An environment variable names each such thing, and `./test` sets those that it can find. Rust's test
//! harness cannot skip a test once it has begun, so the choice is made when the test is compiled.

use std::env;

use proc_macro::TokenStream;

/// When this variable is set, as it is in CI, only what is [`Need::optional`] may be missing.
const NO_SKIPS: &str = "FLANKBENCH_NO_SKIPS";

struct Need {
    variable: &'static str,
    what: &'static str,
    /// CI cannot install it, so its tests are skipped there too.
    optional: bool,
}

const NEEDS: &[Need] = &[
    Need { variable: "FLANKBENCH_CHROMIUM", what: "Chromium or Chrome", optional: false },
    Need { variable: "FLANKBENCH_CORPUS", what: "a folder of published games and problems", optional: false },
    Need { variable: "FLANKBENCH_EDAX", what: "Edax, beside its data folder", optional: true },
    Need { variable: "FLANKBENCH_NTEST", what: "NTest, beside its parameters.txt", optional: true },
    Need { variable: "FLANKBENCH_PYTHON", what: "Python 3", optional: false },
    Need { variable: "FLANKBENCH_RHINO", what: "GRhino's gtp-rhino", optional: false },
];

/// Ignores a test, and says why, unless the variable is set. It goes above `#[test]`, once for each need.
///
/// ```text
/// #[flankbench_needs::needs(FLANKBENCH_RHINO)]
/// #[test]
/// fn rhino_is_there() {
///     assert!(std::fs::exists(std::env::var("FLANKBENCH_RHINO").unwrap()).unwrap());
/// }
/// ```
#[proc_macro_attribute]
pub fn needs(variable: TokenStream, test: TokenStream) -> TokenStream {
    let variable = variable.to_string();
    let is_set = |name: &str| env::var_os(name).is_some_and(|value| !value.is_empty());
    let prefix = match skip_reason(&variable, is_set) {
        Ok(None) => String::new(),
        // The test may be ignored for a second reason as well.
        Ok(Some(reason)) => format!("#[allow(unused_attributes)] #[ignore = {reason:?}]"),
        Err(message) => format!("compile_error!({message:?});"),
    };
    // Cargo compiles a crate again when a variable that it reads with `option_env!` changes.
    let watch =
        format!("const _: [Option<&str>; 2] = [option_env!({variable:?}), option_env!({NO_SKIPS:?})];");
    let mut tokens: TokenStream = (watch + &prefix).parse().expect("the text is Rust");
    tokens.extend(test);
    tokens
}

/// Why a test that needs `variable` is skipped, if it is. It is an error if it can neither run nor be skipped.
fn skip_reason(variable: &str, is_set: impl Fn(&str) -> bool) -> Result<Option<String>, String> {
    let Some(need) = NEEDS.iter().find(|need| need.variable == variable) else {
        return Err(format!("`{variable}` is not listed in flankbench-needs"));
    };
    let reason = format!("needs {}: set {variable} to its path", need.what);
    if is_set(variable) {
        Ok(None)
    } else if is_set(NO_SKIPS) && !need.optional {
        Err(format!("{NO_SKIPS} is set, and this test {reason}"))
    } else {
        Ok(Some(reason))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_runs_or_is_skipped_with_a_reason_or_fails_the_build() {
        let with = |set: &[&str]| skip_reason("FLANKBENCH_RHINO", |name| set.contains(&name));
        assert_eq!(with(&["FLANKBENCH_RHINO", NO_SKIPS]), Ok(None));
        assert!(with(&[]).unwrap().unwrap().contains("set FLANKBENCH_RHINO"));
        assert!(with(&[NO_SKIPS]).is_err());
        assert!(skip_reason("FLANKBENCH_RIHNO", |_| true).is_err());
    }
}
