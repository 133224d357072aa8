# Daftar with PostgreSQL. Put TELEGRAM_BOT_TOKEN, POSTGRES_PASSWORD and any other setting in a .env beside this file.
name: daftar

services:
  daftar:
    build: ../..
    env_file: .env
    environment:
      DAFTAR_DATABASE_URL: postgresql://daftar:${POSTGRES_PASSWORD:?set it in .env, in letters and digits}@database/daftar
      DAFTAR_LISTEN: 0.0.0.0:8080
    ports:
      - 127.0.0.1:8080:8080
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 20s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: daftar
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image's first, temporary server does not listen on.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, daftar]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  database:
