# Ventanilla on PostgreSQL. Settings go in `.env`, beside this file: see docs/install.md.
name: ventanilla

services:
  ventanilla:
    build: .
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    env_file: .env
    environment:
      # The two containers share a private network, and this PostgreSQL has no certificate.
      VENTANILLA_DATABASE: postgres://ventanilla:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres/ventanilla?sslmode=disable
      VENTANILLA_PUBLIC_URL: ${VENTANILLA_PUBLIC_URL:-http://127.0.0.1:8080}
    ports:
      - 127.0.0.1:8080:8080
    read_only: true
    cap_drop: [ALL]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: ventanilla
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=ventanilla]
      interval: 2s
      retries: 30
    volumes:
      - database:/var/lib/postgresql/data

volumes:
  database:
