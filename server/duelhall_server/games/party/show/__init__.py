"""All that `party` shows and sounds like, as data for the clients. No rule is decided here."""
