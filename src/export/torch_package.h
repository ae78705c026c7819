#pragma once

#include "export/exportable.h"

namespace hone {

// `--as torch`: a package for pip. Refuses a kernel that would not follow PyTorch's stream.
ExportedFiles torch_package(const Exportable& what);

}  // namespace hone
