"""What a game is: its rules, picture and engine, with chance, options, the referee and records."""
