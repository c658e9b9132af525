//! Ventanilla's ledger and tables.
