use std::{
    fs,
    ops::ControlFlow,
    path::Path,
    sync::{Arc, Mutex, atomic::Ordering},
};

use flankbench_board::Simd;
use flankbench_job::{
    Cluster, Error, ErrorKind, Event, Executor, Folder, Journaled, Result, Resumable, Tasks, Workers, share,
};
use flankbench_players::Registry;

use crate::squares::{Settings, Squares, Sum};

const MODULUS: u64 = 1009;

fn threads(count: usize) -> Executor {
    Executor::new(&Registry::built_in(), &Workers::new(count, Simd::SCALAR))
}

fn start(count: u64, out: &Path, executor: &Executor) -> Journaled<Sum> {
    Journaled::start(Settings { modulus: MODULUS, count }, Some(out), executor).unwrap()
}

fn resume(out: &Path, count: u64, executor: &Executor) -> Result<Journaled<Sum>> {
    Journaled::<Sum>::resume(out, |settings| settings.count = count, executor)
}

fn finish(mut sum: Journaled<Sum>, executor: &Executor) -> Vec<u64> {
    executor.run(&mut sum, &mut |_| {}).unwrap();
    sum.job.squares
}

fn by_plain_loop(count: usize) -> Vec<u64> {
    let mut squares: Vec<u64> = Vec::new();
    for unit in 0..count {
        let offset: u64 = squares[..unit / 10 * 10].iter().sum();
        squares.push((unit as u64 + offset).pow(2) % MODULUS);
    }
    squares
}

/// Plays tasks of three units here, through the bytes that a real cluster carries, and is lost at a unit.
struct Loopback {
    lost_at: u64,
    played: Mutex<Vec<u64>>,
}

impl Cluster for Loopback {
    fn play(&self, tasks: &Tasks, hear: &mut dyn FnMut(&[u8]) -> Result<ControlFlow<()>>) -> Result<()> {
        let share = share::<Squares>(tasks.parcel, &threads(1))?;
        for first in tasks.units.clone().step_by(3) {
            if first >= self.lost_at {
                return Err(Error::failed("the scheduler was lost"));
            }
            let units = first..tasks.units.end.min(first + 3);
            self.played.lock().unwrap().extend(units.clone());
            _ = hear(&share(tasks.decision, units)?)?;
        }
        Ok(())
    }
}

fn cluster(lost_at: u64) -> (Executor, Arc<Loopback>) {
    let cluster = Arc::new(Loopback { lost_at, played: Mutex::default() });
    (Executor { cluster: Some(cluster.clone()), ..threads(1) }, cluster)
}

#[test]
fn a_job_gives_the_same_on_any_threads_and_on_a_cluster() {
    for executor in [threads(1), threads(5), cluster(u64::MAX).0] {
        let out = tempfile::tempdir().unwrap();
        assert_eq!(finish(start(95, out.path(), &executor), &executor), by_plain_loop(95));
    }
}

#[test]
fn progress_begins_with_the_stage_and_rises_to_its_total() {
    let out = tempfile::tempdir().unwrap();
    let mut heard = Vec::new();
    let mut listen = |event: Event| match event {
        Event::Began(stage) => heard.push(stage.done),
        Event::Done(done) => heard.push(done),
        _ => {}
    };
    threads(3).run(&mut start(95, out.path(), &threads(3)), &mut listen).unwrap();
    assert!(heard.is_sorted() && heard.len() > 10);
    assert_eq!([heard[0], heard[heard.len() - 1]], [0, 95]);
}

#[test]
fn a_lost_cluster_leaves_a_folder_that_resumes_without_playing_anything_twice() {
    let out = tempfile::tempdir().unwrap();
    let (lossy, _) = cluster(43);
    let error = lossy.run(&mut start(95, out.path(), &lossy), &mut |_| {}).unwrap_err();
    assert!(error.kind() == ErrorKind::Failed && error.to_string().contains("flankbench resume"), "{error}");

    let (sound, log) = cluster(u64::MAX);
    assert_eq!(finish(resume(out.path(), 95, &sound).unwrap(), &sound), by_plain_loop(95));
    assert_eq!(*log.played.lock().unwrap(), Vec::from_iter(43..95));
}

#[test]
fn an_interrupted_torn_and_extended_job_writes_the_bytes_of_an_unbroken_one() {
    let [broken, whole] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    finish(start(120, whole.path(), &threads(1)), &threads(1));

    let executor = threads(2);
    let mut interrupt = |event: Event| {
        executor.workers.stop.fetch_or(matches!(event, Event::Done(25..)), Ordering::Relaxed);
    };
    let ended = executor.run(&mut start(95, broken.path(), &executor), &mut interrupt);
    assert!(ended.unwrap_err().is_interruption());
    let journal = broken.path().join("results.journal");
    let text = fs::read(&journal).unwrap();
    fs::write(&journal, &text[..text.len() - 2]).unwrap();
    fs::write(broken.path().join(".flankbench-left.tmp"), "").unwrap();

    finish(resume(broken.path(), 120, &threads(3)).unwrap(), &threads(3));
    for name in ["manifest.json", "results.journal"] {
        assert_eq!(fs::read(broken.path().join(name)).unwrap(), fs::read(whole.path().join(name)).unwrap());
    }
    assert!(!broken.path().join(".flankbench-left.tmp").exists());
}

#[test]
fn other_settings_and_a_smaller_size_are_refused() {
    let out = tempfile::tempdir().unwrap();
    finish(start(30, out.path(), &threads(1)), &threads(1));
    let other = Journaled::<Sum>::resume(out.path(), |settings| settings.modulus = 7, &threads(1));
    assert!(other.err().unwrap().to_string().contains("modulus was 1009 and is now 7"));
    assert!(resume(out.path(), 20, &threads(1)).err().unwrap().to_string().contains("count was 30"));
}

#[test]
fn a_folder_has_one_writer_at_a_time() {
    let out = tempfile::tempdir().unwrap();
    let first = Folder::create(out.path()).unwrap();
    assert!(Folder::open(out.path()).unwrap_err().to_string().contains("another flankbench"));
    drop(first);
    Folder::open(out.path()).unwrap();
}
