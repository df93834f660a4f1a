# Shared by the scripts: what each job needs, how to get it, and how to build.
# Everything here prints to standard error, so that the program's own output can be piped.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Debian and Ubuntu names.
build_packages=(g++ cmake ninja-build pkg-config libsdl2-dev libimgui-dev libstb-dev
  libtomlplusplus-dev libcli11-dev libfmt-dev libhwy-dev libtbb-dev libutfcpp-dev libpugixml-dev
  fonts-inter fonts-dejavu-core)
test_packages=(doctest-dev xvfb xdotool x11-xkb-utils ffmpeg python3-ase locales git dpkg-dev file
  groff-base)
clang_packages=(clang libclang-rt-dev)

fail() {
  echo "$*" >&2
  exit 2
}

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  else
    command -v sudo >/dev/null || fail "Installing needs root, and there is no sudo. As root, run: $*"
    sudo "$@"
  fi
}

# Without apt, all that can be done is to look for the programs. CMake names any missing library.
name_missing() {
  local package missing=()
  for package in "$@"; do
    case $package in
      g++) command -v c++ ;;
      ninja-build) command -v ninja ;;
      xvfb) command -v Xvfb ;;
      x11-xkb-utils) command -v setxkbmap ;;
      nodejs) command -v node ;;
      lammps) command -v lmp ;;
      mpi-default-bin) command -v mpirun ;;
      libsdl2-dev) pkg-config --exists sdl2 ;;
      libfmt-dev) pkg-config --exists fmt ;;
      libtbb-dev) pkg-config --exists tbb ;;
      libhwy-dev) pkg-config --exists libhwy ;;
      cmake | pkg-config | xdotool | ffmpeg | git | npm | chromium | clang*) command -v "$package" ;;
    esac >/dev/null 2>&1 || missing+=("$package")
  done
  [ ${#missing[@]} = 0 ] ||
    fail "Missing: ${missing[*]}. Install your system's equivalents of these Debian packages: $*"
}

need() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    name_missing "$@"
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  [ ${#missing[@]} = 0 ] && return
  echo "Installing ${missing[*]}" >&2
  # One unreachable source should not stop an install that the others can serve.
  as_root apt-get update -qq >&2 </dev/null || true
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Node.js, and the packages of package-lock.json. A Node.js that is on PATH already is kept.
need_node() {
  command -v node >/dev/null || need nodejs
  command -v npm >/dev/null || need npm
  [ "$root/node_modules/.package-lock.json" -nt "$root/package-lock.json" ] ||
    (cd "$root" && npm ci --no-audit --no-fund --ignore-scripts >&2 </dev/null)
}

# A Python of the project's own, in build-python, with what its tests and checks use.
python=$root/build-python/bin/python
need_python() {
  local tools=(numpy pybind11 scikit-build-core pytest 'ruff==0.16.*' 'mypy==1.20.*' pymunk)
  [ "$(cat "$root/build-python/ready" 2>/dev/null)" = "${tools[*]}" ] && return
  rm -rf "$root/build-python"
  echo "Fetching ${tools[*]} matplotlib" >&2
  if command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$root/build-python" -c conda-forge python=3.12 pip matplotlib-base \
      "${tools[@]}" >&2 </dev/null
  else
    need python3-dev python3-venv
    python3 -m venv "$root/build-python"
    "$python" -m pip install -q matplotlib "${tools[@]}" >&2 </dev/null
  fi
  echo "${tools[*]}" >"$root/build-python/ready"
}

# configure_with_python FOLDER [CMAKE ARGUMENTS]
configure_with_python() {
  need_python
  configure "$@" -DBALLPIT_PYTHON=ON -DPython_EXECUTABLE="$python" \
    -Dpybind11_DIR="$("$python" -m pybind11 --cmakedir)"
}

# configure FOLDER [CMAKE ARGUMENTS]: prints only if something is wrong.
configure() {
  local folder=$root/$1 generator=() log
  shift
  [ -f "$folder/CMakeCache.txt" ] || generator=(-G Ninja)
  log=$(cmake -S "$root" -B "$folder" "${generator[@]}" -DCMAKE_BUILD_TYPE=Release "$@" 2>&1) ||
    fail "$log"
}

# build FOLDER [TARGET]
build() {
  cmake --build "$root/$1" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${2:-all}" >&2 </dev/null
}

# The page, Chromium to open it in, and the native program to compare it with.
prepare_page() {
  need "${build_packages[@]}"
  need_node
  command -v chromium >/dev/null || command -v chromium-browser >/dev/null || need chromium
  "$root/scripts/web"
  configure build
  build build ballpit
}

# Wayland finds a desktop through XDG_RUNTIME_DIR alone.
off_the_desktop() { env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR "$@"; }

# run_tests FOLDER [CTEST ARGUMENTS]
run_tests() {
  local folder=$root/$1
  shift
  off_the_desktop ctest --test-dir "$folder" --output-on-failure \
    --no-tests=error --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
}
