# docker build -t formshift .
# docker run -p 7777:7777 -v formshift:/data formshift --open
#
# Arguments are flags of `formshift serve`. Without --open or FORMSHIFT_OPEN it refuses to start,
# because anyone who can reach the port could join. The page is then at http://localhost:7777/.
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
# The list comes first, so that a change of source does not install everything again.
COPY tools/packages.sh tools/
RUN bash -c 'source tools/packages.sh && install_missing "${build_packages[@]}" "${page_packages[@]}"'
COPY . .
RUN cmake -B build -DFORMSHIFT_TESTS=OFF -DFORMSHIFT_PAGE=ON \
    && cmake --build build --target formshift --parallel "$(nproc)" && strip build/formshift
# The names of the libraries' packages differ between releases, so ask which the program needs.
RUN objdump -p build/formshift | awk '$1 == "NEEDED" { print "*/" $2 }' | xargs dpkg-query --search \
    | cut -d : -f 1 | sort -u >runtime-packages

FROM ${BASE}
COPY --from=build /src/runtime-packages /tmp/
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive xargs -a /tmp/runtime-packages \
        apt-get install --yes --no-install-recommends \
    && apt-get clean && rm -rf /var/lib/apt/lists/* /tmp/runtime-packages \
    && install -d -o 10001 -g 10001 /data
COPY --from=build /src/build/formshift /src/tools/deploy/formshift-health /usr/local/bin/
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /data
VOLUME /data
# The drain fits in the 10 s that `docker stop` allows by default. Raise the two together.
ENV FORMSHIFT_HOST=0.0.0.0 FORMSHIFT_PORT=7777 FORMSHIFT_ADMIN_PORT=7778 \
    FORMSHIFT_DB=/data/formshift.db FORMSHIFT_DRAIN_SECONDS=7
EXPOSE 7777
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["formshift-health"]
# No shell in between, so SIGTERM reaches the server, which drains and closes every match record.
ENTRYPOINT ["formshift", "serve"]
