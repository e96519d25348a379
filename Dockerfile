# Any image with Python 3.11 to 3.14, pip and glibc: the CEL library has no wheel for musl.
ARG BASE_IMAGE=python:3.11-slim

FROM ${BASE_IMAGE} AS dependencies
COPY requirements/runtime.txt /tmp/
RUN python3 -m venv /opt/latchwork \
 && /opt/latchwork/bin/pip install --no-cache-dir --no-deps --only-binary :all: --requirement /tmp/runtime.txt

FROM ${BASE_IMAGE} AS builder
COPY requirements/dev.txt /tmp/
RUN python3 -m venv /opt/build && /opt/build/bin/pip install --no-cache-dir --constraint /tmp/dev.txt hatchling
COPY . /src
RUN /opt/build/bin/pip install --no-cache-dir --no-deps --no-build-isolation --prefix /package /src \
 && sed -i '1s|.*|#!/opt/latchwork/bin/python|' /package/bin/latchwork

# Two layers, so that a change to the source leaves the large one as it is.
FROM ${BASE_IMAGE}
COPY --from=dependencies /opt/latchwork /opt/latchwork
COPY --from=builder /package /opt/latchwork
ENV PATH=/opt/latchwork/bin:$PATH PYTHONUNBUFFERED=1
USER 65532:65532
ENTRYPOINT ["latchwork"]
CMD ["--help"]
