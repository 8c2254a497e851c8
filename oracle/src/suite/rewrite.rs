//! Changing a suite's file without losing the comments and the layout that people gave it.

use similar::{ChangeTag, TextDiff};

use super::Suite;

impl Suite {
    /// Its text as an edit of `earlier`, which is the file that `old` was read from.
    /// `None` if that file is laid out so differently that the edit does not fit.
    pub fn text_after(&self, old: &Suite, earlier: &str) -> Option<String> {
        let (base, ours) = (old.text(), self.text());
        if base == earlier {
            return Some(ours);
        }
        let (by_user, by_us) = (edits(&base, earlier), edits(&base, &ours));
        let lines = base.split_inclusive('\n').chain([""]).zip(by_user.into_iter().zip(by_us));
        let merged = |(line, (user, us)): (&str, (Edit, Edit))| {
            let kept = if user.removes || us.removes { "" } else { line };
            // A comment belongs to the line after it, and a replacement to the line before it.
            if user.replaces { user.inserts + &us.inserts + kept } else { us.inserts + &user.inserts + kept }
        };
        let text: String = lines.map(merged).collect();
        Suite::parse(&text).is_ok_and(|read| read == *self).then_some(text)
    }
}

/// What happens at one line of the base.
#[derive(Default)]
struct Edit {
    inserts: String,
    /// Whether what it inserts stands for the line before.
    replaces: bool,
    removes: bool,
}

/// One for each line of `base`, and one for its end.
fn edits(base: &str, changed: &str) -> Vec<Edit> {
    let (mut all, mut next) = (Vec::<Edit>::new(), Edit::default());
    for change in TextDiff::from_lines(base, changed).iter_all_changes() {
        if change.tag() == ChangeTag::Insert {
            next.inserts += change.value();
            next.replaces = all.last().is_some_and(|last| last.removes);
        } else {
            all.push(Edit { removes: change.tag() == ChangeTag::Delete, ..std::mem::take(&mut next) });
        }
    }
    all.push(next);
    all
}
