#!/usr/bin/env bash
# Runs a Windows build of Python under Wine, with fatelog and its test tools installed. The arguments go to that Python.
set -euo pipefail
cd "$(dirname "$0")/../.."

for program in wine x86_64-w64-mingw32-ld micromamba; do
  if ! command -v "$program" >/dev/null; then
    echo "$program is missing. Install micromamba, and Debian's wine, wine64 and binutils-mingw-w64-x86-64." >&2
    exit 1
  fi
done

# Outside the checkout, since a Wine prefix links to the root of the disk.
home=${FATELOG_WINE:-${XDG_CACHE_HOME:-$HOME/.cache}/fatelog-wine}
windows_python="Z:${home//\//\\}\\python"
export WINEPREFIX=$home/prefix WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
export WINEPATH="$windows_python;$windows_python\\Library\\bin;$windows_python\\Scripts"
# With any other locale, Wine cannot name a file that is not ASCII.
export LC_ALL=C.UTF-8

python() {
  if [ -n "${CONSOLE:-}" ]; then
    wine "$home/python/python.exe" "$@"
  else
    wine "$home/python/python.exe" "$@" </dev/null 2>&1 | cat
  fi
}

if [ ! "$home/ready" -nt pyproject.toml ]; then
  mkdir -p "$home"
  wine winecfg -v win10 </dev/null 2>&1 | cat
  # Python 3.12 crashes under Wine 8.
  [ -d "$home/python" ] || micromamba create --yes --quiet --prefix "$home/python" --platform win-64 -c conda-forge python=3.11

  # Wine 8 lacks this library, from which pydantic's core takes one function.
  printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$home/prng.def"
  x86_64-w64-mingw32-as -o "$home/empty.o" /dev/null
  x86_64-w64-mingw32-ld --shared --entry 0 "$home/empty.o" "$home/prng.def" \
    -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"

  tools=(colorama tzdata setuptools pytest pytest-xdist hypothesis playwright pyte simcord pypdf typst)
  .venv/bin/python -m pip download --quiet --dest "$home/wheels" \
    --platform win_amd64 --python-version 3.11 --only-binary=:all: . "${tools[@]}"
  python -m ensurepip >/dev/null
  # Under Wine, pip leaves an earlier version in place.
  rm -rf "$home"/python/Lib/site-packages/*fatelog*
  install=(-m pip --isolated install --quiet --no-index --find-links "Z:$home/wheels" --no-build-isolation)
  python "${install[@]}" --upgrade "${tools[@]}"
  python "${install[@]}" --editable .
  touch "$home/ready"
fi
python "$@"
