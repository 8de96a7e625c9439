//! What every part needs: errors, the control handle, the memory budget, text and files.

pub(crate) mod atomic_file;
pub(crate) mod components;
pub(crate) mod control;
pub(crate) mod costs;
pub(crate) mod endings;
pub(crate) mod error;
pub(crate) mod fields;
pub(crate) mod forecast;
pub(crate) mod growing;
pub(crate) mod hint;
pub(crate) mod input;
pub(crate) mod lists;
pub(crate) mod memory;
pub(crate) mod once;
pub(crate) mod printable;
pub(crate) mod stated;
pub(crate) mod system;
pub(crate) mod text;
pub(crate) mod tuning;
