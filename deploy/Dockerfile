# Build from the project's root: docker build -f deploy/Dockerfile -t chiabai .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/chiabai \
    && /opt/chiabai/bin/pip install --no-cache-dir -c /source/constraints.txt "/source[postgres]"

FROM python:3.11-slim
COPY --from=build /opt/chiabai /opt/chiabai
RUN useradd --create-home chiabai && install -d -o chiabai /data
USER chiabai
WORKDIR /data
VOLUME /data
ENV PATH=/opt/chiabai/bin:$PATH \
    CHIABAI_DATABASE_URL=sqlite:////data/chiabai.db \
    CHIABAI_HEALTH_PORT=8080
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import os, urllib.request; urllib.request.urlopen('http://127.0.0.1:%s/health' % os.environ['CHIABAI_HEALTH_PORT'], timeout=5)"]
ENTRYPOINT ["chiabai"]
CMD ["serve"]
