# The default image has cargo and runs the scripts. `--target runtime` gives just the binary.

FROM rust:1.95-slim-bookworm AS build
# Build output stays in the container, so that a mounted folder gains no files owned by root.
ENV CARGO_TARGET_DIR=/opt/amaze/target \
    CARGO_INCREMENTAL=0 \
    AMAZE_PREBUILT=/opt/amaze/prebuilt
WORKDIR /mnt

# Every `docker run` is a new container, perhaps offline, so the dependencies are built here.
# Any user may build on top of them. Our own crate is cleaned away: cargo goes by file times, and
# could take it for a build of whatever source is mounted later.
COPY Cargo.toml Cargo.lock ./
RUN mkdir src && touch src/lib.rs && echo 'fn main() {}' > src/main.rs \
    && sed -i -e '/^\[\[bench\]\]/,/^$/d' -e '/^missing_docs/d' Cargo.toml \
    && cargo fetch --locked \
    && cargo build --locked --release \
    && cargo test --locked --no-run \
    && cargo clean --package amazeingly \
    && cargo clean --package amazeingly --release \
    && rm -r src \
    && chmod -R a+rwX /opt/amaze "$CARGO_HOME"

# The source is here too, for when nothing is mounted on /mnt.
COPY . .
RUN ./scripts/build.sh \
    && cargo clean --package amazeingly --release \
    && rm -rf target \
    && ln -s "$AMAZE_PREBUILT"/amaze-* /usr/local/bin/amaze \
    && chmod -R a+rX /mnt

FROM build AS bundle
RUN install -D /usr/local/bin/amaze /bundle/usr/local/bin/amaze \
    && ldd /usr/local/bin/amaze | grep -o '/[^ ]*' | xargs cp --parents --dereference -t /bundle

FROM scratch AS runtime
COPY --from=bundle /bundle /
USER 65534:65534
WORKDIR /mnt
ENTRYPOINT ["/usr/local/bin/amaze"]

FROM build
CMD ["./scripts/run.sh"]
