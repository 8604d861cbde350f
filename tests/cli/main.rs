//! Tests of the real binary, as a user or a script runs it.

mod bad_input;
mod check;
mod dice;
mod diff;
mod examples;
mod fights;
mod formats;
mod fuzz;
mod games;
mod magic;
mod naive;
mod odds;
mod out;
mod pages;
mod rules;
mod setup;
mod sheets;
mod simulation;
mod statistics;
mod support;
mod toml_files;
mod tune;
mod watch;
