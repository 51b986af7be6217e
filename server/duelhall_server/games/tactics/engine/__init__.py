"""The compiled planner. It plays the rules again on arrays, and tests hold the two together."""
