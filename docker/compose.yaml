# docker compose -f docker/compose.yaml up --build
name: sluice
services:
  demo:
    build:
      context: ..
      dockerfile: docker/Dockerfile
      target: demo
    image: sluice-demo
    # The log shows the login of the status page, at http://127.0.0.1:8080/.
    ports: ["127.0.0.1:8080:8080"]
    # The sandbox's PostgreSQL leaves processes for init to reap.
    init: true
    mem_limit: 1g
    stop_grace_period: 30s
