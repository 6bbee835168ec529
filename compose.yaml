# Replicas of the app behind Caddy. Settings go in .env; docs/hosting.md lists them.
name: priorlab

services:
  app:
    build: .
    deploy:
      replicas: ${PRIORLAB_REPLICAS:-2}
    environment:
      STREAMLIT_SERVER_COOKIE_SECRET: ${PRIORLAB_SECRET:?put a long random value in .env}
      STREAMLIT_SERVER_BASE_URL_PATH: ${PRIORLAB_PATH:-}
    volumes:
      - ${PRIORLAB_LESSONS:-./lessons}:/lessons:ro
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:  # passed on where set; the Caddyfile holds the defaults
      - PRIORLAB_SECRET
      - PRIORLAB_DOMAIN
      - PRIORLAB_EMBEDDERS
      - PRIORLAB_FIND
      - PRIORLAB_HOSTS
    ports:
      - ${PRIORLAB_HTTP_PORT:-80}:80
      - ${PRIORLAB_HTTPS_PORT:-443}:443
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [app]
    restart: unless-stopped

volumes:
  certificates:
