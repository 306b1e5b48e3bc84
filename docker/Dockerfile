# Build from the repository's root: docker build -f docker/Dockerfile -t prdual .
FROM python:3.11-slim AS build
COPY pyproject.toml README.md LICENSE /source/
COPY cypher /source/cypher
COPY prdual /source/prdual
RUN python -m venv /opt/prdual && /opt/prdual/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
COPY --from=build /opt/prdual /opt/prdual
# Models are fetched into /cache at first use, by whichever user the container runs as.
RUN install -d -m 1777 /cache /project
ENV PATH=/opt/prdual/bin:$PATH PRDUAL_CACHE=/cache HOME=/cache
USER 1000:1000
WORKDIR /project
ENTRYPOINT ["prdual"]
CMD ["--help"]
