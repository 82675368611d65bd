rustc -O main.rs -o prog || exit 125
[ "$(./prog)" = 7 ]
