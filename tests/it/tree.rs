//! A source tree in a temporary folder, with its output beside it.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;
use walkdir::WalkDir;

pub struct Tree(TempDir);

pub struct Ending {
    pub stdout: String,
    pub stderr: String,
}

impl Ending {
    /// Runs the command, which must end with `status`.
    #[track_caller]
    pub fn of(command: &mut Command, status: i32) -> Ending {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{command:?}\n{stdout}{stderr}");
        Ending { stdout, stderr }
    }
}

impl Tree {
    /// The paths are below the source folder, `plant`.
    pub fn new(files: &[(&str, &str)]) -> Tree {
        let tree = Tree(TempDir::new().unwrap());
        files.iter().for_each(|(path, text)| tree.write(&format!("plant/{path}"), text));
        tree
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).expect(path)
    }

    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "no {old} in {text}");
        self.write(path, &text.replacen(old, new, 1));
    }

    /// Each file below `folder`, by its relative path.
    pub fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let root = self.path(folder);
        let files = WalkDir::new(&root).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        let name = |path: &std::path::Path| path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        files.map(|entry| (name(entry.path()), fs::read_to_string(entry.path()).unwrap())).collect()
    }

    pub fn report(&self) -> serde_json::Value {
        serde_json::from_str(&self.read("semipure-out/report.json")).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_semipure"));
        command.args(arguments).current_dir(self.0.path());
        command
    }

    /// Runs semipure, which must end with `status`.
    #[track_caller]
    pub fn semipure(&self, status: i32, arguments: &[&str]) -> Ending {
        Ending::of(&mut self.command(arguments), status)
    }

    /// Runs git above the source, and gives whether it succeeded and what it printed.
    pub fn try_git(&self, arguments: &[&str]) -> (bool, String) {
        let mut command = Command::new("git");
        command.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]).args(arguments);
        let output = command.current_dir(self.path("")).env("GIT_CONFIG_GLOBAL", self.path("none")).output().unwrap();
        (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
    }

    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> String {
        let (has_succeeded, printed) = self.try_git(arguments);
        assert!(has_succeeded, "git {arguments:?}\n{printed}");
        printed
    }

    pub fn commit(&self) {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--message", "work"]);
    }

    /// Runs each rendered file below `scripts/<folder>`, and gives the totals of passed and failed tests.
    #[track_caller]
    pub fn exec_all(&self, folder: &str) -> (u64, u64) {
        let folder = format!("semipure-out/scripts/{folder}");
        let mut totals = (0, 0);
        for file in self.files(&folder).keys() {
            let arguments = ["exec", &format!("{folder}/{file}"), "--lib", "semipure-out", "--lib", "plant"];
            let output = self.command(&arguments).output().unwrap();
            let text = String::from_utf8(output.stdout).unwrap();
            let numbers: Vec<u64> = text.lines().last().unwrap_or_default().split(' ').flat_map(str::parse).collect();
            let [passed, failed] = numbers[..] else {
                panic!("{file}: {text}{}", String::from_utf8_lossy(&output.stderr))
            };
            assert_eq!(output.status.code(), Some(i32::from(failed > 0)));
            totals = (totals.0 + passed, totals.1 + failed);
        }
        totals
    }
}

#[track_caller]
pub fn assert_has(text: &str, pieces: &[&str]) {
    pieces.iter().for_each(|piece| assert!(text.contains(piece), "no `{piece}` in:\n{text}"));
}

pub const TANK_PATH: &str = "scripts/libs/tank.ctl";

pub const TANK: &str = r#"const int LIMIT = 90;
int alarms;

bool isLow(int level)
{
  if (level < LIMIT)
    return true;
  return false;
}

int watch(string tank, dyn_string &log)
{
  int level;
  dpGet(tank + ".level", level);
  if (isLow(level))
    return 0;
  alarms++;
  dpSet(tank + ".valve", false);
  dynAppend(log, tank);
  return -1;
}

int share(int total, int parts)
{
  return total / parts;
}
"#;
