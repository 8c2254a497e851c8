//! Runs the commands of docs/tutorial.md, and looks for each line of the output that it shows.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::tree::Tree;

const FAILS: &str = "# exits with 1";

#[test]
fn the_tutorial_works_as_written() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    let tree = Tree::new(&[]);
    let mut folder = tree.path("checkout");
    fs::create_dir(&folder).unwrap();
    assert!(Command::new("cp").arg("-R").arg(checkout.join("example")).arg(&folder).status().unwrap().success());
    let binaries = Path::new(env!("CARGO_BIN_EXE_semipure")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());

    let text = fs::read_to_string(checkout.join("docs/tutorial.md")).unwrap();
    let blocks = text.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
    let steps: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(steps.len() > 10);
    for step in steps {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        if let Some(next) = command.strip_prefix("cd ") {
            folder.push(next);
            continue;
        }
        let output = Command::new("sh").args(["-c", command]).env("PATH", &path).current_dir(&folder).output().unwrap();
        let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert_eq!(output.status.code(), Some(command.ends_with(FAILS).into()), "{command}\n{printed}");
        for piece in shown.lines().flat_map(|line| line.split("...")) {
            assert!(printed.contains(piece.trim()), "{command} does not print `{piece}`:\n{printed}");
        }
    }
}
