//! Real faults on demand, for the tests of isolation. Only debug builds have them.

use std::hint::black_box;
use std::sync::LazyLock;
use std::{env, process, thread};

use semipure_pipeline::Task;

/// Such as `Exploring share abort, Parsing a.ctl hang`.
static FAULTS: LazyLock<String> = LazyLock::new(|| env::var("SEMIPURE_FAULTS").unwrap_or_default());

pub fn strike(task: &Task) {
    let victim = format!("{:?} {} ", task.activity, task.function.as_ref().unwrap_or(&task.file));
    match FAULTS.split(", ").find_map(|fault| fault.strip_prefix(&victim)) {
        Some("panic") => panic!("on demand"),
        Some("abort") => process::abort(),
        Some("overflow") => overflow(),
        Some("hang") => hang(),
        Some("bloat") => {
            let _ballast = black_box(vec![1_u8; 600 << 20]);
            hang();
        }
        _ => {}
    }
}

fn overflow() {
    let frame = black_box([0_u8; 1 << 16]);
    if black_box(true) {
        overflow();
    }
    black_box(&frame);
}

fn hang() {
    loop {
        thread::park();
    }
}
