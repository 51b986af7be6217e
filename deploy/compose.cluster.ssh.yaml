# Adds play over ssh to two nodes: give it to docker compose with -f, after compose.cluster.yaml.
# Each has a port of its own, and both show the same host key. Invitations give the first.
x-ssh: &ssh
  DUEL_SSH_HOST: "::"
  DUEL_SSH_PORT: "2222"
  DUEL_SSH_ADDRESS: ${SITE}:${SSH_PORT:-2222}

services:
  node1:
    ports: ["${SSH_PORT:-2222}:2222"]
    environment: *ssh
  node2:
    ports: ["${SECOND_SSH_PORT:-2223}:2222"]
    environment: *ssh
