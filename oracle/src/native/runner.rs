//! Starting the user's command on one script.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::CommandWrap;

use super::{Log, NativeError};

/// How often to look whether the process has ended, as its own children may keep the pipes open.
const POLL: Duration = Duration::from_millis(200);
const LONGEST_LINE: u64 = 1 << 20;

#[derive(Clone, Debug)]
pub struct Runner {
    pub program: PathBuf,
    /// `{script}` stands for the script's path and `{project}` for the output folder.
    pub arguments: Vec<String>,
    /// How long it may go without reporting anything new.
    pub time_limit: Duration,
}

pub(super) struct Run {
    pub log: Log,
    pub timed_out: bool,
    /// Such as `exit status: 1`.
    pub status: String,
}

impl Runner {
    pub(super) fn run(&self, project: &Path, script: &Path) -> Result<Run, NativeError> {
        let failed = |cause| NativeError::Start { program: self.program.clone(), cause };
        let absolute = |path| std::path::absolute(path).map(|path| path.display().to_string()).map_err(failed);
        let (project, script) = (absolute(project)?, absolute(script)?);
        let fill = |argument: &String| {
            argument.split("{script}").map(|part| part.replace("{project}", &project)).collect::<Vec<_>>().join(&script)
        };
        let mut command = Command::new(&self.program);
        command
            .args(self.arguments.iter().map(fill))
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // The command may be a wrapper, whose manager must not outlive it.
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut child = command.spawn().map_err(failed)?;
        let (sender, lines) = mpsc::sync_channel(1024);
        forward(child.stdout().take(), sender.clone());
        forward(child.stderr().take(), sender);

        let mut log = Log::default();
        let (mut progress, mut deadline) = (0, Instant::now() + self.time_limit);
        while Instant::now() < deadline {
            match lines.recv_timeout(POLL) {
                Ok(line) => log.read_line(&line),
                Err(_) if child.try_wait().map_err(failed)?.is_some() => break,
                Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL / 40),
                Err(RecvTimeoutError::Timeout) => {}
            }
            // A manager need not exit when its script has.
            if log.done {
                deadline = deadline.min(Instant::now() + POLL * 10);
            } else if log.progress() > progress {
                (progress, deadline) = (log.progress(), Instant::now() + self.time_limit);
            }
        }
        let is_alive = child.try_wait().map_err(failed)?.is_none();
        // This fails only where nothing of the group is left.
        let _ = child.start_kill();
        let status = child.wait().map_err(failed)?.to_string();
        Ok(Run { timed_out: is_alive && !log.done, log, status })
    }
}

/// Sends each line until the stream or the receiver ends.
fn forward(stream: Option<impl Read + Send + 'static>, lines: SyncSender<Vec<u8>>) {
    let Some(mut stream) = stream.map(BufReader::new) else { return };
    thread::spawn(move || -> io::Result<()> {
        loop {
            let mut line = Vec::new();
            if stream.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0 || lines.send(line).is_err() {
                return Ok(());
            }
        }
    });
}
