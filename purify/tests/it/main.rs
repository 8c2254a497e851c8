//! CTRL in, text out. `UPDATE_EXPECT=1 cargo test -p semipure-purify` writes the expected texts anew.

mod constants;
mod loading;
mod precedence;
mod twins;
mod types;

use semipure_purify::tree::{Expr, Stmt, StmtKind};
use semipure_purify::{ConfigFile, Origin, Project, SourceFile, World};
use semipure_runtime::ModuleId;

const MAIN: &str = "scripts/libs/main.ctl";

/// The text up to the first `//- path` line is that of [`MAIN`]. A path in `library/` is of a configured library.
fn project(fixture: &str, world: World) -> Project {
    let (mut files, mut configs) = (Vec::new(), Vec::new());
    for file in format!("{MAIN}\n{fixture}").split("//- ") {
        let (path, text) = file.split_once('\n').unwrap();
        if path.ends_with("config") {
            configs.push(ConfigFile { origin: Origin::Repository, path: path.to_owned(), text: text.to_owned() });
        } else {
            let origin = if path.starts_with("library/") { Origin::Library(0) } else { Origin::Repository };
            files.push(SourceFile::read(origin, path, text.as_bytes()));
        }
    }
    Project::new(files, &configs, world)
}

fn main_module(project: &Project) -> ModuleId {
    project.modules_of(Origin::Repository, MAIN)[0]
}

/// One line for each expression statement in the last function of [`MAIN`]: its text, and what `describe` says of it.
fn described(project: &Project, describe: impl Fn(&Expr) -> String) -> String {
    let module = project.module(main_module(project));
    assert_eq!(module.script.errors, []);
    let body = project.bind_function(*module.functions_with_body().last().unwrap());
    let Some(Stmt { kind: StmtKind::Block(statements), .. }) = body.statements.last() else { panic!("no block") };
    let mut lines = String::new();
    for statement in statements {
        if let StmtKind::Expr(expr) = &statement.kind {
            lines += &format!("{} {}\n", &module.script.text[statement.span.range()], describe(expr));
        }
    }
    lines
}
