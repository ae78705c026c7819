#include "executor/messages.h"

#include <bit>
#include <charconv>
#include <tuple>

namespace hone {
namespace {

// A structured binding names every member, so a struct that gains one stops compiling here.
#define HONE_MEMBERS(Type, ...)   \
  auto members_of(Type& whole) {  \
    auto& [__VA_ARGS__] = whole;  \
    return std::tie(__VA_ARGS__); \
  }

// NOLINTBEGIN(bugprone-macro-parentheses)
HONE_MEMBERS(Terms, timer, seed, rigour)
HONE_MEMBERS(FilePiece, path, bytes, executable, written_ns)
HONE_MEMBERS(Assignment, files, precisions, terms)
HONE_MEMBERS(Seat, gpu, gpus_to_count)
HONE_MEMBERS(Opened, platform, host, gpus)
HONE_MEMBERS(Order, ask, depth, name, verdict, start, peers, index, in_finals, start_verdict)
HONE_MEMBERS(Platform, facts, toolchain, architecture, protections)
HONE_MEMBERS(DeviceFacts, name, uuid, timer, capability, driver, multiprocessors, threads,
             shared_bytes, block_bytes, l2_bytes, memory_bytes, takes_many_contexts)
HONE_MEMBERS(Toolchain, host, cuda)
HONE_MEMBERS(Compiler, program, version)
HONE_MEMBERS(CudaToolkit, nvcc, major, minor, root, library_folder, cupti, sanitizer, profiler)
HONE_MEMBERS(Protections, files, network)
HONE_MEMBERS(Card, facts, bytes_per_second, flops_per_second, vector_instructions)
HONE_MEMBERS(Floor, launch_us, memory_us, compute_us)
HONE_MEMBERS(Measurement, us, rel_error, first_sight_us)
HONE_MEMBERS(Verdict, status, reason, measurements, resources)
HONE_MEMBERS(Peers, start, vendor, floors_us)
HONE_MEMBERS(Case, integers, floats, input_kind, label, files)
HONE_MEMBERS(CaseResult, at, precision, us, start_us, vendor_us, floor_us, rel_error, vendor_tf32)
HONE_MEMBERS(Confirmation, speedup, low, high, start_spread)
HONE_MEMBERS(Coverage, checked, not_checked)
HONE_MEMBERS(Evaluation, kernel, status, reason, cases, confirmation, uses_stream, device, timer,
             notes, coverage)
HONE_MEMBERS(KernelRun, name, launches, us, blocks, threads, registers, shared_bytes)
HONE_MEMBERS(Observation, target, precision, device, us, compulsory_bytes, floor, resources,
             kernels, span_us, why_no_counters, profiler_log)
// NOLINTEND(bugprone-macro-parentheses)

// Its counters are read again from the observation's log.
auto members_of(ProfiledKernel& kernel) { return std::tie(kernel.run, kernel.dram_bytes); }

// Every value comes down to words, each a decimal number and a space, and to texts.
class Writer {
 public:
  void word(const uint64_t& value) { bytes_ += std::to_string(value) + ' '; }
  void count(const uint64_t& value) { word(value); }
  void text(const std::string& value) {
    count(value.size());
    bytes_ += value;
  }

  std::string take() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  void word(uint64_t& value) {
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), value);
    require(error == std::errc() && end != rest_.end());
    rest_.remove_prefix(end - rest_.begin() + 1);
  }
  void count(uint64_t& value) {
    word(value);
    require(value <= rest_.size());
  }
  void text(std::string& value) {
    uint64_t size = 0;
    count(size);
    value = rest_.substr(0, size);
    rest_.remove_prefix(size);
  }

  void finish() const { require(rest_.empty()); }

 private:
  static void require(bool holds) {
    if (!holds) throw MachineError("a message makes no sense: is hone the same on both sides?");
  }

  std::string_view rest_;
};

// One walk serves both directions: a Writer leaves each value as it found it.
template <typename Archive>
struct Walk {
  Archive& archive;

  void operator()(std::string& value) { archive.text(value); }

  void operator()(fs::path& value) {
    std::string text = value;
    archive.text(text);
    value = text;
  }

  void operator()(double& value) {
    auto bits = std::bit_cast<uint64_t>(value);
    archive.word(bits);
    value = std::bit_cast<double>(bits);
  }

  template <typename T>
  void operator()(std::optional<T>& value) {
    bool present = value.has_value();
    (*this)(present);
    if (present) (*this)(value ? *value : value.emplace());
  }

  template <typename T>
  void operator()(std::vector<T>& values) {
    uint64_t size = values.size();
    archive.count(size);
    values.resize(size);
    for (T& value : values) (*this)(value);
  }

  template <typename T, typename Less>
  void operator()(std::map<std::string, T, Less>& values) {
    std::vector<std::pair<std::string, T>> entries(values.begin(), values.end());
    (*this)(entries);
    values.insert(entries.begin(), entries.end());
  }

  template <typename T>
  void operator()(std::pair<std::string, T>& entry) {
    (*this)(entry.first);
    (*this)(entry.second);
  }

  template <typename T>
  void operator()(T& value) {
    if constexpr (std::is_class_v<T>) {
      std::apply([this](auto&... members) { ((*this)(members), ...); }, members_of(value));
    } else {
      auto word = static_cast<uint64_t>(value);
      archive.word(word);
      value = static_cast<T>(word);
    }
  }
};

void restore_counters(Observation& observation) {
  const auto counted = read_counters(observation.profiler_log);
  if (!counted) return;
  for (ProfiledKernel& kernel : observation.kernels) {
    for (const ProfiledKernel& other : *counted) {
      if (other.run.name == kernel.run.name) kernel.counters = other.counters;
    }
  }
}

}  // namespace

template <typename T>
std::string pack(const T& value) {
  Writer writer;
  T copy = value;
  Walk<Writer>{writer}(copy);
  return writer.take();
}

template <typename T>
T unpack(std::string_view bytes) {
  Reader reader(bytes);
  T value{};
  Walk<Reader>{reader}(value);
  reader.finish();
  if constexpr (std::is_same_v<T, Observation>) restore_counters(value);
  return value;
}

#define HONE_TRAVELS(...)                                     \
  template std::string pack<__VA_ARGS__>(const __VA_ARGS__&); \
  template __VA_ARGS__ unpack<__VA_ARGS__>(std::string_view);

HONE_TRAVELS(FilePiece)
HONE_TRAVELS(Assignment)
HONE_TRAVELS(Seat)
HONE_TRAVELS(Opened)
HONE_TRAVELS(Order)
HONE_TRAVELS(Card)
HONE_TRAVELS(Verdict)
HONE_TRAVELS(Peers)
HONE_TRAVELS(Evaluation)
HONE_TRAVELS(Observation)
HONE_TRAVELS(std::vector<std::string>)
HONE_TRAVELS(std::vector<std::optional<Floor>>)

}  // namespace hone
