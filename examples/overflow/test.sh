#!/bin/sh
# Builds the program with clang, and exits 0 if it is right. Exit 125 says that nothing could be tested.
cd "$(dirname "$0")" || exit 125
clang=$(command -v clang || command -v clang-22) || { echo "this example needs clang" >&2; exit 125; }
mkdir -p target
"$clang" -O2 -c account.c -o target/account.o &&
  "$clang" -O2 -c main.c -o target/main.o &&
  "$clang" target/account.o target/main.o -o target/account || exit 125
target/account
