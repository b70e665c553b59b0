//! Weights whose total no move raises.
