//! Outcomes as text, tables and charts.
