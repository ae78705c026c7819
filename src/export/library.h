#pragma once

// A kernel as C functions, which the other forms are built on.

#include "export/exportable.h"

namespace hone {

// `--as cuda`: a header, a source for each precision, and a file for CMake to include.
ExportedFiles library_files(const Exportable& what);

// The name itself for a task of one precision, else as in NAME_bf16.
std::string function_of(const Exportable& what, const BestKernel& kernel);
std::string source_name(const Exportable& what, const BestKernel& kernel);

// As the header spells it.
std::string c_type(ElementType type, Target target);

std::string library_header(const Exportable& what);
// It needs the header before it.
std::string library_source(const Exportable& what, const BestKernel& kernel);

// The judge's, without the architecture and what makes a shared library.
std::vector<std::string> compile_flags(const Exportable& what, const BestKernel& kernel);
// Those of all precisions, without their -l.
std::vector<std::string> linked_libraries(const Exportable& what);

// The task, the evidence and the domain, for the top of a file.
std::string introduction(const Exportable& what);

}  // namespace hone
