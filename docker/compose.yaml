# A Neo4j server of your own, and prdual beside it. docs/docker.md has the commands.
name: prdual

services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    # Time to write out the page cache, which spares the next start a recovery.
    stop_grace_period: 2m
    ports:
      - "127.0.0.1:${PRDUAL_BOLT_PORT:-7687}:7687"
    volumes:
      - data:/data
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to a password of 8 characters or more, with no slash}"
      NEO4J_server_memory_heap_max__size: "${PRDUAL_HEAP:-2g}"
      NEO4J_server_memory_pagecache_size: "${PRDUAL_PAGE_CACHE:-1g}"
      # Neo4j's estimate of a commit is several times what it takes, and would refuse a ranking that fits the heap.
      NEO4J_dbms_memory_transaction_total_max: "0"
      # `prdual browse` serves Browser itself.
      NEO4J_server_http_enabled: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
    healthcheck:
      test: ["CMD-SHELL", "NEO4J_PASSWORD=\"$${NEO4J_AUTH#*/}\" cypher-shell --username neo4j 'RETURN 1'"]
      interval: 10s
      timeout: 20s
      retries: 6
      start_period: 2m

  prdual:
    # Runs one command at a time, through `docker compose run`, so `up` leaves it out.
    profiles: [command]
    build:
      context: ..
      dockerfile: docker/Dockerfile
    init: true
    user: "${PRDUAL_USER:-1000:1000}"
    depends_on:
      neo4j:
        condition: service_healthy
    volumes:
      - "${PRDUAL_PROJECT:-..}:/project"
      - cache:/cache
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: "${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to a password of 8 characters or more, with no slash}"

volumes:
  data:
  cache:
