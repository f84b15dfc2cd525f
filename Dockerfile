FROM python:3.13-slim

RUN --mount=type=bind,target=/source pip install --no-cache-dir "/source[postgres]"
RUN useradd --system cinquillo && install -d -o cinquillo /data

USER cinquillo
# The compiled kernel is kept with the data, so that only the first start waits for it.
ENV CINQUILLO_DATA_DIR=/data XDG_CACHE_HOME=/data/cache CINQUILLO_PORT=8555
VOLUME /data
EXPOSE 8555
HEALTHCHECK --interval=15s --start-period=30s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8555); c.request('GET', '/api/health'); exit(c.getresponse().status != 200)"]
CMD ["cinquillo", "serve"]
