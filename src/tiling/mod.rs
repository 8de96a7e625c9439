//! Tilings of boards by pieces.

mod kasteleyn;
