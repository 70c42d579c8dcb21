#!/bin/sh
# Builds kg and installs it for the current user. It installs no git hook: `kg hook install` does that.
set -eu

usage() {
    cat <<'USAGE'
Usage: ./install.sh [--prefix DIR] [--binary FILE] [--uninstall]

Builds kg, and installs it with its man pages and its bash, zsh and fish completions.

  --prefix DIR   Install under DIR (default: ~/.local)
  --binary FILE  Install this kg instead of building one
  --uninstall    Remove what this script installs under the prefix
USAGE
}

fail() {
    printf 'install.sh: %s\n' "$1" >&2
    exit 2
}

need() {
    command -v "$1" >/dev/null 2>&1 || fail "$1 is not installed; $2"
}

# Other programs are called kg too, and none of them is ours to replace.
is_ours() {
    "$1" --help 2>/dev/null </dev/null | grep -q 'agent instructions'
}

build() {
    need cargo "get Rust from https://rustup.rs"
    compiler=${CC:-cc}
    need "${compiler%% *}" "kg needs a C compiler to build (Debian: build-essential; macOS: xcode-select --install)"
    source=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
    [ -f "$source/Cargo.toml" ] || fail "there is no Cargo.toml beside this script; run it from kg's source, or pass --binary"
    # With the folder on PATH, cargo does not advise adding it there.
    PATH="$PATH:$stage/bin" cargo install --path "$source" --locked --no-track --root "$stage" ||
        fail "the build failed, and nothing was installed"
    binary=$stage/bin/kg
}

install_files() {
    mkdir -p "$prefix/bin" "$man" "${bash%/*}" "${zsh%/*}" "${fish%/*}" ||
        fail "cannot write under $prefix; choose another --prefix"
    # A rename replaces a kg that is running, and never leaves half of one.
    cp "$binary" "$kg.new" || fail "cannot write to $prefix/bin; choose another --prefix"
    chmod 755 "$kg.new"
    mv -f "$kg.new" "$kg"
    "$kg" man "$man" >/dev/null
    "$kg" completions bash >"$bash"
    "$kg" completions zsh >"$zsh"
    "$kg" completions fish >"$fish"
}

uninstall() {
    [ -e "$kg" ] || fail "kg is not installed under $prefix"
    "$kg" man "$stage/man" >/dev/null
    for page in "$stage"/man/*; do
        rm -f "$man/${page##*/}"
    done
    rm -f "$kg" "$bash" "$zsh" "$fish"
    printf 'Removed kg from %s. Hooks that it installed in repositories are still there.\n' "$prefix"
}

prefix=${HOME:+$HOME/.local}
binary=
action=install
while [ $# -gt 0 ]; do
    case $1 in
    --prefix | --binary)
        [ -n "${2-}" ] || fail "$1 needs a value"
        if [ "$1" = --prefix ]; then prefix=$2; else binary=$2; fi
        shift
        ;;
    --prefix=*) prefix=${1#*=} ;;
    --binary=*) binary=${1#*=} ;;
    --uninstall) action=uninstall ;;
    -h | --help)
        usage
        exit
        ;;
    *) fail "unknown option $1; see --help" ;;
    esac
    shift
done

case $prefix in
'') fail "say where to install, with --prefix" ;;
/*) ;;
# No shell expands the tilde of --prefix=~/x.
\~ | \~/*) prefix=$HOME${prefix#\~} ;;
*) prefix=$PWD/$prefix ;;
esac
case $binary in
'' | /*) ;;
*) binary=$PWD/$binary ;;
esac
prefix=${prefix%/}
kg=$prefix/bin/kg
man=$prefix/share/man/man1
bash=$prefix/share/bash-completion/completions/kg
zsh=$prefix/share/zsh/site-functions/_kg
fish=$prefix/share/fish/vendor_completions.d/kg.fish

if [ -e "$kg" ] && ! is_ours "$kg"; then
    fail "$kg is another program; move it, or choose another --prefix"
fi
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
trap 'exit 2' HUP INT TERM

if [ "$action" = uninstall ]; then
    uninstall
    exit
fi
need git "kg reads git repositories"
[ -n "$binary" ] || build
is_ours "$binary" || fail "$binary is not a kg that runs on this machine"
install_files

printf 'Installed %s as %s\n' "$("$kg" --version)" "$kg"
case :$PATH: in
*:"$prefix/bin":*) ;;
*) printf 'That folder is not on your PATH. Add it: export PATH="%s/bin:%s"\n' "$prefix" "\$PATH" ;;
esac
echo 'Next: kg demo, or kg check in a repository.'
