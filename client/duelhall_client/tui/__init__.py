"""The full-screen client. Everything but `app` is a pure function from a view to a canvas."""
