"""The five levels of `party`."""

from duelhall_server.games.party.bots.brain import PartyBrain

BRAIN = PartyBrain()
