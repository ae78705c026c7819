#pragma once

#include "export/exportable.h"

namespace hone {

// `--as gpumode`: one Python file. Refuses a kernel that needs more than the default stream.
std::string submission(Exportable what);

}  // namespace hone
