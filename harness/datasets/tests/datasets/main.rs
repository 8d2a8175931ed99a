//! Data sets through the library. `tests/python` loads them with numpy and pyarrow.

mod frozen;
mod importing;
mod playing;
mod resuming;
mod sets;
mod verifying;
