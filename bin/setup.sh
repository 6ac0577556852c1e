# Sourced by the scripts beside it, which set $root. `set_up FILE` brings .venv in line with the
# pins in that requirements file, and costs one comparison when it already is.

venv=$root/.venv
python=$venv/bin/python

fail() {
    echo "$*" >&2
    exit 1
}

is_recent() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
    for candidate in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if is_recent "$candidate"; then
            echo "$candidate"
            return
        fi
    done
    fail "Button Men needs Python 3.11 or later, and there is none on your PATH."
}

make_venv() {
    base=$(find_python) || exit
    "$base" -c 'import ensurepip, venv' 2>/dev/null ||
        fail "$base has no venv module. On Debian or Ubuntu: sudo apt install $base-venv"
    rm -f "$venv"/bin/python* "$venv"/installed-* # left by a Python that has since gone
    "$base" -m venv "$venv" || fail "Could not make $venv: see above."
}

is_installed() {
    [ -x "$python" ] && [ ! -e "$venv/installing" ] && cmp -s "$root/$1" "$venv/installed-$1"
}

install_pins() {
    echo "Installing $1 into $venv ..." >&2
    is_recent "$python" && "$python" -m pip --version >/dev/null 2>&1 || make_venv
    # pip takes a half-written package for a whole one, so after an interruption trust nothing.
    redo=
    if [ -e "$venv/installing" ]; then
        redo=--force-reinstall
        rm -f "$venv"/installed-*
    fi
    touch "$venv/installing"
    "$python" -m pip install --quiet --disable-pip-version-check $redo -r "$root/$1" >&2 ||
        fail "Could not install $1: see above. Run this again to retry."
    cp "$root/$1" "$venv/installed-$1"
    rm "$venv/installing"
}

set_up() {
    is_installed "$1" || (
        # Scripts started together take turns, where the system has flock.
        if command -v flock >/dev/null; then flock 9; fi
        is_installed "$1" || install_pins "$1"
    ) 9<"$root/bin/setup.sh" || exit
}
