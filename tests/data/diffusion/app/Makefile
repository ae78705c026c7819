# It leaves out the headers, as many do.
CFLAGS = -O1 -I../common

diffuse: main.o step.o
	$(CC) $(LDFLAGS) -o $@ $^ -lm
