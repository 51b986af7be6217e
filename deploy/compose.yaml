# One node on SQLite, behind automatic TLS. Needs SITE in deploy/.env: see docs/hosting.md.
name: duel

services:
  duel:
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    environment:
      DUEL_PUBLIC_URL: https://${SITE:?set SITE to the server's name}
      DUEL_TRUSTED_PROXIES: 172.30.77.0/24,fd64:7565:6c00::/64
      DUEL_PASSWORD: ${DUEL_PASSWORD:-}
    volumes: [data:/data]

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      SITE: ${SITE}
      NODES: duel:8000
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]

networks:
  default:
    # Without IPv6 here, Docker relays every IPv6 player from the gateway's one address.
    enable_ipv6: ${IPV6:-true}
    ipam: { config: [{ subnet: 172.30.77.0/24 }, { subnet: "fd64:7565:6c00::/64" }] }

volumes:
  data:
  certificates:
