"""The Gomocup protocol, from both ends: our bot as an engine, and other engines as players."""
