FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/daftar && /opt/daftar/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
COPY --from=build /opt/daftar /opt/daftar
RUN useradd --system --uid 10001 --create-home daftar && install -d -o daftar /data
USER 10001
WORKDIR /data
VOLUME /data
ENV PATH=/opt/daftar/bin:$PATH \
    DAFTAR_DATABASE_URL=sqlite:////data/daftar.db \
    DAFTAR_LISTEN=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/healthz')"]
ENTRYPOINT ["daftar"]
CMD ["run"]
