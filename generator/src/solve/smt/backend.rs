//! Running Z3, in this process or in a child whose crash or hang costs one query.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

#[cfg(feature = "z3")]
use super::library as z3;
#[cfg(not(feature = "z3"))]
use super::program as z3;
use super::query::{Query, Reply};

/// Z3's own limit counts work, and is what ends a query. This only catches the ones that ignore it.
const PATIENCE: Duration = Duration::from_secs(20);

/// A backend says where Z3's library runs. A build without the `z3` feature runs the `z3` program in either case.
#[derive(Clone, Debug, Default)]
pub enum Backend {
    /// Z3 runs in this process.
    #[default]
    InProcess,
    /// Z3 runs in a child: this program with these arguments, which must call [`serve`].
    Child(PathBuf, Vec<String>),
}

/// Names the Z3 that answers queries, or gives `None` if there is none and the search goes without.
pub fn solver_version() -> Option<&'static str> {
    static VERSION: LazyLock<Option<String>> = LazyLock::new(z3::version);
    VERSION.as_deref()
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
        if time_left.is_zero() || solver_version().is_none() {
            return (Reply::Unknown, 0);
        }
        let patience = time_left.min(PATIENCE);
        // The `z3` program is a child already.
        let (Backend::Child(program, arguments), true) = (self, cfg!(feature = "z3")) else {
            return z3::solve(query, patience);
        };
        WORKER.with_borrow_mut(|worker| {
            if worker.is_none() {
                *worker = Worker::start(Command::new(program).args(arguments)).ok();
            }
            let Some(running) = worker else { return z3::solve(query, patience) };
            running.ask(query, patience).unwrap_or_else(|| {
                tracing::debug!("Z3 crashed or did not answer in time");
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
    #[cfg(feature = "z3")]
    z3::limit_memory(super::query::MAX_MEGABYTES);
    let (sender, queries) = mpsc::channel();
    std::thread::spawn(move || {
        let _ = io::stdin().lines().try_for_each(|line| sender.send(line));
        std::process::exit(0)
    });
    for line in queries {
        let query: Query = serde_json::from_str(&line?)?;
        writeln!(io::stdout(), "{}", serde_json::to_string(&z3::solve(&query, PATIENCE))?)?;
    }
    Ok(())
}
