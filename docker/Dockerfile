# From the top of the checkout: docker build -f docker/Dockerfile -t pathfinder .

FROM mambaorg/micromamba:2 AS micromamba

FROM debian:bookworm-slim AS build
# ./dev image passes the checkout's own path, so that a compiler cache filled there serves here.
ARG SOURCE_DIR=/src
WORKDIR ${SOURCE_DIR}
ENV CCACHE_BASEDIR=${SOURCE_DIR} LANG=C.UTF-8
COPY .ci/packages.txt /tmp/
# gRPC, Protobuf and Abseil come from conda-forge instead: Debian 12's gRPC has known flaws.
RUN apt-get update -qq \
 && sed -n '/libgrpc/d; s/^build //p' /tmp/packages.txt \
    | DEBIAN_FRONTEND=noninteractive \
      xargs apt-get install -qq --yes --no-install-recommends ca-certificates >/dev/null
COPY --from=micromamba /bin/micromamba /usr/local/bin/
# The authorities to trust, for a network whose proxy ends TLS.
ARG CA_BUNDLE=/etc/ssl/certs/ca-certificates.crt
RUN micromamba create --quiet --yes --ssl-verify "$CA_BUNDLE" --prefix "$PWD/build/conda-env" \
    --override-channels --channel conda-forge 'libgrpc>=1.80' \
 && micromamba clean --quiet --yes --all --force-pkgs-dirs
COPY . .
RUN cmake --preset conda -DPATHFINDER_BUILD_TESTS=OFF -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
    -DCMAKE_EXE_LINKER_FLAGS="-L$PWD/build/conda-env/lib -Wl,-rpath-link,$PWD/build/conda-env/lib" \
    -DCMAKE_BUILD_WITH_INSTALL_RPATH=ON -DCMAKE_INSTALL_RPATH=/usr/local/lib/pathfinder \
 && cmake --build --preset conda --parallel "$(nproc)" -- bin/pathfinder-server bin/pathfinder \
 && install -D --strip -t /out/bin build/conda/bin/pathfinder-server build/conda/bin/pathfinder
# The libraries that the programs load: conda-forge's as files, and Debian's as a list of packages.
RUN LD_LIBRARY_PATH=$PWD/build/conda-env/lib ldd /out/bin/* | awk '$3 ~ /conda-env/ { print $3 }' \
    | xargs realpath --no-symlinks | sort -u | xargs install -D -t /out/lib/pathfinder \
 && objdump -p /out/bin/* | awk '$1 == "NEEDED" { print $2 }' \
    | while read -r name; do [ -e "/out/lib/pathfinder/$name" ] || echo "*/$name"; done \
    | xargs dpkg-query --search | cut -d: -f1 | sort -u >/out/packages

FROM debian:bookworm-slim
COPY --from=build /out/packages /tmp/
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive xargs -a /tmp/packages \
    apt-get install -qq --yes --no-install-recommends ca-certificates >/dev/null \
 && apt-get clean && rm -rf /var/lib/apt/lists/* /tmp/packages \
 && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin pathfinder \
 && install -d -o pathfinder -g pathfinder /data
COPY --from=build /out/lib/ /usr/local/lib/
COPY --from=build /out/bin/ /usr/local/bin/
USER 10001:10001
ENV PATHFINDER_LISTEN=0.0.0.0:50051 PATHFINDER_STORE=/data/maps.db
VOLUME /data
EXPOSE 50051 8080
HEALTHCHECK --interval=5s --timeout=5s --start-period=10s CMD ["pathfinder", "health"]
ENTRYPOINT ["pathfinder-server"]
