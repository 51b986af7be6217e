# From the repository's root: docker build -f deploy/Dockerfile -t duel .
FROM python:3.12-slim

WORKDIR /opt/duel
COPY . .
# The development list pins the drivers of PostgreSQL and Valkey too; as a constraint it installs nothing.
RUN pip install --no-cache-dir --constraint requirements-dev.txt ".[cluster]" \
    && useradd --uid 10001 --create-home duel \
    && install -d -o duel /data

USER 10001
# The compiled engines live in the image, under the user's cache. The database lives in the volume.
RUN duel warm
VOLUME /data
# The user can write here, so a backup may be given a plain name.
WORKDIR /data
# Not DUEL_DB, which would overrule a platform's DATABASE_URL.
ENV DUEL_HOST=0.0.0.0 DUEL_DEFAULT_DB=/data/duel.db
# 2222 is for ssh, once DUEL_SSH_PORT names it.
EXPOSE 8000 2222
HEALTHCHECK --interval=10s --start-period=20s CMD ["python", "-m", "duelhall_server.cli.healthcheck"]
ENTRYPOINT ["duel"]
CMD ["serve"]
