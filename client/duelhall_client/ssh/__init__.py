"""The terminal clients, served to any ssh client by a process that `duel serve --ssh-port` starts."""
