#include "support/support.h"

#include "judge/sanitizers.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone::test {

Ran run_hone(const std::vector<std::string>& arguments, std::vector<std::string> environment,
             double limit_seconds) {
  const TemporaryFolder folder;
  const fs::path err = folder.path() / "err";
  std::vector<std::string> words = {"sh", "-c", R"(exec "$@" 2>"$0")", err,
                                    executable_folder() / "hone"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  for (const char* name : {"XDG_CACHE_HOME", "CUDA_HOME"}) {
    environment.push_back(std::string(name) + "=" + environment_value(name));
  }
  const Finished finished = run_command({words, {}, environment}, limit_seconds);
  return {finished.exit_code, finished.output, read_text_or_throw(err)};
}

Ran run_hone_on_gpu(const std::vector<std::string>& arguments) {
  return run_hone(arguments, inherited({"HONE_PYTHON"}), 600);
}

Task write_task(const fs::path& folder, const TaskFiles& files) {
  for (const auto& [name, text] : files) write_file(folder / name, text);
  return load_task(folder);
}

Task make_task(const TaskFiles& files) { return write_task(TemporaryFolder().path(), files); }

void expect_builds_by_its_own_line(const fs::path& best) {
  const TemporaryFolder folder;
  fs::copy_file(best, folder.path() / best.filename());
  std::vector<std::string> words = split_words(first_line(read_text_or_throw(best)));
  ASSERT_EQ(words.at(0), "//");
  words.erase(words.begin());
  if (words.at(0) == "nvcc") words[0] = Toolchain::detect().require_cuda().nvcc.program;
  const Finished finished = run_command({words, folder.path()}, 120);
  EXPECT_TRUE(finished.succeeded()) << finished.output;
  EXPECT_TRUE(fs::exists(folder.path() / "best.so"));
}

uint64_t test_seed() {
  return testing::GTEST_FLAG(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 1;
}

Bench::Bench(Task task, GpuTimer timer)
    : task_(std::move(task)),
      machine_(task_.target, timer),
      judge_(task_, machine_, progress_, test_seed()) {}

Outcome<Coverage> Bench::sanitize(const std::string& source) {
  return hone::sanitize(judge_, source, progress_);
}

const Verdict& Bench::start() {
  if (!start_) {
    start_ = verdict(starting_kernel(task_).value());
    judge_.set_start(*start_);
  }
  return *start_;
}

testing::AssertionResult passes(const Verdict& verdict) {
  if (verdict.passed() && !verdict.measurements.empty()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << kStatusNames[verdict.status] << ": " << verdict.reason;
}

testing::AssertionResult is_rejected(const Verdict& verdict, Status status,
                                     std::string_view reason_part) {
  if (verdict.status == status && contains(verdict.reason, reason_part) &&
      verdict.measurements.empty()) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << "expected " << kStatusNames[status] << " with \"" << reason_part << "\", got "
         << kStatusNames[verdict.status] << ": " << verdict.reason;
}

}  // namespace hone::test
