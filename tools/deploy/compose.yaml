# One server: FORMSHIFT_SECRET=... docker compose up --build --detach
name: formshift

services:
  formshift:
    build: ../..
    image: formshift
    restart: unless-stopped
    environment:
      FORMSHIFT_SECRET: ${FORMSHIFT_SECRET:?set it to the secret that signs join tickets}
      FORMSHIFT_PREVIOUS_SECRET:
      FORMSHIFT_ADMIN_HOST: 0.0.0.0
      FORMSHIFT_DRAIN_SECONDS: 300
    # The drain, and 30 s to close the records.
    stop_grace_period: 330s
    ports:
      - 7777:7777
      - 127.0.0.1:7778:7778
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]

volumes:
  data:
