#pragma once

// Reads the role and the shape of an array from a function's loops, guards and subscripts, through
// the functions and kernels that it calls. It answers only where the code is plain, and leans to
// `inout`, which is right whatever the function does.

#include "init/c_types.h"
#include "init/index_scope.h"
#include "task/task.h"

namespace hone {

struct ArrayUse {
  struct Access {
    std::optional<Bound> count;  // of the elements up to the last that it can reach
    bool writes = false;
    bool fills = false;  // it assigns every one of them, and reads none
    bool is_doubtful = false;
  };

  std::vector<Access> accesses;  // in the order of the code

  Role role() const;
  // Empty if the code does not make it plain.
  std::vector<std::string> shape() const;

 private:
  std::optional<Bound> count() const;
};

// For each of the scope's pointers that the function touches.
std::map<std::string, ArrayUse> find_array_uses(const Declaration& function,
                                                const std::vector<Declaration>& file,
                                                const CTypes& types, const IndexScope& globals,
                                                const IndexScope& at_entry);

}  // namespace hone
