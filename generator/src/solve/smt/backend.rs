//! Running Z3, in this process or in a child whose crash or hang costs one query.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use z3::ast::{BV, Bool, Int, Real};
use z3::{Config, Params, SatResult, Solver, StatisticsValue};

/// Z3's own limit counts work, and is what ends a query. This only catches the ones that ignore it.
const PATIENCE: Duration = Duration::from_secs(20);

/// A backend says where Z3 runs.
#[derive(Clone, Debug, Default)]
pub enum Backend {
    /// Z3 runs in this process.
    #[default]
    InProcess,
    /// Z3 runs in a child: this program with these arguments, which must call [`serve`].
    Child(PathBuf, Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Query {
    pub(super) logic: Option<String>,
    /// Declarations and assertions in SMT-LIB. The constants are named `a0`, `a1` and so on.
    pub(super) text: String,
    pub(super) sorts: Vec<Sort>,
    pub(super) limit: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Sort {
    Bool,
    Bits(u32),
    Int,
    Real,
    String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Reply {
    /// The value of each constant as text; `None` where any will do.
    Model(Vec<Option<String>>),
    Impossible,
    Unknown,
}

struct Worker {
    child: Child,
    replies: Receiver<String>,
}

thread_local! {
    static WORKER: RefCell<Option<Worker>> = const { RefCell::new(None) };
}

impl Backend {
    /// The reply, and the units of work that it took.
    pub(super) fn solve(&self, query: &Query, deadline: Option<Instant>) -> (Reply, u64) {
        let time_left = deadline.map_or(PATIENCE, |deadline| deadline.saturating_duration_since(Instant::now()));
        if time_left.is_zero() {
            return (Reply::Unknown, 0);
        }
        let Backend::Child(program, arguments) = self else { return solve_here(query) };
        WORKER.with_borrow_mut(|worker| {
            if worker.is_none() {
                *worker = Worker::start(Command::new(program).args(arguments)).ok();
            }
            let Some(running) = worker else { return solve_here(query) };
            running.ask(query, time_left.min(PATIENCE)).unwrap_or_else(|| {
                *worker = None;
                (Reply::Unknown, query.limit.into())
            })
        })
    }
}

impl Worker {
    fn start(command: &mut Command) -> io::Result<Worker> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let output = BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        let (sender, replies) = mpsc::channel();
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Ok(Worker { child, replies })
    }

    fn ask(&mut self, query: &Query, patience: Duration) -> Option<(Reply, u64)> {
        let line = serde_json::to_string(query).ok()? + "\n";
        self.child.stdin.as_mut()?.write_all(line.as_bytes()).ok()?;
        serde_json::from_str(&self.replies.recv_timeout(patience).ok()?).ok()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Answers the queries on standard input. When that closes, the process ends, even in the middle of a query.
pub fn serve() -> io::Result<()> {
    z3::set_global_param("memory_max_size", "1024");
    let (sender, queries) = mpsc::channel();
    std::thread::spawn(move || {
        let _ = io::stdin().lines().try_for_each(|line| sender.send(line));
        std::process::exit(0)
    });
    for line in queries {
        let query: Query = serde_json::from_str(&line?)?;
        writeln!(io::stdout(), "{}", serde_json::to_string(&solve_here(&query))?)?;
    }
    Ok(())
}

/// Each query gets a new context, or its answer would depend on the queries before it.
fn solve_here(query: &Query) -> (Reply, u64) {
    z3::with_z3_config(&Config::new(), || {
        let solver = query.logic.as_deref().and_then(Solver::new_for_logic).unwrap_or_default();
        let mut parameters = Params::new();
        parameters.set_u32("rlimit", query.limit);
        solver.set_params(&parameters);
        solver.from_string(query.text.as_str());
        let reply = match solver.check() {
            SatResult::Unsat => Reply::Impossible,
            SatResult::Unknown => Reply::Unknown,
            SatResult::Sat => solver.get_model().map_or(Reply::Unknown, |model| {
                Reply::Model(
                    query
                        .sorts
                        .iter()
                        .enumerate()
                        .map(|(index, sort)| value(&model, format!("a{index}"), *sort))
                        .collect(),
                )
            }),
        };
        let units = match solver.get_statistics().value("rlimit count") {
            Some(StatisticsValue::UInt(units)) => units.into(),
            _ => 0,
        };
        (reply, units)
    })
}

fn value(model: &z3::Model, name: String, sort: Sort) -> Option<String> {
    Some(match sort {
        Sort::Bool => u8::from(model.get_const_interp(&Bool::new_const(name))?.as_bool()?).to_string(),
        Sort::Bits(width) => model.get_const_interp(&BV::new_const(name, width))?.as_u64()?.to_string(),
        Sort::Int => model.get_const_interp(&Int::new_const(name))?.as_i64()?.to_string(),
        Sort::Real => model.get_const_interp(&Real::new_const(name))?.approx(12).trim_end_matches('?').to_owned(),
        Sort::String => model.get_const_interp(&z3::ast::String::new_const(name))?.as_string()?,
    })
}
