//! Tests of the public interface.

mod any_data;
mod boards;
mod browser;
mod gallery;
mod layout;
mod pages;
mod svg;

/// Text that breaks out of any context in which it is not escaped.
const HOSTILE: &str =
    "</script></title><script>window.ran=1</script><img src=x onerror=\"window.ran=1\"><!-- a&b ']]>";
