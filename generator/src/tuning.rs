//! The numbers that share out the work on one function. Work is counted in steps of the interpreter.
//! docs/benchmarks.md tells how to measure a change to them.

// The budget of a search

/// A search may do this much work, and so much more for each edge, up to the maximum.
pub(crate) const BASE_BUDGET: f64 = 3_000_000.0;
pub(crate) const BUDGET_PER_EDGE: f64 = 150_000.0;
pub(crate) const MAX_BUDGET: f64 = 40_000_000.0;
/// A function with thousands of edges has a maximum that grows with their square.
pub(crate) const BUDGET_PER_EDGE_SQUARED: f64 = 20.0;
/// It may go so long without coming closer to anything for each edge, and for each uncovered one, up to the maximum.
pub(crate) const PATIENCE_PER_EDGE: u64 = 1_500;
pub(crate) const PATIENCE_PER_UNCOVERED_EDGE: u64 = 140_000;
pub(crate) const MAX_PATIENCE: u64 = 6_000_000;
/// This much is added. Code that hardly asks the outside is mostly computation, whose last branches take longest.
pub(crate) const BASE_PATIENCE: u64 = 20_000;
pub(crate) const PATIENCE_OF_CLOSED_CODE: u64 = 400_000;
/// Where one run is long, that would be too few attempts. So it also gets so many runs, and more for each uncovered edge.
pub(crate) const PATIENCE_IN_RUNS: u64 = 15;
pub(crate) const RUNS_PER_UNCOVERED_EDGE: u64 = 4;
/// An object takes several steps to prepare, none of which comes closer. So code with objects waits so many times longer.
pub(crate) const PATIENCE_WITH_OBJECTS: f64 = 8.0;
/// This much is spent on other kinds of result once every edge is covered.
pub(crate) const BUDGET_AFTER_COVERAGE: u64 = 10_000;
/// This much is spent as long as something goes wrong in every run.
pub(crate) const BUDGET_FOR_A_SUCCESS: u64 = 120_000;
/// A random strategy may have nothing in one turn and something in the next.
pub(crate) const MAX_IDLE_TURNS: usize = 60;
/// Every turn costs something, so that cheap attempts cannot go on for ever.
pub(crate) const WORK_PER_TURN: u64 = 50;
/// A strategy can save up this much while it has nothing to try. With more it would starve the others when it wakes.
pub(crate) const MAX_CREDIT: u64 = 30_000;
/// A turn that makes progress is charged this many times less.
pub(crate) const PROGRESS_DISCOUNT: u64 = 16;

// When the search is slowing

/// After so much work without progress, the costlier strategies join in.
pub(crate) const SLOWING: u64 = 100_000;
/// Only a search with much effort is ever without progress for this long.
pub(crate) const STUCK: u64 = 5_000_000;
/// A run that asks the outside no more often than this is mostly computation.
pub(crate) const FEW_ANSWERS: usize = 3;
/// Solved inputs read better than random ones, so the other strategies get this much work before mutation starts.
pub(crate) const HEAD_START: u64 = 10_000;

// The corpus

/// The corpus keeps so many nearest runs and openings for each edge, and so many novel runs.
pub(crate) const MAX_CLOSEST: usize = 4;
pub(crate) const MAX_OPENINGS: usize = 8;
pub(crate) const MAX_NOVEL: usize = 400;
/// A run that asks the outside much has made progress if it cuts its distance to an edge by this share.
pub(crate) const LEAST_PROGRESS: f64 = 0.1;
/// From so many decisions on, a run is trimmed before it is kept.
pub(crate) const LONG_PATH: usize = 256;
/// A run is costly if its work is above this, and so many times that of a typical run. The search does not go on from it.
pub(crate) const COSTLY_RUN: u64 = 30_000;
pub(crate) const COSTLY_FACTOR: u64 = 8;
/// A decision is left alone once flipping it has led to so many costly runs in vain.
pub(crate) const MAX_COSTLY_FLIPS: u32 = 2;

// Flips and repairs

/// Z3 is given constraints that no strategy asked it for as long as it has had less than this part of the work.
pub(crate) const Z3_SHARE: u64 = 2;
/// How often it may fail at a site where it has succeeded.
pub(crate) const Z3_CREDIT: i32 = 3;
/// A failing run is mended so many times.
pub(crate) const MAX_REPAIRS: usize = 100;
pub(crate) const MAX_CONSTRUCTOR_REPAIRS: usize = 400;
/// An object that takes this much work to build is built once for all its methods.
pub(crate) const COSTLY_CONSTRUCTOR: u64 = 4_000;
/// How often a decision must have gone one way to be taken for the test of a loop.
pub(crate) const ROUNDS_OF_A_LOOP: usize = 8;
/// A recursion is stopped after that many rounds if it asks the outside, or has made so many terms.
pub(crate) const MAX_TERMS_OF_A_RECURSION: usize = 3_000;

// The direct strategy

/// Attempts that every edge gets at once, and in all unless new paths lead to it.
pub(crate) const PROMPT_ATTEMPTS: usize = 2;
pub(crate) const DIRECT_ATTEMPTS: f64 = 12.0;
pub(crate) const MAX_DETOURS: usize = 3;
pub(crate) const LONG_STUCK: u64 = 15_000_000;

// Novelty

/// An untaken way is tried so many times.
pub(crate) const NOVELTY_TRIES: u32 = 4;
/// The ways out of a run wait longer with each doubling of its work beyond this.
pub(crate) const SHORT_RUN: u64 = 3_000;
/// How many of a run's last decisions are flipped even though both their ways are known.
pub(crate) const DEEPENED: usize = 6;

// Fitnex

/// Further flips tried after one that does not pay, and one fewer after each of those:
/// one more round of a loop only helps once its element is right too.
pub(crate) const LOOKAHEAD_WIDTH: usize = 3;
pub(crate) const CONSTRAINTS_AHEAD: usize = 6;

// Recovery

/// So many decisions before an error are flipped to get past it, for so many errors in a row.
pub(crate) const DECISIONS_BEFORE_AN_ERROR: usize = 6;
pub(crate) const ERRORS_IN_A_ROW: usize = 12;
/// An error is left alone once so many attempts to get past it have covered nothing.
pub(crate) const TRIES_PER_ERROR: u32 = 3;

// Sequences

/// An object or a library is prepared by at most so many calls.
pub(crate) const MAX_CALLS: usize = 24;
/// The outside answers with at most so many objects.
pub(crate) const MAX_OBJECT_FACTS: usize = 4;
/// So many of a class's static methods are tried in place of its constructor.
pub(crate) const MAX_FACTORIES: usize = 2;

// Evolution

/// Evolution makes so many runs in a turn, and keeps so many inputs.
pub(crate) const RUNS_PER_TURN: usize = 12;
pub(crate) const MAX_ENTRIES: usize = 1_000;
/// Of different things seen at one place. A hash or a float would otherwise be news for ever.
pub(crate) const MAX_PER_PLACE: usize = 200;
/// After so many runs without coming nearer, a climb starts again from elsewhere. Some climbs wait longer.
pub(crate) const LONGEST_PLATEAU: u32 = 1_500;
/// A run may take so many steps, beyond what is costly next to the longest run that is kept.
pub(crate) const EVOLUTION_STEPS: u64 = 5_000;
/// By how much an input may grow without coming nearer. In a long one, few changes hit the right place.
pub(crate) const EVOLUTION_SLACK: usize = 1;

// Divergence

/// Two versions are parted at one place in so many tries.
pub(crate) const DIVERGENCE_TRIES: usize = 12;

// Shrinking

/// In steps of the interpreter, for one test.
pub(crate) const SHRINKING_WORK: u64 = 30_000;
pub(crate) const MIN_SHRINKING_RUNS: usize = 6;
/// By how much a clearer input may be larger.
pub(crate) const SHRINKING_SLACK: usize = 25;

// Tests of comparisons

/// The work for each comparison, and for all of one function.
pub(crate) const WORK_PER_SITE: u64 = 40_000;
pub(crate) const MAX_COMPARISON_WORK: f64 = 6_000_000.0;
/// The runs of the chosen tests are kept for this up to so many terms in all. The others are made again.
pub(crate) const TERMS_OF_KEPT_RUNS: usize = 100_000;
/// So many tests are changed to reach one side.
pub(crate) const ATTEMPTS_PER_SIDE: usize = 3;
/// So often a comparison is inverted in vain before it is taken not to matter on one side.
pub(crate) const MAX_UNNOTICED: usize = 3;
/// Of the comparisons in callees, so many get tests in one caller.
pub(crate) const MAX_CALLEE_SITES: usize = 8;
/// A longer input is not worth reading.
pub(crate) const LARGEST_FOR_A_SIDE: usize = 1_500;

// Amplification

/// How many tests are varied as a whole for one mutant, and from how many tests one decision is taken otherwise.
pub(crate) const TESTS_PER_MUTANT: usize = 2;
pub(crate) const TESTS_PER_DECISION: usize = 1;
/// Each of those two stages takes up no further test once it has done this much work.
pub(crate) const WORK_PER_STAGE: u64 = 80_000;
/// How often the last stage plays one mutant, and how much work it may spend for each and in all.
pub(crate) const PLAYS_PER_MUTANT: usize = 16;
pub(crate) const WORK_PER_MUTANT: u64 = 2_500;
pub(crate) const MAX_AMPLIFYING_WORK: u64 = 60_000;
/// Longer inputs are not worth reading for one mutant.
pub(crate) const LARGEST_VARIATION: usize = 400;
/// Runs spent on finding the values of one test that may change.
pub(crate) const TRIES_FOR_DISTINCT_VALUES: usize = 5;

// Believable values

/// Each step of making a test believable tries so many runs, and only its first once the test has cost this much.
pub(crate) const DRESSING_RUNS: usize = 7;
pub(crate) const DRESSING_WORK: u64 = 100_000;
/// The ordinary test may be twice as large as the smallest that succeeds, and this much more.
pub(crate) const ORDINARY_SLACK: usize = 40;
