# Sourced by the other scripts. `prepare EXTRAS` makes .venv, and installs again only when something changed.
root=$(cd "$(dirname "$0")/.." && pwd)
venv="$root/.venv"

# Numba's last release for Intel Macs stops at Python 3.13.
suitable='import platform, sys
intel_mac = (sys.platform, platform.machine()) == ("darwin", "x86_64")
sys.exit(sys.version_info < (3, 11) or intel_mac and sys.version_info >= (3, 14))'

find_python() {
    for candidate in "${PYTHON:-python3}" python python3.14 python3.13 python3.12 python3.11; do
        if "$candidate" -c "$suitable" 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Cinquillo needs Python 3.11 or newer (on an Intel Mac, 3.13 at most): https://www.python.org/downloads/" >&2
    return 1
}

# `install_into ENVIRONMENT ARGUMENTS…` installs with uv, which is several times quicker. It falls back to
# pip, since only pip reads pip's settings.
install_into() {
    target="$1/bin/python"
    shift
    "$venv/bin/uv" pip install --quiet --compile-bytecode --python "$target" "$@" 2>/dev/null ||
        "$venv/bin/python" -m pip --python "$target" install --quiet "$@"
}

prepare() {
    stamp="$venv/installed$1"
    wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
    if [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    echo "Setting up in .venv. This happens once, and takes under a minute." >&2
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        python=$(find_python)
        if ! "$python" -m venv --clear "$venv"; then
            echo "Could not make .venv. On Debian and Ubuntu: sudo apt install python3-venv" >&2
            exit 1
        fi
    fi
    if [ -n "$1" ] && "$venv/bin/python" -c 'import sys; sys.exit(sys.version_info < (3, 15))'; then
        echo "The tests need OpenSpiel and PettingZoo, which stop at Python 3.14." >&2
        echo "Delete .venv, and run this again with PYTHON=python3.14 or an older one." >&2
        exit 1
    fi
    "$venv/bin/python" -m pip install --quiet --only-binary :all: uv || true
    (cd "$root" && install_into "$venv" --constraint constraints.txt --editable ".$1")
    "$venv/bin/python" -m compileall -q "$root/src"
    echo "$wanted" >"$stamp"
}
