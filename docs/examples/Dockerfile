# This image has not been built. From the root of this repository:
#   docker build -f docs/examples/Dockerfile -t behave-vdd .
#   docker run --rm --init --shm-size 1g -v "$PWD:/project" -e VDD_BASE_URL behave-vdd
FROM python:3.12-slim

RUN apt-get update \
    && apt-get install -y --no-install-recommends chromium-headless-shell fonts-dejavu-core git \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
ENV HF_HOME=/opt/models
RUN pip install --no-cache-dir /source \
    && python -c "from behave_vdd.language.encoder import similarities; similarities('a', ['b'])"

WORKDIR /project
CMD ["vdd", "run"]
