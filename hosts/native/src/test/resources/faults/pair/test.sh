rm -f ./*.o prog
for file in left right main; do $CC -O2 -c $file.c || exit 125; done
$CC left.o right.o main.o -o prog || exit 125
./prog
