//! The built-ins that touch the outside world. They have a signature and a family here, and a model written in CTRL.

use super::signature::parse_signature;
use super::{Behaviour, Builtin, Family};

const FAMILIES: [(Family, &str); 5] = [
    (Family::Datapoints, include_str!("environment/datapoints.txt")),
    (Family::Files, include_str!("environment/files.txt")),
    (Family::Ui, include_str!("environment/ui.txt")),
    (Family::Sql, include_str!("environment/sql.txt")),
    (Family::System, include_str!("environment/system.txt")),
];

pub(super) fn rows() -> impl Iterator<Item = Builtin> {
    FAMILIES.into_iter().flat_map(|(family, text)| {
        let signatures = text.lines().filter(|line| !line.starts_with('#'));
        signatures.map(move |signature| parse_signature(signature, Behaviour::Environment(family)))
    })
}

#[cfg(test)]
mod tests {
    use crate::builtins::find;

    fn written(name: &str, arguments: usize) -> Vec<usize> {
        let row = find(name).unwrap();
        (0..arguments).filter(|&position| row.parameter(position).unwrap().by_reference).collect()
    }

    #[test]
    fn rows_say_which_arguments_are_written() {
        assert_eq!(written("dpGet", 6), [1, 3, 5]);
        assert_eq!(written("dpGetAsynch", 5), [2, 4]);
        assert_eq!(written("dpSet", 4), [0; 0]);
        assert_eq!(written("fgets", 3), [0]);
        assert_eq!(written("ChildPanelOnCentralModalReturn", 5), [3, 4]);
    }
}
