cmake -G Ninja -S . -B build >/dev/null && cmake --build build || exit 125
[ "$(build/prog)" = "42 3 0" ]
