CFLAGS = -O2 -Wall -Werror
prog: src/hash.o src/list.o src/main.o
	$(CC) $(CFLAGS) $^ -o $@
