//! Names the build by a hash of its sources, so that a cluster can tell builds apart while the same
//! sources, compiled on any machine, still work together.

use std::{
    fs, io,
    num::Wrapping,
    path::{Path, PathBuf},
};

fn main() -> io::Result<()> {
    // `cargo package` gives the crate a lock file of its own, which has the checksums of the others.
    let sources = if Path::new("Cargo.toml.orig").exists() {
        ["src", "flankbench/_worker.py", "Cargo.lock"].map(PathBuf::from).to_vec()
    } else {
        sources_in_workspace()?
    };
    sources.iter().for_each(|path| println!("cargo::rerun-if-changed={}", path.display()));
    let hash = sources.iter().map(|path| hash(path)).sum::<io::Result<Wrapping<u64>>>()?;
    println!("cargo::rustc-env=FLANKBENCH_SOURCES={hash:016x}");
    Ok(())
}

fn sources_in_workspace() -> io::Result<Vec<PathBuf>> {
    let root = Path::new("../..");
    let mut sources = ["data/openings", "data/weights", "harness/python/flankbench/_worker.py", "Cargo.lock"]
        .map(|path| root.join(path))
        .to_vec();
    for group in ["engines", "harness"] {
        for package in fs::read_dir(root.join(group))? {
            sources.push(package?.path().join("src"));
        }
    }
    sources.retain(|path| path.exists());
    Ok(sources)
}

/// FNV-1a of each file, added up so that their order does not matter. Nor do line endings.
fn hash(path: &Path) -> io::Result<Wrapping<u64>> {
    if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
        return Ok(Default::default());
    }
    if path.is_dir() {
        return fs::read_dir(path)?.map(|entry| hash(&entry?.path())).sum();
    }
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let bytes = fs::read(path)?.into_iter().filter(|&byte| byte != b'\r');
    Ok(Wrapping(bytes.fold(0xcbf2_9ce4_8422_2325, mix)))
}
