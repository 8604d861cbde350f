//! Fights and chases, against reference figures and an oracle, and as users ask for them.

mod bad_input;
mod files;
mod oracle;
mod random;
mod reference;
mod reports;
