//! How far a translation can be trusted.
//!
//! A [`Recorder`] notes the classes that a test executes. [`Evidence`] knows φ for each class, and turns the traces of
//! a function's tests into an [`Assessment`]. A [`Census`] adds those up for the report.

mod census;
mod class;
mod declared;
mod documented;
mod evidence;
mod recorder;
mod score;
#[cfg(test)]
mod tests;

pub use census::Census;
pub use class::Class;
pub use declared::{DeclarationError, Declared};
pub(crate) use documented::documented_samples;
pub use evidence::{Evidence, Rating, Tally};
pub(crate) use recorder::Sample;
pub use recorder::{Recorder, Trace};
pub use score::{Assessment, RatedStatement, Score};
pub use semipure_report::Basis;
