"""The five levels of `gomoku`."""

from duelhall_server.games.gomoku.bots.brain import GomokuBrain

BRAIN = GomokuBrain()
