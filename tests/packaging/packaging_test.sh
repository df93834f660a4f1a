#!/usr/bin/env bash
# Uses Ballpit from outside the checkout, as a stranger would. Usage: CASE SOURCE BUILD
set -euxo pipefail
source_dir=$2
build_dir=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

no_window_libraries=(-DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON --no-warn-unused-cli)

# At 2 px a frame, the enemies come within 90 + 10 px of the tower after 50, 100 and 150 frames.
check_tower() {
  cmake -S tower -B built -G Ninja "${no_window_libraries[@]}" "$@"
  cmake --build built
  diff <(built/tower) - <<'END'
frame 50: enemy 0 enters
frame 100: enemy 1 enters
frame 120: enemy 0 is gone
frame 150: enemy 2 enters
frame 200: enemy 1 is gone
frame 240: enemy 2 is gone
END
}

check_documents() {
  diff <(gzip -dc "$1/share/man/man1/ballpit.1.gz") <("$1/bin/ballpit" --man)
  for library in Highway oneTBB CLI11 fmt toml++ UTF8-CPP stb; do
    grep -F "== $library ==" "$1/share/doc/ballpit/notices.txt"
  done
}

find_package() {
  cmake --install "$build_dir" --prefix "$scratch/prefix"
  prefix/bin/ballpit check drop
  check_documents prefix
  if grep -rE '#include.*(SDL|imgui|hwy|tbb|physics/)' prefix/include; then exit 1; fi
  cp -r "$source_dir/examples/tower" .
  check_tower -DCMAKE_PREFIX_PATH="$scratch/prefix"

  # The ball has 1000 - 40 - 10 - 100 px to go, at 2 px a frame.
  cp -r "$source_dir/examples/level" .
  cmake -S level -B level/built -G Ninja -DCMAKE_PREFIX_PATH="$scratch/prefix"
  cmake --build level/built
  diff <(cd level && built/level) - <<<"frame 425: ball 0 reaches goal"
}

fetch_content() {
  # A repository of the files as they are now, committed or not.
  mkdir origin
  cp -r "$source_dir"/{CMakeLists.txt,cmake,physics,scenes,third_party} origin
  git -C origin init -q -b main
  git -C origin add .
  git -C origin -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm Test
  cp -r "$source_dir/examples/tower" .
  cat >>tower/CMakeLists.txt <<END
add_executable(pinned_hash "$source_dir/tests/packaging/pinned_hash.cpp")
target_include_directories(pinned_hash PRIVATE "$source_dir")
target_link_libraries(pinned_hash PRIVATE ballpit::physics)
END
  check_tower -DBALLPIT_URL="file://$scratch/origin" -DCMAKE_CXX_FLAGS=-O0
  built/pinned_hash
}

# levels GAME_LINE [CMAKE ARGUMENTS]: the -O in force for the library and for the game around it.
levels() {
  rm -rf game && mkdir game
  cat >game/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)
$1
add_subdirectory("$source_dir" ballpit)
add_executable(game "$source_dir/examples/tower/tower.cpp")
END
  env -u CXXFLAGS -u CMAKE_BUILD_TYPE \
    cmake -S game -B game/built -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}" >said
  for file in contacts tower; do
    grep "command.*/$file.cpp" game/built/compile_commands.json | grep -oE ' -O\w*' | tail -n 1 ||
      echo " none"
  done | xargs echo
}

embedded_optimisation() {
  test "$(levels '')" = "-O3 none"
  grep 'Ballpit: no build type' said
  test "$(levels '' -DCMAKE_BUILD_TYPE=Debug)" = "none none"
  grep 'Ballpit: unoptimised' said
  test "$(levels 'add_compile_options(-g -O0)')" = "-O0 -O0"
  grep 'Ballpit: unoptimised' said
  test "$(levels '' -DCMAKE_CXX_FLAGS=-O1)" = "-O1 -O1"
  test "$(levels '' -DCMAKE_BUILD_TYPE=MinSizeRel)" = "-Os -Os"
}

deb() {
  cpack --config "$build_dir/CPackConfig.cmake" -B "$scratch"
  dpkg-deb --field ballpit_*.deb Depends | grep 'libsdl2.*libstdc++'
  dpkg-deb --extract ballpit_*.deb root
  test -f root/usr/share/applications/ballpit.desktop
  test -f root/usr/share/icons/hicolor/scalable/apps/ballpit.svg
  root/usr/bin/ballpit check classic
  check_documents root/usr
  for package in libimgui-dev libcli11-dev libtomlplusplus-dev libfmt-dev libstb-dev libhwy-dev libtbb-dev; do
    # No line of the package's own notice is missing.
    test -s "/usr/share/doc/$package/copyright"
    if grep -vxFf root/usr/share/doc/ballpit/notices.txt "/usr/share/doc/$package/copyright"; then exit 1; fi
  done
}

"$1"
