#include <fmt/format.h>

#include <array>
#include <map>
#include <utility>

#include "compile/diagnostics.h"
#include "worker/cuda/activity.h"
#include "worker/cuda/graph.h"
#include "worker/cuda/timer.h"
#include "worker/device.h"
#include "worker/host_rules.h"

namespace hone::worker {
namespace {

// A reply must fit one packet.
constexpr size_t kMostKernelsReported = 64;
constexpr size_t kFillsBeforePinning = 2;

DeviceFacts read_facts(CUdevice device) {
  const auto attribute = [&](CUdevice_attribute which) {
    int value = 0;
    require(driver().cuDeviceGetAttribute(&value, which, device), "describe itself");
    return value;
  };
  DeviceFacts facts;
  std::array<char, 256> name{};
  require(driver().cuDeviceGetName(name.data(), name.size(), device), "give its name");
  facts.name = name.data();
  CUuuid uuid{};
  require(driver().cuDeviceGetUuid(&uuid, device), "give its UUID");
  for (const char byte : uuid.bytes)
    facts.uuid += fmt::format("{:02x}", static_cast<uint8_t>(byte));
  facts.capability = 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                     attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  driver().cuDriverGetVersion(&facts.driver_version);
  facts.multiprocessors = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  facts.threads_per_multiprocessor = attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
  facts.shared_bytes_per_multiprocessor =
      attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR);
  facts.shared_bytes_per_block = attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
  facts.l2_bytes = attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE);
  size_t memory_bytes = 0;
  driver().cuDeviceTotalMem(&memory_bytes, device);
  facts.memory_bytes = memory_bytes;
  facts.takes_many_contexts = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_MODE) == CU_COMPUTEMODE_DEFAULT;
  return facts;
}

// 0 on a card that cannot set any aside.
size_t persisting_cache_bytes() {
  size_t bytes = 0;
  driver().cuCtxGetLimit(&bytes, CU_LIMIT_PERSISTING_L2_CACHE_SIZE);
  return bytes;
}

class CudaDevice : public Device {
 public:
  CudaDevice() : facts_(read_facts(first_device())) {}

  DeviceFacts facts() const override { return facts_; }

  void open(const Open& request) override {
    has_cupti_ = start_recording_activity(request.cupti_library);
    create_context();
    persisting_bytes_ = persisting_cache_bytes();
    timer_.emplace(request.evict_library, facts_.l2_bytes);
    // Some sandboxes let CUPTI start and then record nothing.
    has_cupti_ = has_cupti_ && !take_activity().empty();
    facts_.timer = has_cupti_ ? "cupti" : "events";
  }

  void bind(const Bind& request) override {
    graph_.reset();
    kernel_.reset();
    launch_ = request.launch;
    kernels_run_since_last_asked();
    kernel_.emplace(request);
    map_buffers();
    CUstream stream = work_stream();
    if (launch_ == Launch::graph_on_new_stream) check(driver().cuStreamCreate(&stream, 0));
    kernel_->set_stream(stream);
    kernel_->prepare();
    awaits_capture_ = launch_ == Launch::graph_or_direct;
    if (launch_ != Launch::graph_or_direct && launch_ != Launch::direct) capture_strictly(stream);
    if (launch_ != Launch::graph_or_direct) {
      require_no_stray_thread();
      require_cache_as_found();
    }
    if (graph_) graph_->instantiate();
    synchronize();
  }

  void receive(const SharedMemory& inputs) override {
    upload(inputs);
    synchronize();
  }

  double call(const Execute& request, const Call& call, const SharedMemory& inputs) override {
    if (std::exchange(awaits_capture_, false)) {
      fill_buffers(inputs, call.poison);
      capture_if_possible();
    }
    fill_buffers(inputs, call.poison);
    if (!request.retain) {
      synchronize();
      uploaded_.erase(inputs.identity());
    }
    double microseconds = 0;
    if (request.timed) {
      microseconds = time_launch();
    } else {
      synchronize();
      launch();
      synchronize();
    }
    if (launch_ == Launch::direct) {
      require_no_stray_thread();
      require_cache_as_found();
    }
    const std::vector<Slot>& slots = kernel_->slots();
    for (size_t i = 0; i < slots.size(); ++i) {
      if (slots[i].is_written()) buffers_[i]->check_slack(call.poison);
    }
    return microseconds;
  }

  // Copies to pinned memory are several times as quick, but a short-lived worker would not earn
  // back the pinning. If the driver refuses, they stay as they were.
  void keep_delivering_to(const SharedMemory& outputs) override {
    if (tried_pinning_ || delivered_bytes_ < kFillsBeforePinning * outputs.size()) return;
    tried_pinning_ = true;
    driver().cuMemHostRegister(outputs.data(), outputs.size(), 0);
  }

  void deliver(std::byte* outputs) override {
    kernel_->for_each_output([&](size_t index, const Slot& slot) {
      copy_to_host(outputs + slot.output_offset, buffers_[index]->writable(), slot.bytes);
    });
    synchronize();
  }

  // A copy within the device takes a hundredth of the time of one to the host.
  void deliver_for_now(std::byte* outputs) override {
    held_bytes_ = 0;
    kernel_->for_each_output(
        [&](size_t /*index*/, const Slot& slot) { held_bytes_ = slot.output_offset + slot.bytes; });
    if (held_bytes_ == 0) return;
    if (!held_ || held_->size() < held_bytes_) held_.emplace(held_bytes_);
    kernel_->for_each_output([&](size_t index, const Slot& slot) {
      check(driver().cuMemcpyDtoDAsync(held_->address() + slot.output_offset,
                                       buffers_[index]->writable(), slot.bytes, work_stream()));
    });
    held_for_ = outputs;
  }

  void end_request() override {
    if (held_bytes_ == 0) return;
    copy_to_host(held_for_, held_->address(), std::exchange(held_bytes_, 0));
    synchronize();
  }

  std::vector<KernelRun> kernels_of_last_call() const override {
    std::vector<KernelRun> runs;
    for (const auto& [name, entry] : last_activity_.by_name) {
      if (runs.size() == kMostKernelsReported) break;
      runs.push_back(entry.first);
      runs.back().name = kernel_name(name);
    }
    return runs;
  }

 private:
  void copy_to_host(std::byte* destination, CUdeviceptr source, size_t bytes) {
    check(driver().cuMemcpyDtoHAsync(destination, source, bytes, work_stream()));
    delivered_bytes_ += bytes;
  }

  size_t kernels_run_since_last_asked() const {
    synchronize();
    return has_cupti_ ? take_activity().kernels : 0;
  }

  void require_cache_as_found() const {
    if (persisting_cache_bytes() == persisting_bytes_) return;
    throw Rejected(Status::invalid,
                   "it sets part of the L2 cache aside for persisting accesses, which outlasts the "
                   "call. Every call starts on a cold cache: leave the device's limits alone");
  }

  void map_buffers() {
    const std::vector<Slot>& slots = kernel_->slots();
    buffers_.resize(slots.size());
    for (size_t i = 0; i < slots.size(); ++i) {
      if (slots[i].role == Role::scalar) continue;
      if (!buffers_[i] || !buffers_[i]->try_reuse(slots[i])) {
        buffers_[i].reset();
        buffers_[i] = std::make_unique<GuardedBuffer>(slots[i]);
      }
      kernel_->set_address(i, buffers_[i]->kernel_address());
    }
  }

  void capture_strictly(CUstream stream) {
    if (kernel_->is_prepared()) kernels_run_since_last_asked();
    graph_.emplace(*kernel_, stream);
    graph_->require_device_work_only();
    const std::vector<Slot>& slots = kernel_->slots();
    const bool has_work = std::any_of(slots.begin(), slots.end() - 1, [](const Slot& slot) {
      return slot.role == Role::out && slot.bytes > 0;
    });
    if (kernels_run_since_last_asked() > 0) {
      throw Rejected(Status::invalid,
                     "a kernel ran outside the captured graph, on a stream other than `stream`. "
                     "Launch everything on `stream`, from within `run`");
    }
    if (graph_->empty() && has_work) {
      throw Rejected(
          Status::invalid,
          "`run` enqueued nothing on `stream`. Work on any other stream is not captured");
    }
  }

  // A library loads its kernels and allocates on first use, which capture forbids. That use needs
  // real inputs: zeros are no valid sparse matrix.
  void capture_if_possible() {
    check_launch(kernel_->run());
    synchronize();
    try {
      graph_.emplace(*kernel_, work_stream());
      if (graph_->empty()) graph_.reset();
    } catch (const Rejected&) {
      graph_.reset();
    }
    if (graph_) graph_->instantiate();
  }

  CUdeviceptr upload(const SharedMemory& inputs) {
    const auto [entry, is_new] = uploaded_.try_emplace(inputs.identity(), inputs.size());
    if (is_new) {
      check(driver().cuMemcpyHtoDAsync(entry->second.address(), inputs.data(), inputs.size(),
                                       work_stream()));
    }
    return entry->second.address();
  }

  void fill_buffers(const SharedMemory& inputs, uint8_t poison) {
    const CUdeviceptr source = upload(inputs);
    const std::vector<Slot>& slots = kernel_->slots();
    for (size_t i = 0; i < slots.size(); ++i) {
      if (slots[i].role == Role::scalar) continue;
      buffers_[i]->poison(poison);
      if (!slots[i].is_read() || slots[i].bytes == 0) continue;
      check(driver().cuMemcpyDtoDAsync(buffers_[i]->writable(), source + slots[i].input_offset,
                                       slots[i].bytes, work_stream()));
    }
  }

  void launch() const { graph_ ? graph_->launch() : check_launch(kernel_->run()); }

  double time_launch() {
    const auto enqueue = [this] { launch(); };
    last_activity_ = {};
    if (launch_ == Launch::direct) return timer_->by_wall_clock(enqueue);
    if (!has_cupti_) return timer_->by_events(enqueue);
    last_activity_ = timer_->by_activity(enqueue);
    return last_activity_.span_us();
  }

  DeviceFacts facts_;
  bool has_cupti_ = false;
  std::optional<Timer> timer_;
  Activity last_activity_;
  std::map<uint64_t, PlainBuffer> uploaded_;  // sets of inputs, by the identity of their memory
  std::vector<std::unique_ptr<GuardedBuffer>> buffers_;  // by slot; null for a scalar
  size_t persisting_bytes_ = 0;                          // as the context began

  Launch launch_ = Launch::graph;
  bool awaits_capture_ = false;
  std::optional<Kernel> kernel_;
  std::optional<Graph> graph_;
  std::optional<PlainBuffer> held_;  // outputs on their way to `held_for_`
  size_t held_bytes_ = 0;
  std::byte* held_for_ = nullptr;
  size_t delivered_bytes_ = 0;
  bool tried_pinning_ = false;
};

}  // namespace

std::unique_ptr<Device> make_cuda_device() { return std::make_unique<CudaDevice>(); }

}  // namespace hone::worker
