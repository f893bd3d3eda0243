# From the top of the checkout: docker build -f docker/Dockerfile -t pathfinder .

FROM debian:bookworm-slim AS build
# ./dev image passes the checkout's own path, so that a compiler cache filled there serves here.
ARG SOURCE_DIR=/src
WORKDIR ${SOURCE_DIR}
ENV CCACHE_BASEDIR=${SOURCE_DIR} LANG=C.UTF-8
COPY .ci/packages.txt /tmp/
RUN apt-get update -qq \
 && sed -n 's/^build //p' /tmp/packages.txt \
    | DEBIAN_FRONTEND=noninteractive xargs apt-get install -qq --yes --no-install-recommends >/dev/null
COPY . .
RUN cmake --preset release -DPATHFINDER_BUILD_TESTS=OFF -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
 && cmake --build --preset release --parallel "$(nproc)" -- bin/pathfinder-server bin/pathfinder \
 && install -D --strip -t /out/bin build/release/bin/pathfinder-server build/release/bin/pathfinder
# The packages that hold the libraries which the programs link.
RUN objdump -p /out/bin/* | awk '$1 == "NEEDED" { print "*/" $2 }' \
    | xargs dpkg-query --search | cut -d: -f1 | sort -u >/out/packages

FROM debian:bookworm-slim
COPY --from=build /out/packages /tmp/
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive xargs -a /tmp/packages \
    apt-get install -qq --yes --no-install-recommends ca-certificates >/dev/null \
 && apt-get clean && rm -rf /var/lib/apt/lists/* /tmp/packages \
 && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin pathfinder \
 && install -d -o pathfinder -g pathfinder /data
COPY --from=build /out/bin/ /usr/local/bin/
USER 10001:10001
ENV PATHFINDER_LISTEN=0.0.0.0:50051 PATHFINDER_STORE=/data/maps.db
VOLUME /data
EXPOSE 50051
HEALTHCHECK --interval=5s --timeout=5s --start-period=10s CMD ["pathfinder", "health"]
ENTRYPOINT ["pathfinder-server"]
