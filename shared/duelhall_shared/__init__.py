"""The protocol that server and clients share. Imports neither of them."""
