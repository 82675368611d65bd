cargo build --release --offline --quiet || exit 125
[ "$(target/release/app)" = "42 true" ]
