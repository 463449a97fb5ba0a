# Shared by start, test and CI. Sourced from the project's root.

# install_system WHAT DEBIAN_PACKAGES HOMEBREW_ARGUMENTS
install_system() {
  local command sudo=""
  [ "$(id -u)" = 0 ] || sudo="sudo "
  if command -v apt-get >/dev/null; then
    command="${sudo}apt-get update -qq && ${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $2"
  elif command -v brew >/dev/null && [ -n "$3" ]; then
    command="brew install $3"
  else
    echo "$1 is missing, and neither apt nor Homebrew (brew.sh) is here to install it." >&2
    return 1
  fi
  if [ -n "$sudo" ] && [ -z "${CI:-}" ]; then
    printf '%s is missing. Install it with:\n  %s\nGo ahead? [y/N] ' "$1" "$command" >&2
    read -r answer || answer=n
    case "$answer" in [yY]*) ;; *) return 1 ;; esac
  fi
  sh -c "$command"
}

# make_venv REQUIREMENTS_FILE
make_venv() {
  if [ ! -x .venv/bin/pip ]; then
    local python
    for python in ${PYTHON:-python3 python3.13 python3.12 python3.11} ""; do
      "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
    done
    [ -n "$python" ] || { echo "unoclub needs Python 3.11 or newer." >&2; exit 1; }
    "$python" -c 'import ensurepip' 2>/dev/null || install_system "Python's venv" python3-venv ""
    "$python" -m venv .venv
  fi
  if ! cmp -s "$1" ".venv/$1"; then
    echo "Installing the pinned dependencies into .venv …" >&2
    .venv/bin/pip install --quiet --disable-pip-version-check -r "$1"
    cp "$1" ".venv/$1"
  fi
}

need_pango() {
  # Homebrew on Apple silicon keeps its libraries where Python does not look.
  if [ -d /opt/homebrew/lib ]; then
    export DYLD_FALLBACK_LIBRARY_PATH="/opt/homebrew/lib:${DYLD_FALLBACK_LIBRARY_PATH:-/usr/local/lib:/usr/lib}"
  fi
  .venv/bin/python -c '
import sys
from ctypes.util import find_library
sys.exit(not all(map(find_library, ["pango-1.0", "pangoft2-1.0", "harfbuzz-subset"])))' ||
    install_system "Pango, for printing," "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0" pango
}

need_chromium() {
  .venv/bin/python -c 'import sys; from tests.support.chromium import find; sys.exit(not find())' ||
    install_system "Chromium, for the browser tests," chromium "--cask google-chrome"
}
