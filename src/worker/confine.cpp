#include "worker/confine.h"

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <fstream>
#include <vector>

#include "util/files.h"
#include "util/process.h"
#include "util/text.h"
#include "util/unique_fd.h"

namespace hone::worker {
namespace {

constexpr rlim_t kCompilerMemoryBytes = rlim_t{8} << 30;

void require(bool succeeded, const std::string& step) {
  if (!succeeded) throw MachineError("cannot " + step + ": " + system_reason());
}

struct Grant {
  std::string path;
  bool writable;
};

// Declared here because the build machine's headers may be older than the kernel it runs on.
struct RulesetAttributes {
  uint64_t files = 0;
  uint64_t network = 0;
  uint64_t scopes = 0;
};
constexpr uint64_t kFirstRights = (1 << 13) - 1;
constexpr uint64_t kRefer = 1 << 13;       // since ABI 2
constexpr uint64_t kTruncate = 1 << 14;    // since ABI 3
constexpr uint64_t kSignalScope = 1 << 1;  // since ABI 6

// Root's powers reach past Landlock, as far as another process's environment. The one that stays
// only overrides file modes, within the grants.
void drop_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> sets{};
  require(syscall(SYS_capget, &header, sets.data()) == 0, "read capabilities");
  const uint32_t kept = sets[0].effective & CAP_TO_MASK(CAP_DAC_OVERRIDE);
  sets = {{{kept, kept, 0}}};
  require(syscall(SYS_capset, &header, sets.data()) == 0, "drop capabilities");
}

void restrict_files(const std::vector<Grant>& grants) {
  drop_capabilities();
  const long abi =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  require(abi > 0, "use Landlock");
  const RulesetAttributes handled{
      kFirstRights | (abi >= 2 ? kRefer : 0) | (abi >= 3 ? kTruncate : 0), 0,
      abi >= 6 ? kSignalScope : 0};
  const UniqueFd ruleset(
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  require(ruleset.valid(), "use Landlock");
  constexpr uint64_t kReadFile = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
  constexpr uint64_t kMakeDevice = LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK;
  for (const Grant& grant : grants) {
    const UniqueFd place(open(grant.path.c_str(), O_PATH | O_CLOEXEC));
    if (!place.valid()) continue;
    uint64_t rights =
        grant.writable ? handled.files & ~kMakeDevice : kReadFile | LANDLOCK_ACCESS_FS_READ_DIR;
    if (!fs::is_directory(grant.path))
      rights &= kReadFile | LANDLOCK_ACCESS_FS_WRITE_FILE | kTruncate;
    const landlock_path_beneath_attr rule{rights, place.get()};
    require(
        syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0,
        "grant access to " + grant.path);
  }
  require(syscall(SYS_landlock_restrict_self, ruleset.get(), 0) == 0, "use Landlock");
}

#ifdef __x86_64__
constexpr uint32_t kArchitecture = AUDIT_ARCH_X86_64;
#else
constexpr uint32_t kArchitecture = AUDIT_ARCH_AARCH64;
#endif

// CUDA makes a local socket of its own, so those stay, but none can reach a peer: connecting is
// refused, and so are datagrams, which need no connection.
void restrict_network() {
  constexpr uint32_t kOtherAbiCalls = 0x40000000;
  constexpr uint32_t kSocketTypeMask = 0xF;
  constexpr sock_filter kRefuse = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES);
  constexpr sock_filter kAllow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  const auto load = [](uint32_t offset) -> sock_filter {
    return BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset);
  };
  const auto skip_if = [](uint32_t value, uint8_t count) -> sock_filter {
    return BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, count, 0);
  };
  const auto skip_unless = [](uint32_t value) -> sock_filter {
    return BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, 1);
  };

  std::vector<sock_filter> program = {load(offsetof(seccomp_data, arch)),
                                      skip_if(kArchitecture, 1),
                                      kRefuse,
                                      load(offsetof(seccomp_data, nr)),
                                      BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, kOtherAbiCalls, 0, 1),
                                      kRefuse};
  // io_uring would get round this filter, and a new process group would outlive the deadline.
  for (const uint32_t call : {SYS_connect, SYS_io_uring_setup, SYS_setsid, SYS_setpgid}) {
    program.insert(program.end(), {skip_unless(call), kRefuse});
  }
  program.insert(program.end(),
                 {skip_if(SYS_socket, 2), skip_if(SYS_socketpair, 1), kAllow,
                  load(offsetof(seccomp_data, args)), skip_if(AF_UNIX, 1), kRefuse,
                  load(offsetof(seccomp_data, args) + sizeof(uint64_t)),
                  BPF_STMT(BPF_ALU | BPF_AND | BPF_K, kSocketTypeMask), skip_if(SOCK_STREAM, 2),
                  skip_if(SOCK_SEQPACKET, 1), kRefuse, kAllow});
  const sock_fprog filter{static_cast<uint16_t>(program.size()), program.data()};
  // Older kernels would otherwise also turn off speculative stores, and slow the kernel being
  // timed.
  require(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                  SECCOMP_FILTER_FLAG_SPEC_ALLOW | SECCOMP_FILTER_FLAG_TSYNC, &filter) == 0,
          "use seccomp");
}

}  // namespace

void confine(const std::vector<std::string>& flags) {
  std::vector<Grant> grants;
  for (size_t i = 0; i + 1 < flags.size(); ++i) {
    if (flags[i] == "--read" || flags[i] == "--write")
      grants.push_back({flags[i + 1], flags[i] == "--write"});
  }
  // If generated code eats all memory, the system then kills it and not hone.
  if (!flags.empty()) std::ofstream("/proc/self/oom_score_adj") << 1000;
  if (is_one_of("--bound-memory", flags)) {
    const rlimit limit{kCompilerMemoryBytes, kCompilerMemoryBytes};
    setrlimit(RLIMIT_AS, &limit);
  }
  const bool files = is_one_of("--files", flags);
  const bool network = is_one_of("--network", flags);
  if (files || network) require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "give up privileges");
  if (files) restrict_files(grants);
  if (network) restrict_network();
}

void confine_and_run(const std::vector<std::string>& words) {
  const auto dashes = std::find(words.begin(), words.end(), "--");
  if (words.end() - dashes < 2) throw MachineError("there is no command to confine");
  const std::vector<std::string> flags(words.begin(), dashes);
  // g++'s sanitizers fail at random where the system spreads addresses widely.
  if (is_one_of("--fixed-addresses", flags)) personality(ADDR_NO_RANDOMIZE);
  confine(flags);
  std::vector<std::string> command(dashes + 1, words.end());
  execv(command[0].c_str(), as_c_array(command).data());
  throw MachineError("cannot start " + command[0] + ": " + system_reason());
}

}  // namespace hone::worker
