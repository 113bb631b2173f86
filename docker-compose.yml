# See docs/deployment.md. POSTGRES_PASSWORD has no default: put a random one in .env.
name: huwic

x-huwic: &huwic
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://huwic:${POSTGRES_PASSWORD:?Put a random POSTGRES_PASSWORD in .env}@postgres/huwic
    REDIS_URL: redis://redis
    HUWIC_PUBLIC_URL: ${HUWIC_PUBLIC_URL:-}
    HUWIC_IMPORT_FOLDER: /import
    # These are passed on if .env or the shell sets them.
    HUWIC_ALLOWED_HOSTS:
    HUWIC_GITHUB_URL:
    HUWIC_JOB_SILENCE_SECONDS:
    HUWIC_MAX_UPLOAD_GB:
    HUWIC_MODEL_KEY:
    HUWIC_MODEL_TIMEOUT_SECONDS:
    HUWIC_MODEL_URL:
    HUWIC_PROXIES:
    HUWIC_TIME_ZONE:
  volumes:
    - data:/data
    - ./import:/import:ro
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  healthcheck:
    test: [CMD, huwic, health]
    interval: 60s
    start_period: 60s

services:
  web:
    <<: *huwic
    command: [huwic, web, --host, 0.0.0.0]
    ports:
      - 127.0.0.1:${HUWIC_PORT:-8000}:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://localhost:8000/healthz')"]
      interval: 30s
      start_period: 60s

  worker-long:
    <<: *huwic
    command: [huwic, worker, --queue, long]

  worker-short:
    <<: *huwic
    command: [huwic, worker, --queue, short]

  postgres:
    image: postgres:17
    user: postgres
    restart: unless-stopped
    command: [postgres, -c, max_connections=200, -c, jit=off]
    shm_size: 256mb
    environment:
      POSTGRES_USER: huwic
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, huwic]
      interval: 5s

  redis:
    image: redis:8
    user: redis
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  database:
