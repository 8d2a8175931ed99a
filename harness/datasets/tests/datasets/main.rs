//! Data sets through the library. `tests/python` loads them with numpy and pyarrow.

// These go through the released entry points, which must keep working.
#![allow(deprecated)]

mod frozen;
mod importing;
mod playing;
mod resuming;
mod sets;
mod verifying;
