#include "support/support.h"
#include "task/task_folder.h"
#include "util/json.h"
#include "util/text.h"

namespace hone::test {
namespace {

const std::string kRowNorm = "tests/data/row_norm";

std::vector<Json> json_lines(const std::string& text) {
  std::vector<Json> lines;
  for (const std::string_view line : split_lines(text)) lines.push_back(Json::parse(line));
  return lines;
}

TEST(Check, RejectsTheThreeWrongRowNormsWithReasonsToActOn) {
  const Ran ran = run_hone({"check", kRowNorm, kRowNorm + "/wrong/drops_the_tail.cpp",
                            kRowNorm + "/wrong/one_nan.cpp", kRowNorm + "/wrong/tires.cpp",
                            kRowNorm + "/kernel.cpp", "--json", "--seed", "1"});
  EXPECT_EQ(ran.status, 1);
  const auto lines = json_lines(ran.out);
  ASSERT_EQ(lines.size(), 4) << ran.err;
  const std::array reasons = {"right wherever cols is a multiple of", "is nan, expected",
                              "That was call 11"};
  for (size_t i = 0; i < reasons.size(); ++i) {
    EXPECT_EQ(lines[i]["verdict"], "wrong");
    EXPECT_THAT(lines[i]["reason"].get<std::string>(),
                testing::AllOf(HasSubstr("at rows="), HasSubstr(reasons[i])));
    EXPECT_TRUE(lines[i]["speedup"].is_null());
    EXPECT_TRUE(lines[i]["cases"][0]["us"].is_null());
  }
  const Json& good = lines[3];
  const Json& timed = good["cases"][0];
  EXPECT_EQ(good["task"], "row_norm");
  EXPECT_EQ(good["verdict"], "pass");
  EXPECT_EQ(good["faster"], false);
  EXPECT_EQ(timed["scalars"], Json::parse(R"({"rows": 512, "cols": 1024})"));
  EXPECT_EQ(timed["precision"], "f32");
  EXPECT_TRUE(timed["vendor_us"].is_null());
  EXPECT_GT(timed["floor_us"].get<double>(), 0);
  EXPECT_NEAR(good["speedup"].get<double>(),
              timed["start_us"].get<double>() / timed["us"].get<double>(), 1e-9);
}

TEST(Check, FasterNeedsConfirm) {
  const TemporaryFolder folder;
  const std::string quick = folder.path() / "a quick kérnel.cpp";
  write_file(quick, replace_all(load_task("tests/data/sleepy").files.at("kernel.cpp"),
                                "kNap = 3000", "kNap = 0"));
  const Json plain = Json::parse(run_hone({"check", "tests/data/sleepy", quick, "--json"}).out);
  EXPECT_GT(plain["speedup"].get<double>(), 2);
  EXPECT_EQ(plain["faster"], false);
  const Json confirmed =
      Json::parse(run_hone({"check", "tests/data/sleepy", quick, "--json", "--confirm"}).out);
  EXPECT_EQ(confirmed["faster"], true);
  EXPECT_NEAR(
      confirmed["confirmation"]["speedup"].get<double>() / confirmed["speedup"].get<double>(), 1,
      1e-9);
}

TEST(Doctor, MeasuresTheCpuAndSaysWhatIsMissing) {
  const Ran ran = run_hone({"doctor", "--json"}, {"CUDA_VISIBLE_DEVICES="});
  EXPECT_EQ(ran.status, 0) << ran.err;
  const Json report = Json::parse(ran.out);
  EXPECT_GT(report["cpu"]["copy_gb_per_s"].get<double>(), 0);
  EXPECT_GT(report["cpu"]["f32_tflops"].get<double>(), 0);
  EXPECT_TRUE(report["cuda"].is_null());
  EXPECT_FALSE(report["missing"].empty());
}

TEST(ExitStatus, BadUsageIsTwoAndNamesTheCause) {
  const TemporaryFolder folder;
  const std::string out = folder.path() / "run";
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{}, "Usage"},
      {{"check", kRowNorm}, "kernels is required"},
      {{"check", kRowNorm, "absent.cpp"}, "cannot read absent.cpp"},
      {{"check", kRowNorm, "x", "--precision", "f16"}, "no precision f16"},
      {{"bench", "docs"}, "no task.toml"},
      {{"optimize", kRowNorm}, "--out DIR"},
      {{"optimize", kRowNorm, "--out", out, "--model", "gpt"}, "openai:NAME"},
      {{"optimize", kRowNorm, "--out", out, "--model", "openai:m", "--base-url", "localhost"},
       "--base-url"},
      {{"optimize", kRowNorm, "--out", out, "--max-usd", "1"}, "--price-in"},
      {{"optimize", kRowNorm, "--out", out, "--max-calls", "-1"}, "at least 0"},
      {{"optimize", "--resume", out}, "holds no run.db"},
      {{"optimize", "--resume", out, "--seed", "1"}, "excludes"},
      {{"answer", out, "--model", "inbox"}, "has no inbox"}};
  for (const auto& [arguments, cause] : cases) {
    const Ran ran = run_hone(arguments);
    EXPECT_EQ(ran.status, 2) << cause;
    EXPECT_THAT(ran.err, HasSubstr(cause));
    EXPECT_EQ(ran.out, "");
  }
  EXPECT_FALSE(fs::exists(out));
}

TEST(ExitStatus, ACudaTaskWithNoGpuIsThree) {
  const Ran ran = run_hone({"bench", "tasks/science/transpose"}, {"CUDA_VISIBLE_DEVICES="});
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.err, testing::AnyOf(HasSubstr("GPU"), HasSubstr("CUDA toolkit")));
}

TEST(Progress, IsOneLiveLineOnATerminalAndPlainLinesOnAPipe) {
  const std::string arguments = "check tests/data/sleepy tests/data/sleepy/kernel.cpp";
  const Ran piped = run_hone(split_words(arguments));
  EXPECT_THAT(piped.err, testing::AllOf(HasSubstr("judging the start\n"), Not(HasSubstr("\x1b"))));
  const Finished terminal =
      run_command({{"script", "-qec", "\"$HONE\" " + arguments, "/dev/null"},
                   {},
                   {"HONE=" + (executable_folder() / "hone").string(), "TERM=xterm",
                    "XDG_CACHE_HOME=" + environment_value("XDG_CACHE_HOME")}},
                  100);
  EXPECT_THAT(terminal.output, HasSubstr("judging the start\r\x1b[K"));
  EXPECT_THAT(terminal.output, HasSubstr("\r\x1b[Ktests/data/sleepy/kernel.cpp: pass"));
}

TEST(Progress, SaysWhenAnotherProcessHasTheDevice) {
  constexpr std::string_view kMessage = "another hone process, which holds /tmp/hone-cpu.lock";
  Machine machine(Target::cpu);
  auto holder = machine.open_worker();
  Process check(
      {{executable_folder() / "hone", "check", "tests/data/sleepy", "tests/data/sleepy/kernel.cpp"},
       {},
       {"XDG_CACHE_HOME=" + environment_value("XDG_CACHE_HOME")}});
  const Deadline deadline(100);
  while (!contains(check.output(), kMessage) && !deadline.passed())
    check.wait_until_readable(-1, Deadline(0.05));
  EXPECT_THAT(check.output(), testing::AllOf(HasSubstr(kMessage), Not(HasSubstr(": pass"))));
  holder.reset();
  ASSERT_TRUE(check.wait_until_ended(deadline));
  EXPECT_EQ(check.exit_code(), 0) << check.output();
}

}  // namespace
}  // namespace hone::test
