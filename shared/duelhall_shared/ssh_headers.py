"""How a server's own ssh process introduces a visitor. The others count only beside the right secret."""

SECRET = "Duel-Ssh-Secret"  # made at each start of the server, and handed over on a pipe
ADDRESS = "Duel-Ssh-Address"
BASE = "Duel-Ssh-Base"  # where the visitor would find the server with a browser
KEY = "Duel-Ssh-Key"
