# A lasting https address. Write DOMAIN=cartas.example.org in a file named .env, then: docker compose up -d
name: cinquillo

services:
  game:
    build: .
    restart: unless-stopped
    environment:
      CINQUILLO_PUBLIC_URL: https://${DOMAIN:?write DOMAIN=your.name in .env}
      # Its port is not published, so on these private networks only Caddy comes to it.
      CINQUILLO_PROXY: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
    volumes:
      - matches:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      game:
        condition: service_healthy
    environment:
      DOMAIN: ${DOMAIN}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  matches:
  certificates:
