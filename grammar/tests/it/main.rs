//! CTRL in, text out.

mod errors;
mod expressions;
mod files;
mod items;
mod limits;
mod panels;
mod print;
mod statements;
