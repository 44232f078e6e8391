# docker compose -f docker/compose.yaml up --build
name: sluice
services:
  demo:
    build:
      context: ..
      dockerfile: docker/Dockerfile
      target: demo
    image: sluice-demo
    # The sandbox's PostgreSQL leaves processes for init to reap.
    init: true
    mem_limit: 1g
    stop_grace_period: 30s
