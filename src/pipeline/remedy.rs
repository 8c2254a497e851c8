//! What the user can do about each kind of blocker.

pub fn of(kind: &str, name: &str) -> String {
    match kind {
        "external-call" => {
            format!(
                "Write mock_{name} in a file listed under `guidance`, or add the project that defines it to `libraries`."
            )
        }
        "object" => format!("Write a function that makes a {name}, in a file listed under `guidance`."),
        "loop-bound" => "Raise `effort`, or move what follows the loop into a function of its own.".to_owned(),
        "solver-limit" => "Raise `effort`, or add a test with a suitable input to the suite.".to_owned(),
        "fault" => "Mend the finding that ends the runs before these branches.".to_owned(),
        _ => "Move this construct into a function of its own, and mock that function.".to_owned(),
    }
}
