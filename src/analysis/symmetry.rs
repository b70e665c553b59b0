//! Rearrangements of the board that the rules cannot tell apart.
