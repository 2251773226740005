FROM node:24-bookworm-slim AS build
WORKDIR /build
RUN chown node:node /build
USER node
COPY --chown=node:node . .
RUN npm ci && npm pack
RUN npm install --global --omit=dev --prefix /build/installed ./ronda-*.tgz

FROM node:24-bookworm-slim
# Owned by root, so that the running program cannot change itself.
COPY --from=build --chown=root:root /build/installed /opt/ronda
RUN install -d -m 700 -o node -g node /data
ENV PATH=/opt/ronda/bin:$PATH NODE_ENV=production HOST=0.0.0.0 PORT=4321 RONDA_DATA_DIR=/data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 4321
HEALTHCHECK --start-period=10m CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/cti-api/api/ready`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["ronda"]
CMD ["serve"]
