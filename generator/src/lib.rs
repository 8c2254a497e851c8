//! Finds the inputs that cover a function: search, path conditions and solvers.
