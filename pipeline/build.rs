//! Hashes semipure's own source, so that what another build explored or verified is not taken on trust.

use std::path::Path;
use std::{fs, io};

const FOLDERS: [&str; 8] = [
    "src",
    "../grammar/src",
    "../runtime/src",
    "../purify/src",
    "../purify/models",
    "../translator/src",
    "../generator/src",
    "../oracle/src",
];

fn main() -> io::Result<()> {
    let mut hash = 0xcbf2_9ce4_8422_2325;
    // A packaged crate has no siblings, and there the version tells the builds apart.
    for folder in FOLDERS.iter().map(Path::new).filter(|folder| folder.exists()) {
        println!("cargo::rerun-if-changed={}", folder.display());
        absorb(folder, &mut hash)?;
    }
    println!("cargo::rustc-env=SEMIPURE_SOURCE={hash:016x}");
    Ok(())
}

/// FNV-1a, without the carriage returns that a checkout may add.
fn absorb(path: &Path, hash: &mut u64) -> io::Result<()> {
    if path.is_dir() {
        let mut entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        entries.sort();
        return entries.iter().try_for_each(|entry| absorb(entry, hash));
    }
    for byte in fs::read(path)?.into_iter().filter(|byte| *byte != b'\r') {
        *hash = (*hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
    Ok(())
}
