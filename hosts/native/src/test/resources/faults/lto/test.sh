$CC -O2 $LTO -c add.c main.c && $CC -O2 $LTO $LINKER add.o main.o -o prog || exit 125
./prog
