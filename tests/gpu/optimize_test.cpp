#include "gpu/gpu_test.h"
#include "util/json.h"
#include "util/text.h"

namespace hone::test {
namespace {

using CudaOptimize = GpuTest;

TEST_F(CudaOptimize, TunesConfirmsAndWritesAKernelThatStandsAlone) {
  const TemporaryFolder folder;
  TaskFiles files = load_task("tasks/science/transpose").files;
  files["task.toml"] = replace_all(files["task.toml"], "8192", "2048");
  write_task(folder.path() / "task", files);
  const Ran ran = run_hone_on_gpu(
      {"optimize", folder.path() / "task", "--out", folder.path() / "run", "--json"});
  ASSERT_EQ(ran.status, 0) << ran.err;
  const Json result = Json::parse(ran.out);
  EXPECT_EQ(result["faster"], true) << ran.out;
  EXPECT_EQ(result["uses_stream"], true);
  const Json& timed = result["cases"][0];
  EXPECT_LT(timed["floor_us"].get<double>(), timed["start_us"].get<double>());
  EXPECT_LT(timed["vendor_us"].get<double>(), timed["start_us"].get<double>());
  expect_builds_by_its_own_line(folder.path() / "run/best.cu");
}

}  // namespace
}  // namespace hone::test
