//! One reader for every table format: CSV, TSV, XLSX, XLS and ODS.
