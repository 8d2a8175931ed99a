use std::{fs, path::Path, sync::atomic::Ordering};

use flankbench_job::{ErrorKind, Result};
use flankbench_regression::{Tuned, Tuner, Tuning};

use crate::{frozen, registry, spec, threads};

/// A player whose every random move costs it.
fn noisy(pairs: u64) -> Tuning {
    let mut tuning = Tuning::new(spec("positional"), ["temperature=3:0:4".parse().unwrap()]);
    tuning.pairs = pairs;
    tuning
}

fn tune(tuning: Tuning, count: usize, out: &Path) -> Tuned {
    Tuner::start(tuning, &registry(), &threads(count), Some(out))
        .unwrap()
        .play(&registry(), &threads(count), |_, _| {})
        .unwrap()
}

fn resume(folder: &Path, pairs: u64) -> Result<Tuned> {
    Tuner::resume(folder, |tuning| tuning.pairs = pairs, &registry(), &threads(2))?.play(
        &registry(),
        &threads(2),
        |_, _| {},
    )
}

fn steps(folder: &Path) -> String {
    fs::read_to_string(folder.join("steps.csv")).unwrap()
}

#[test]
fn an_interrupted_and_extended_tuning_goes_as_a_long_one_on_other_threads() {
    let [whole, parts] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let tuned = tune(noisy(1200), 1, whole.path());
    assert!(tuned.parameters[0].value < 1.5, "{tuned:?}");

    let workers = threads(3);
    let mut tuner = Tuner::start(noisy(100), &registry(), &workers, Some(parts.path())).unwrap();
    let played =
        tuner.play(&registry(), &workers, |pairs, _| workers.stop.store(pairs >= 40, Ordering::Relaxed));
    assert_eq!((played.unwrap_err().kind(), tuner.pairs()), (ErrorKind::Interrupted, 40));
    assert!(resume(parts.path(), 100).unwrap_err().to_string().contains("another flankbench"));
    drop(tuner);
    assert_eq!(resume(parts.path(), 100).unwrap().pairs, 104);
    fs::write(
        parts.path().join("steps.csv"),
        steps(parts.path()).replace(',', ";").replace('.', ",").replace('\n', "\r\n"),
    )
    .unwrap();
    assert_eq!(resume(parts.path(), 1200).unwrap().player, tuned.player);
    assert_eq!(steps(parts.path()), steps(whole.path()));
}

#[test]
fn a_changed_tuning_is_refused_with_the_difference() {
    let folder = tempfile::tempdir().unwrap();
    tune(noisy(24), 2, folder.path());
    assert!(resume(folder.path(), 8).unwrap_err().to_string().contains("pairs was 24 and is now 8"));
    for (file, old, new, cause) in [
        ("manifest.json", "0.05", "0.5", "the settings changed"),
        ("openings.txt", "\n", "\nf5\n", "the openings changed"),
        ("steps.csv", "\n16,", "\n24,", "line 3: this step is out of place"),
    ] {
        let (path, text) = (folder.path().join(file), fs::read_to_string(folder.path().join(file)).unwrap());
        fs::write(&path, text.replacen(old, new, 1)).unwrap();
        let error = resume(folder.path(), 24).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        fs::write(&path, text).unwrap();
    }
}

#[test]
fn the_frozen_sample_goes_on_with_the_values_that_it_had() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["manifest.json", "openings.txt", "steps.csv"] {
        fs::copy(frozen("tuning-1").join(name), folder.path().join(name)).unwrap();
    }
    assert_eq!(resume(folder.path(), 48).unwrap().pairs, 48);
    assert!(steps(folder.path()).starts_with(&steps(&frozen("tuning-1")).replace('\r', "")));
}
