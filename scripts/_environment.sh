# Sourced by the other scripts. `prepare EXTRAS` makes $venv hold the project and those extras.
# It prints only to standard error, so that a script's own output stays clean.

root=$(CDPATH= cd -- "$(dirname -- "$0")/.." && pwd)
venv=${CHIABAI_VENV:-$root/.venv}

find_python() {
    for python in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            return
        fi
    done
    echo "chiabai needs Python 3.11 or newer; install it, or name it in PYTHON." >&2
    exit 2
}

prepare() {
    stamp="$venv/.installed-$1"
    wanted=$({ echo "$root"; cat "$root/pyproject.toml" "$root/constraints.txt"; } | cksum)
    if [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    echo "Setting up $venv. This takes a minute or two, once." >&2
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        find_python
        "$python" -m venv "$venv" >&2 || {
            echo "Could not make the environment. On Debian or Ubuntu: apt install python3-venv" >&2
            exit 2
        }
    fi
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint constraints.txt --editable ".[$1]") </dev/null >&2
    # An editable install leaves the sources uncompiled, and the user may not be able to cache them.
    (cd "$root" && "$venv/bin/python" -m compileall -q engine bot adapters config) >&2
    echo "$wanted" >"$stamp"
}
