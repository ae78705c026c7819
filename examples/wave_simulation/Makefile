ARCH ?= native
NVCCFLAGS = -O2 -std=c++17 -arch=$(ARCH)

wave: main.o propagate.o survey.o
	nvcc $(NVCCFLAGS) -o $@ $^

%.o: %.cu grid.h survey.h laplacian.cuh
	nvcc $(NVCCFLAGS) -c $<

survey.o: survey.cpp survey.h grid.h
	$(CXX) -O2 -std=c++17 -c $<

clean:
	rm -f wave *.o trace.txt
