# docs/hosting.md has the commands to build and run this.

FROM rust:1.95-bookworm AS build
RUN apt-get update && apt-get install --yes --no-install-recommends python3
WORKDIR /source
COPY . .
RUN archive=$(packaging/release) \
    && mkdir /release \
    && tar --extract --file "$archive" --directory /release --strip-components 1

# The binary has its own root certificates and time zones.
FROM debian:bookworm-slim
RUN useradd --uid 10001 --user-group --home-dir /data sandtable \
    && install --directory --owner sandtable --group sandtable --mode 700 /data
COPY --from=build /release/sandtable /usr/local/bin/
COPY --from=build /release/licences /usr/share/doc/sandtable/licences
USER 10001:10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["sandtable"]
