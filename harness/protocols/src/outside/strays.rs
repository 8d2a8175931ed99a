//! Descendants of an engine that have left its process group, as `timeout` and `setsid` make them.
//! Only Linux tells who they are.

/// Dropping it kills the descendants that it has noted.
#[derive(Default)]
pub(super) struct Strays {
    /// Each process with its time of birth, which tells it from a later one of the same number.
    #[cfg(target_os = "linux")]
    noted: Vec<(i32, String)>,
}

#[cfg(not(target_os = "linux"))]
impl Strays {
    pub fn note(&mut self, _engine: u32) {}
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;

    use nix::{
        sys::signal::{Signal, kill},
        unistd::Pid,
    };

    use super::Strays;

    impl Strays {
        /// Notes all who descend from a running engine. Once it has ended, nothing leads to them.
        pub fn note(&mut self, engine: u32) {
            let mut waiting = children(engine as i32);
            while let Some(process) = waiting.pop() {
                self.noted.extend(birth(process).map(|birth| (process, birth)));
                waiting.extend(children(process));
            }
        }
    }

    impl Drop for Strays {
        fn drop(&mut self) {
            for (process, born) in &self.noted {
                if birth(*process).as_ref() == Some(born) {
                    _ = kill(Pid::from_raw(*process), Signal::SIGKILL);
                }
            }
        }
    }

    fn children(process: i32) -> Vec<i32> {
        let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
        let lists: String =
            threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
        lists.split_whitespace().filter_map(|child| child.parse().ok()).collect()
    }

    /// Field 22 of `stat`. The second is the name, in brackets, and may hold anything.
    fn birth(process: i32) -> Option<String> {
        let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
        Some(String::from_utf8_lossy(&stat).rsplit_once(')')?.1.split_whitespace().nth(19)?.into())
    }
}
