//! Potentials that fix the length of every solution.
