#pragma once

#include "protocol/channel.h"
#include "util/json.h"
#include "util/process.h"

namespace hone {

// The user's own Python ($HONE_PYTHON, else python3), running runtime/python/serve.py on one of the
// user's files. That file is task code, and so is not confined.
class PythonProcess {
 public:
  // Throws a MachineError if there is no such Python, or it has no PyTorch.
  explicit PythonProcess(std::string_view source);

  // As in "2.11.0 in /usr/bin/python3".
  const std::string& pytorch() const { return pytorch_; }

  // Fails with what is wrong with the user's file. `attached` is shared memory.
  Result<Json> ask(const Json& request, const std::vector<int>& attached = {});

  // Returns once its CUDA context is gone. The next request loads the user's file anew.
  void end_session();

 private:
  PythonProcess(std::pair<Channel, UniqueFd> ends, std::string_view source);
  Result<Json> receive();

  TemporaryFolder folder_;
  Channel channel_;
  Process process_;
  std::string pytorch_;
};

}  // namespace hone
