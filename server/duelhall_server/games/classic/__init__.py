"""TicTacToe 2.0."""
