# A server for homework: see "Practice from home" in docs/deployment.md.
name: wordroom

services:
  wordroom:
    build: .
    restart: unless-stopped
    init: true
    environment:
      WORDROOM_PUBLIC_URL: https://${WORDROOM_DOMAIN:?put WORDROOM_DOMAIN=NAME in the file .env}
    ports:
      - "80:8080"
      - "443:8443"
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536

volumes:
  data:
