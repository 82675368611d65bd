rustc -O --edition 2021 --crate-type lib peek.rs &&
  rustc -O --edition 2021 main.rs --extern peek=libpeek.rlib -o prog || exit 125
[ "$(./prog)" = 7 ]
