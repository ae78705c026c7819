// hone-worker: the only program that loads task code or touches a GPU. It answers one judge, over
// the descriptor it was handed, until that closes.

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <cmath>
#include <csignal>
#include <iostream>
#include <map>

#include "compile/confinement.h"
#include "protocol/channel.h"
#include "util/process.h"
#include "util/text.h"
#include "worker/confine.h"
#include "worker/device.h"
#include "worker/host_rules.h"
#include "worker/kernel.h"

namespace hone::worker {
namespace {

class Server {
 public:
  explicit Server(const Channel& channel) : channel_(channel) {}

  Reply answer(Packet packet) {
    Reply reply;
    try {
      attached_.clear();
      for (UniqueFd& descriptor : packet.descriptors) {
        attached_.push_back(std::make_shared<SharedMemory>(std::move(descriptor)));
      }
      reply = std::visit([this](const auto& request) { return serve(request); },
                         decode_request(packet.text));
    } catch (const Rejected& rejected) {
      reply.rejection = rejected.rejection();
    } catch (const MachineError& error) {
      reply.machine_error = error.what();
    } catch (const std::exception& error) {
      reply.rejection = {Status::crash, "it threw an exception: " + shorten(error.what(), 500)};
    }
    attached_.clear();
    return reply;
  }

  bool is_sanitized() const { return sanitized_; }

 private:
  Reply serve(const Identify& request) {
    sanitized_ = request.sanitized;
    if (request.target == Target::cuda) {
      device_ = request.sanitized ? make_exact_cuda_device() : make_cuda_device();
    } else {
      device_ = request.sanitized ? make_exact_cpu_device() : make_cpu_device();
    }
    return {.facts = device_->facts()};
  }

  Reply serve(const Open& request) {
    device_->open(request);
    confine(request.confinement);
    return {.facts = device_->facts()};
  }

  Reply serve(const Bind& request) {
    may_use_libraries_ = request.may_use_libraries;
    device_->bind(request);
    if (!may_use_libraries_) require_no_vendor_library();
    return {};
  }

  Reply serve(const Execute& request) {
    for (auto& memory : attached_) {
      const auto known = retained_.find(memory->identity());
      if (known != retained_.end()) {
        memory = known->second;
        continue;
      }
      memory->prefault();
      if (request.retain) retained_.emplace(memory->identity(), memory);
    }
    if (request.retain) device_->keep_delivering_to(*attached_.back());
    if (request.pauses) {
      for (const Call& call : request.calls) device_->receive(*attached_.at(call.input_set));
      pause();
    }
    Reply reply;
    std::byte* outputs = attached_.back()->data();
    double least = INFINITY;
    for (const Call& call : request.calls) {
      const double microseconds = device_->call(request, call, *attached_.at(call.input_set));
      if (request.keep_fastest_at && microseconds < least) {
        least = microseconds;
        device_->deliver_for_now(outputs + *request.keep_fastest_at);
      }
      if (request.pauses && &call == &request.calls.back()) pause();
      if (call.keep_at) device_->deliver(outputs + *call.keep_at);
      reply.microseconds.push_back(microseconds);
    }
    device_->end_request();
    if (request.timed) reply.kernels = device_->kernels_of_last_call();
    if (!may_use_libraries_) require_no_vendor_library();
    return reply;
  }

  Reply serve(Invoke request) {
    std::vector<void*> arguments;
    for (Operand& operand : request.operands) {
      if (operand.memory) {
        arguments.push_back(attached_.at(*operand.memory)->data() + operand.bits);
      } else if (!operand.text.empty()) {
        arguments.push_back(operand.text.data());
      } else {
        arguments.push_back(&operand.bits);
      }
    }
    const auto entry = reinterpret_cast<EntryPoint>(find_symbol(request.library, kCallSymbol));
    const char* complaint = entry(arguments.data());
    return {.complaint = complaint == nullptr ? "" : shorten(complaint, 1000)};
  }

  void pause() const {
    if (!channel_.send(encode(Reply{})) || !channel_.receive()) _exit(0);
  }

  const Channel& channel_;
  std::unique_ptr<Device> device_;
  bool sanitized_ = false;
  bool may_use_libraries_ = true;
  std::vector<std::shared_ptr<SharedMemory>> attached_;
  std::map<uint64_t, std::shared_ptr<SharedMemory>> retained_;
};

}  // namespace
}  // namespace hone::worker

int main(int argument_count, char** arguments) {
  if (argument_count > 1 && arguments[1] == hone::kConfineFlag) {
    try {
      hone::worker::confine_and_run({arguments + 2, arguments + argument_count});
    } catch (const std::exception& error) {
      std::cerr << "hone-worker: " << error.what() << '\n';
      return 3;
    }
  }
  if (argument_count != 2 || std::string_view(arguments[1]) != "--serve") {
    std::cerr << "hone-worker is started by hone, not by hand\n";
    return 2;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  fcntl(hone::kHandedDescriptor, F_SETFD, FD_CLOEXEC);

  const hone::Channel channel{hone::UniqueFd(hone::kHandedDescriptor)};
  hone::worker::Server server(channel);
  while (auto packet = channel.receive()) {
    if (!channel.send(encode(server.answer(std::move(*packet))))) break;
  }
  // A kernel's destructors have nothing to add, but a sanitizer's have.
  if (server.is_sanitized()) std::exit(0);
  _exit(0);
}
