# Puts nginx in front: docker compose -f compose.yaml -f compose.tls.yaml up --build --detach
services:
  nginx:
    image: nginx:stable-alpine
    restart: unless-stopped
    ports:
      - 443:443
      - 7443:7443
      - 127.0.0.1:7778:7778
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ${TLS_DIR:?set it to the folder of fullchain.pem and privkey.pem}:/etc/nginx/tls:ro

  formshift:
    # The two share a loopback, and nginx is stopped only after the drain.
    network_mode: service:nginx
    ports: !reset []
    environment:
      FORMSHIFT_HOST: 127.0.0.1
