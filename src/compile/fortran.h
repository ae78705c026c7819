#pragma once

// A Fortran reference is compiled apart from all else, so that it can be brought to a machine that
// has no gfortran. Its folder is named by the source and the flags alone, which keeps a stale one
// from being found, and holds code for any processor of its family. libgfortran lies beside it,
// because the static one cannot go into a shared library once a routine prints or stops.

#include "compile/builder.h"

namespace hone {

// $FC, or gfortran on the PATH.
std::optional<Compiler> find_gfortran();

// The folder of the compiled reference, under $HONE_REFERENCES or the cache. Compiles it if it is
// not there, and throws if that cannot be done.
fs::path compiled_fortran_reference(const Task& task);

// The entry point that a worker calls, linked to the compiled reference.
Recipe fortran_caller_recipe(const Task& task, ElementType real);

}  // namespace hone
