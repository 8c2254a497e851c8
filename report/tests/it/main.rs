mod changes;
mod consumers;
mod formats;
mod sample;
