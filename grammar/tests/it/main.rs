//! CTRL in, text out.

mod errors;
mod expressions;
mod files;
mod items;
mod limits;
mod mutation;
mod panels;
mod print;
mod statements;
