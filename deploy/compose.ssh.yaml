# Adds play over ssh to one node: docker compose -f compose.yaml -f compose.ssh.yaml up --detach
# The port goes straight to the node, since behind a proxy all visitors would have the proxy's address.
services:
  duel:
    ports: ["${SSH_PORT:-2222}:2222"]
    environment:
      DUEL_SSH_HOST: "::"
      DUEL_SSH_PORT: "2222"
      DUEL_SSH_ADDRESS: ${SITE}:${SSH_PORT:-2222}
