# shellcheck shell=bash
# What the scripts share. AMAZE_PREBUILT is set in the image, and not on a host.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

run_cargo() {
    cargo "$1" --locked --manifest-path "$root/Cargo.toml" "${@:2}"
}

# In a container a binary is named for the content of its source, because file times mean nothing
# between an image and a mounted folder.
binary_name() {
    local digest
    digest=$(cd "$root" && find Cargo.toml Cargo.lock src fixtures -type f -print0 |
        LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum)
    echo "amaze-$(uname -m)-${digest:0:20}"
}

# Keeps a fresh build for later containers, in the name of whoever owns the project's folder.
keep_binary() {
    local built=$CARGO_TARGET_DIR/release/amaze name kept=$root/target/container
    name=$(binary_name)
    [[ -x $AMAZE_PREBUILT/$name ]] && return
    install -d -m 777 "$AMAZE_PREBUILT" 2>/dev/null || true
    install "$built" "$AMAZE_PREBUILT/$name"
    # A read-only folder only means building again next time.
    if mkdir -p "$kept" && rm -f "$kept"/amaze-* && install "$built" "$kept/$name"; then
        chown --reference="$root" "$root/target" "$kept" "$kept/$name" || true
    fi 2>/dev/null
}
