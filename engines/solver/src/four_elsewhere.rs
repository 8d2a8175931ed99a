//! What stands in for `four.rs` on processors other than x86-64.

/// Proof that the processor has AVX-512, so there is none.
#[derive(Clone, Copy)]
pub(crate) enum Four {}

impl Four {
    pub fn detect() -> Option<Self> {
        None
    }

    pub fn score(self, _mover: u64, _opponent: u64, _empties: u64, _area: i32) -> Option<i32> {
        match self {}
    }
}
