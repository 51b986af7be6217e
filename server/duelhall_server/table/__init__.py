"""The pure state machine of a table: `decide` takes an input, and `table_view` shows the outcome."""
