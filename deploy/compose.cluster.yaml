# Two nodes on PostgreSQL and Valkey, behind automatic TLS. Needs SITE and POSTGRES_PASSWORD in deploy/.env.
name: duel

x-node: &node
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  depends_on:
    postgres: { condition: service_healthy }
    valkey: { condition: service_started }
  environment:
    DUEL_DB: postgresql://duel:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD to letters and digits}@postgres/duel
    DUEL_BUS: valkey://valkey:6379
    DUEL_PUBLIC_URL: https://${SITE:?set SITE to the server's name}
    DUEL_TRUSTED_PROXIES: 172.30.77.0/24,fd64:7565:6c00::/64
    DUEL_PASSWORD: ${DUEL_PASSWORD:-}

services:
  node1: *node
  node2: *node

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: duel
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=duel]
      interval: 2s
      retries: 30
    volumes: [postgres:/var/lib/postgresql/data]

  # It keeps nothing, and is reachable on this network alone.
  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    command: [valkey-server, --save, ""]

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      SITE: ${SITE}
      NODES: node1:8000 node2:8000
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]

networks:
  default:
    # Without IPv6 here, Docker relays every IPv6 player from the gateway's one address.
    enable_ipv6: ${IPV6:-true}
    ipam: { config: [{ subnet: 172.30.77.0/24 }, { subnet: "fd64:7565:6c00::/64" }] }

volumes:
  postgres:
  certificates:
