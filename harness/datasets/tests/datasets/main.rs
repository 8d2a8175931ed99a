//! Data sets through the library. `tests/python` loads them with numpy and pyarrow.

mod playing;
mod sets;
