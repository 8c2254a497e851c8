//! What stands for the world outside the code: the models, and the datapoints of a project's exports.

pub mod dpl;
pub mod models;
