# docker build --build-arg LATCHWORK_IMAGE=<the image built from ../Dockerfile> examples
ARG LATCHWORK_IMAGE
FROM ${LATCHWORK_IMAGE}
WORKDIR /app
COPY worker.py search.py ./
COPY corpus corpus
EXPOSE 8080
CMD ["worker", "worker.py", "--host", "0.0.0.0", "--port", "8080"]
