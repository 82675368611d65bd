make -s -j2 || exit 125
[ "$(./prog)" = "42 16777619 1" ]
