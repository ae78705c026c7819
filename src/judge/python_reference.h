#pragma once

namespace hone {

class PythonReference {};

}  // namespace hone
