rustc -O --edition 2021 --crate-type lib table.rs &&
  rustc -O --edition 2021 main.rs --extern table=libtable.rlib -o prog || exit 125
[ "$(./prog)" = false ]
