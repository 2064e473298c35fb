# `docker compose up` serves Waypost at http://localhost:8000 and prints the link that creates the first admin.
# Settings go in a .env file beside this one. PUBLISH=0.0.0.0:8000 there opens the port to other machines.
name: waypost

services:
  app:
    build: .
    init: true
    restart: unless-stopped
    # Long enough to finish open requests and drain the click journal.
    stop_grace_period: 20s
    ports:
      - ${PUBLISH:-127.0.0.1:8000}:8000
    env_file:
      - path: .env
        required: false
    environment:
      WAYPOST_DATA_DIR: /data
      WAYPOST_REDIS_URL: redis://redis:6379/0
    volumes:
      # The click journal and the generated secret key.
      - data:/data
      # Holds WAYPOST_DATABASE_URL.
      - secrets:/run/secrets:ro
    networks: [default, stores]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Its own health check, of /-/ready, is in the Dockerfile.
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    stop_grace_period: 20s
    shm_size: 256mb
    environment:
      POSTGRES_USER: waypost
      POSTGRES_PASSWORD_FILE: /run/secrets/postgres_password
    volumes:
      - postgres:/var/lib/postgresql/data
      - secrets:/run/secrets:ro
    networks: [stores]
    healthcheck:
      # Over TCP, because the temporary server of the first start listens only on its socket.
      test: [CMD, pg_isready, --quiet, --host=127.0.0.1, --username=waypost]
      interval: 5s
      start_period: 60s
    depends_on:
      secrets:
        condition: service_completed_successfully

  redis:
    image: redis:8-alpine
    restart: unless-stopped
    # Nothing lives in Redis alone, so it saves nothing.
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, allkeys-lfu]
    networks: [stores]
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s

  # Makes this installation's database password, once. Keep its volume for as long as the database's.
  secrets:
    image: postgres:17-alpine
    network_mode: none
    volumes:
      - secrets:/secrets
    working_dir: /secrets
    entrypoint:
      - sh
      - -euc
      - |
        umask 077
        [ -s postgres_password ] || od -An -N24 -tx1 /dev/urandom | tr -d ' \n' > postgres_password
        printf 'postgresql://waypost:%s@postgres/waypost' "$$(cat postgres_password)" > WAYPOST_DATABASE_URL
        chown 10001 WAYPOST_DATABASE_URL
        chmod 444 postgres_password

networks:
  stores:
    internal: true

volumes:
  data:
  postgres:
  secrets:
