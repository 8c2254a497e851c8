//! Whether an output folder belongs to the source that a command was given.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};

use super::{Output, manifest};
use crate::workspace::{OUTPUT_MARKER, Repository};

/// Refuses a source with which the suite would be deleted or moved by mistake.
///
/// The same project may be anywhere, and its files may have moved, so it goes by how many of the `stored` functions were
/// `found` in it. `sources` are the files that the suite names.
pub fn ensure_same_source(repository: &Repository, sources: &[String], stored: usize, found: usize) -> Result<()> {
    let (root, out) = (&repository.root, &repository.out);
    let is_in = |folder: &Path| sources.iter().filter(|source| folder.join(source).is_file()).count();
    if repository.options.force || stored == 0 {
        return Ok(());
    }
    let manifest = fs::read_to_string(out.join(OUTPUT_MARKER)).unwrap_or_default();
    let other_name = manifest::source_in(&manifest).filter(|name| *name != repository.name());
    let here = is_in(root);
    let way_out = "give that as PATH, or another --out. If this source is meant, add --force";
    if here == 0 {
        let mut nearby: Vec<_> = root.ancestors().skip(1).map(Path::to_owned).collect();
        if let Some(name) = &other_name {
            let folders = walkdir::WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().flatten();
            nearby.extend(folders.filter(|entry| entry.file_name() == name.as_str()).map(|entry| entry.into_path()));
        }
        if let Some(folder) = nearby.iter().find(|folder| is_in(folder) * 2 > sources.len()) {
            bail!("{} holds the suite of {}; {way_out}", out.display(), folder.display());
        }
    }
    let is_inside = out.canonicalize().is_ok_and(|out| out.starts_with(root));
    let is_foreign = if other_name.is_some() { found * 2 < stored } else { found == 0 && here == 0 && !is_inside };
    if is_foreign {
        bail!(
            "{} holds the suite of another source{}, as {} has only {found} of its {stored} functions; {way_out}",
            out.display(),
            other_name.map(|name| format!(" ({name})")).unwrap_or_default(),
            root.display()
        );
    }
    Ok(())
}

impl Output {
    /// Notes that the suite is now that of this source.
    pub fn claim(&mut self, repository: &Repository) {
        self.manifest.source = Some(repository.name());
    }
}
