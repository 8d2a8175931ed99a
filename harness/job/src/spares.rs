//! Things that are costly to make, kept between uses.

use std::{
    fmt,
    ops::{Deref, DerefMut},
    sync::{Mutex, PoisonError},
};

/// The things that nobody is using.
pub struct Spares<T>(Mutex<Vec<T>>);

/// One thing, which goes back among the spares when this is dropped.
pub struct Loan<'a, T> {
    thing: Option<T>,
    spares: &'a Spares<T>,
}

impl<T> Spares<T> {
    /// A spare that `fits`, if there is one.
    pub fn take(&self, fits: impl FnMut(&T) -> bool) -> Option<Loan<'_, T>> {
        let mut spares = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let at = spares.iter().position(fits)?;
        Some(self.adopt(spares.swap_remove(at)))
    }

    /// Lends a new thing.
    pub fn adopt(&self, thing: T) -> Loan<'_, T> {
        Loan { thing: Some(thing), spares: self }
    }
}

impl<T> Default for Spares<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> fmt::Debug for Spares<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("Spares")
    }
}

impl<T> Deref for Loan<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.thing.as_ref().expect("it is there until the loan ends")
    }
}

impl<T> DerefMut for Loan<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.thing.as_mut().expect("it is there until the loan ends")
    }
}

impl<T> Drop for Loan<'_, T> {
    fn drop(&mut self) {
        self.spares.0.lock().unwrap_or_else(PoisonError::into_inner).extend(self.thing.take());
    }
}
