# Wordroom behind Caddy, for a school's server. compose.yaml runs it.
#
# They share a container because Wordroom believes a proxy only on its own loopback address.
FROM python:3.12-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends caddy \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 wordroom \
    && install -d -o wordroom -g wordroom -m 700 /data

WORKDIR /opt/wordroom
COPY requirements.txt ./
RUN pip install --no-cache-dir -r requirements.txt
COPY . ./
RUN pip install --no-cache-dir --no-deps .

ENV WORDROOM_HOST=127.0.0.1
ENV WORDROOM_PORT=4000
ENV WORDROOM_DATA_DIR=/data/wordroom
# Caddy keeps its certificates under these.
ENV XDG_DATA_HOME=/data
ENV XDG_CONFIG_HOME=/data

USER wordroom
VOLUME /data
EXPOSE 8080 8443
HEALTHCHECK --interval=15s --start-period=30s CMD ["python", "deploy/health.py"]
CMD ["bash", "deploy/start.sh"]
