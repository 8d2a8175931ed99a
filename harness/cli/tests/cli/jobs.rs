//! Every kind of long job is killed, resumed on a cluster and extended, and must end as an unbroken one does.

use std::{
    collections::BTreeMap,
    fs,
    ops::ControlFlow,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use flankbench::{Error, Event, Result, Revision, Runner, Workers, board::Simd};
use flankbench_job::{Cluster, Tasks};

use crate::shell::{Shell, wait_until};

struct Kind {
    /// What makes its inputs.
    before: &'static str,
    /// The command, with `{out}` for its folder and `{size}` for the size.
    command: &'static str,
    /// The size at first, and after it has been extended.
    sizes: [u64; 2],
    /// The command that extends it. Its folder is then resumed once more.
    extend: &'static str,
    /// A file that shows, by being longer than so many bytes, that the work is under way.
    under_way: (&'static str, u64),
}

const PAIRS: &str = "resume {out} --pairs {size}";
const GAMES: &str = "resume {out} --games {size}";

macro_rules! kinds {
    ($($name:ident: $kind:expr;)*) => {$(
        #[test]
        fn $name() {
            ends_as_an_unbroken_job(&$kind);
        }
    )*};
}

kinds! {
    a_tournament: Kind {
        before: "",
        command: "tournament greedy mobility mcts:playouts=200 --adjudicate 6 --pairs {size} --out {out}",
        sizes: [20, 27],
        extend: PAIRS,
        under_way: ("games.csv", 200),
    };
    an_adaptive_sweep: Kind {
        before: "",
        command: "tournament greedy mcts:playouts={n} --sweep n=20..180:x3 --adaptive --pairs {size} --out {out}",
        sizes: [13, 19],
        extend: PAIRS,
        under_way: ("games.csv", 200),
    };
    a_tournament_to_an_error: Kind {
        before: "",
        command: "tournament greedy mobility mcts:playouts=100 --error {size} --adaptive --out {out}",
        sizes: [70, 55],
        extend: "resume {out} --error {size}",
        under_way: ("games.csv", 200),
    };
    a_sequential_test: Kind {
        before: "",
        command: "sprt mcts:playouts=101 mcts:playouts=100 --max-pairs {size} --out {out}",
        sizes: [30, 41],
        extend: PAIRS,
        under_way: ("games.csv", 200),
    };
    self_play_with_visits_and_splits: Kind {
        before: "",
        command: "selfplay mcts:playouts=100 --format npy --split 80,10,10 --shard-games 8 --games {size} --out {out}",
        sizes: [60, 85],
        extend: GAMES,
        under_way: ("games/train/00000.npy", 0),
    };
    self_play_with_values_and_adjudication: Kind {
        before: "",
        command: "selfplay stability:depth=3 greedy --random-moves 6 --adjudicate 8 --exact 6 --unique --format parquet \
            --split 70,30 --shard-games 32 --games {size} --out {out}",
        sizes: [300, 420],
        extend: GAMES,
        under_way: ("games/train/00000.npy", 0),
    };
    random_self_play: Kind {
        before: "",
        command: "selfplay random --shard-games 4000 --games {size} --out {out}",
        sizes: [101_000, 130_000],
        extend: GAMES,
        under_way: ("games/train/00000.npy", 0),
    };
    a_data_set_from_files: Kind {
        before: "match random random --pairs 40 --out games",
        command: "dataset games --exact 14 --teacher mobility:depth=3 --shard-games 4 --out {out}",
        sizes: [0, 0],
        extend: "resume {out}",
        under_way: ("games/train/00000.npy", 0),
    };
    a_training: Kind {
        before: "",
        command: "train {out} --games 150 --exact 6 --pairs 10 --generations {size}",
        sizes: [2, 3],
        extend: "resume {out} --generations {size}",
        under_way: ("generation-01.weights", 0),
    };
    a_tuning: Kind {
        before: "",
        command: "tune mcts:playouts=100 --param exploration=1:0:2 --batch 4 --pairs {size} --out {out}",
        sizes: [32, 44],
        extend: PAIRS,
        under_way: ("openings.txt", 0),
    };
    a_placement: Kind {
        before: "",
        command: "ladder mcts:playouts=200 --pairs {size} --out {out}",
        sizes: [25, 38],
        extend: PAIRS,
        under_way: ("games.csv", 200),
    };
    a_baseline: Kind {
        before: "",
        command: "baseline save {out}/saved.json mcts:playouts=200 --opponent greedy --pairs {size} --out {out}",
        sizes: [25, 38],
        extend: PAIRS,
        under_way: ("results.journal", 0),
    };
    an_analysis_of_a_run_that_grows: Kind {
        before: "match random greedy --pairs {size} --out {out}-games",
        command: "analyze {out}-games --empties 14 --out {out}",
        sizes: [40, 55],
        extend: "resume {out}-games --pairs {size}",
        under_way: ("results.journal", 0),
    };
    an_analysis_with_a_judge: Kind {
        before: "match random greedy --pairs {size} --out {out}-games",
        command: "analyze {out}-games --empties 8 --judge mcts:playouts=100 --out {out}",
        sizes: [20, 27],
        extend: "resume {out}-games --pairs {size}",
        under_way: ("results.journal", 0),
    };
    an_analysis_of_a_suite: Kind {
        before: "match random random --adjudicate 13 --pairs 60 --out positions",
        command: "analyze positions --player mcts:playouts=2000 --player greedy --out {out}",
        sizes: [0, 0],
        extend: "resume {out}",
        under_way: ("results.journal", 0),
    };
}

fn ends_as_an_unbroken_job(kind: &Kind) {
    let shell = Shell::new();
    let [small, large] = kind.sizes;
    let line =
        |line: &str, out: &str, size: u64| line.replace("{out}", out).replace("{size}", &size.to_string());
    let succeed = |line: String| {
        let output = shell.run(&line);
        assert!(matches!(output.code, Some(0 | 3)), "{line}: {output:?}");
    };
    for (out, size) in [("job-a", large), ("job-b", small)] {
        if kind.before.contains("{out}") || out == "job-a" && !kind.before.is_empty() {
            succeed(line(kind.before, out, size));
        }
    }
    succeed(line(kind.command, "job-a", large));

    let (file, length) = kind.under_way;
    let mut child = shell.spawn(&(line(kind.command, "job-b", small) + " --threads 1"));
    wait_until(|| shell.path("job-b").join(file).metadata().is_ok_and(|file| file.len() > length));
    child.kill().unwrap();
    child.wait().unwrap();

    let folder = shell.path("job-b");
    let (lost, _) = resume_on_a_cluster(&folder, 1);
    let error = lost.expect_err("the job was killed too late to leave two tasks").to_string();
    assert!(
        error.contains("was lost") && error.contains(&format!("`flankbench resume {}`", folder.display())),
        "{error}"
    );
    let (finished, events) = resume_on_a_cluster(&folder, u64::MAX);
    finished.unwrap();
    assert!(events > 0, "it showed no progress");

    succeed(line(kind.extend, "job-b", large) + " --threads 3");
    succeed("resume job-b".into());
    let [whole, parts] = ["job-a", "job-b"].map(|out| contents(&shell.path(out), out));
    assert_eq!(Vec::from_iter(whole.keys()), Vec::from_iter(parts.keys()));
    for (name, bytes) in whole {
        assert!(parts[&name] == bytes, "{name} differs");
    }
}

/// The samples were made by these commands with a size of 3, and are never made again.
#[test]
fn frozen_folders_are_read_whole_and_extended() {
    let shell = Shell::new();
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/jobs");
    for (name, bytes) in files_in(&frozen) {
        shell.write(&name, bytes);
    }
    // A cluster that plays nothing can finish only what is all there.
    for sample in ["placement-2", "analysis-2"] {
        let manifest = format!("{sample}/manifest.json");
        let here = serde_json::to_string(&shell.path("")).unwrap();
        shell.write(
            &manifest,
            shell.read(&manifest).replace("\"folder\": \"\"", &format!("\"folder\": {here}")),
        );
        resume_on_a_cluster(&shell.path(sample), 0).0.unwrap();
    }

    shell.json("resume placement-2 --pairs 5");
    shell.json("ladder mobility --openings openings.txt --pairs 5 --out placed");
    assert_eq!(shell.read("placement-2/games.csv"), shell.read("placed/games.csv"));

    let journal = shell.read("baseline-games-1/results.journal");
    let extended = shell.json("resume baseline-games-1 --pairs 5");
    let whole = shell.json("baseline save whole.json mobility --opponent greedy --adjudicate 6 --pairs 5");
    assert_eq!(extended["signature"], whole["signature"]);
    assert!(shell.read("baseline-games-1/results.journal").starts_with(&journal));
    assert_eq!(shell.json("baseline check baseline-2.json --ignore-speed")["verdict"], "unchanged");

    let whole = shell.json("analyze placement-2 --empties 6");
    assert_eq!(shell.json("resume analysis-2")["players"], whole["players"]);
}

/// Plays on this machine, but through all that a real cluster carries. It is lost after so many tasks.
struct Loopback {
    tasks_left: AtomicU64,
}

impl Cluster for Loopback {
    fn play(&self, tasks: &Tasks, hear: &mut dyn FnMut(&[u8]) -> Result<ControlFlow<()>>) -> Result<()> {
        let share = flankbench::share(tasks.name, tasks.parcel, &Runner::new(Workers::new(1, Simd::best())))?;
        let length = (tasks.units.end - tasks.units.start).div_ceil(5);
        for first in tasks.units.clone().step_by(length as usize) {
            if self.tasks_left.fetch_sub(1, Ordering::Relaxed) == 0 {
                return Err(Error::failed("the scheduler was lost"));
            }
            if hear(&share(tasks.decision, first..tasks.units.end.min(first + length))?)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// How it ended, and how often it told of its progress.
fn resume_on_a_cluster(folder: &Path, tasks: u64) -> (Result<()>, u64) {
    let events = Arc::new(AtomicU64::new(0));
    let counter = events.clone();
    let mut runner = Runner::default().listening(move |event| {
        counter.fetch_add(matches!(event, Event::Done(_)).into(), Ordering::Relaxed);
    });
    runner.cluster = Some(Arc::new(Loopback { tasks_left: tasks.into() }));
    (flankbench::resume(folder, &Revision::default(), &runner).map(drop), events.load(Ordering::Relaxed))
}

/// Every file in a folder and in the folders within it, by its path from there.
fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut all = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap()) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            all.extend(
                files_in(&entry.path())
                    .into_iter()
                    .map(|(within, bytes)| (format!("{name}/{within}"), bytes)),
            );
        } else {
            all.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    all
}

/// The same, less whatever depends on the clock or on the folder's `name`.
fn contents(folder: &Path, name: &str) -> BTreeMap<String, Vec<u8>> {
    let timeless = |text: String| {
        let lines = text.lines().filter(|line| !line.starts_with("  \"time\":"));
        lines.map(|line| line.replace(name, "{out}") + "\n").collect::<String>().into_bytes()
    };
    let mut all = files_in(folder);
    for (file, bytes) in &mut all {
        let has_times = ["timings.csv", "cost.svg", "sweep-cost.svg", "tested.json"].contains(&file.as_str())
            || file == "report.html" && folder.join("ratings.csv").exists()
            || folder.join("positions.csv").exists() && !file.ends_with(".svg") && file != "analysis.csv"
            || file == "results.journal" && folder.join("saved.json").exists();
        let kept = if has_times { Vec::new() } else { std::mem::take(bytes) };
        *bytes = String::from_utf8(kept).map_or_else(|binary| binary.into_bytes(), timeless);
    }
    all
}
