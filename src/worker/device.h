#pragma once

#include <memory>
#include <stdexcept>

#include "protocol/messages.h"
#include "util/shared_memory.h"

namespace hone::worker {

// Unwinds to the request loop, which sends it to the judge as a value.
class Rejected : public std::runtime_error {
 public:
  Rejected(Status status, const std::string& reason)
      : std::runtime_error(reason), status_(status) {}
  Rejection rejection() const { return {status_, what()}; }

 private:
  Status status_;
};

constexpr size_t kArrayAlignment = 256;
// This much before each writable buffer is poisoned and checked, as is the slack after it.
constexpr size_t kFrontSlackBytes = 1024;

constexpr size_t round_up(size_t value, size_t unit) { return (value + unit - 1) / unit * unit; }

// Throws if a kernel changed the poison around the buffer called `name`.
void check_slack(const std::string& name, const std::byte* front, const std::byte* back,
                 size_t back_bytes, uint8_t poison);

class Device {
 public:
  virtual ~Device() = default;

  virtual DeviceFacts facts() const = 0;
  virtual void open(const Open& request) = 0;
  virtual void bind(const Bind& request) = 0;
  // Does ahead what a call would do to bring these inputs to the device.
  virtual void receive(const SharedMemory& /*inputs*/) {}
  // One call of the bound kernel. Returns microseconds if `request.timed`.
  virtual double call(const Execute& request, const Call& call, const SharedMemory& inputs) = 0;
  // Names the memory that outputs go to for the rest of this process's life.
  virtual void keep_delivering_to(const SharedMemory& /*outputs*/) {}
  // Copies out the last call's outputs.
  virtual void deliver(std::byte* outputs) = 0;
  // The same, for outputs that the next such call may replace. They arrive by `end_request`.
  virtual void deliver_for_now(std::byte* outputs) { deliver(outputs); }
  virtual void end_request() {}
  virtual std::vector<KernelRun> kernels_of_last_call() const { return {}; }
};

std::unique_ptr<Device> make_cpu_device();
std::unique_ptr<Device> make_cuda_device();
// For a worker under a sanitizer.
std::unique_ptr<Device> make_exact_cpu_device();
std::unique_ptr<Device> make_exact_cuda_device();

}  // namespace hone::worker
