#include "support/support.h"
#include "util/process.h"
#include "util/text.h"

namespace hone::test {
namespace {

// As `hone --help` lists them, so that a new command is tested without a word here.
std::vector<std::string> command_names() {
  const std::string help = run_hone({"--help"}).out;
  std::vector<std::string> names;
  bool listed = false;
  for (const std::string_view line : split_lines(help)) {
    if (listed && line.starts_with("  ") && !line.starts_with("   "))
      names.push_back(split_words(line).at(0));
    listed = listed || lower_case(line) == "subcommands:";
  }
  return names;
}

TEST(Help, OfEveryCommandHasAnExampleThatUsesItsOwnFlags) {
  const std::vector<std::string> names = command_names();
  EXPECT_THAT(names, testing::IsSupersetOf({"init", "optimize", "doctor", "completion"}));
  for (const std::string& name : names) {
    const Ran ran = run_hone({name, "--help"});
    EXPECT_EQ(ran.status, 0) << name;
    const size_t at = ran.out.find("Example");
    ASSERT_NE(at, std::string::npos) << name;
    const std::string example = ran.out.substr(at);
    // Nobody types `hone executor`, so its example is of a command that starts it.
    const std::string shown = name == "executor" ? "check" : name;
    EXPECT_THAT(example, HasSubstr("hone " + shown));
    const std::string help = run_hone({shown, "--help"}).out;
    const std::string flags = help.substr(0, help.find("Example"));
    for (const std::string& word : split_words(example)) {
      if (!word.starts_with("--")) continue;
      EXPECT_TRUE(contains_name(flags, word)) << shown << " has no " << word;
    }
  }
}

TEST(Version, IsTheProjects) {
  const Ran ran = run_hone({"--version"});
  EXPECT_EQ(ran.status, 0);
  const std::vector<std::string> words = split_words(ran.out);
  ASSERT_THAT(words, testing::ElementsAre("hone", testing::MatchesRegex("[0-9]+(\\.[0-9]+){2}")));
  EXPECT_THAT(read_text_or_throw("CMakeLists.txt"), HasSubstr("hone VERSION " + words[1] + " "));
}

TEST(NoColor, LeavesATerminalWithoutEscapeSequencesUnlessItIsEmpty) {
  const auto on_terminal = [](const std::string& value) {
    const std::string line = "\"$HONE\" check tests/data/sleepy tests/data/sleepy/kernel.cpp";
    return run_command(
               {{"script", "-qec", line, "/dev/null"},
                {},
                {"HONE=" + (executable_folder() / "hone").string(), "TERM=xterm",
                 "XDG_CACHE_HOME=" + environment_value("XDG_CACHE_HOME"), "NO_COLOR=" + value}},
               100)
        .output;
  };
  EXPECT_THAT(on_terminal("1"),
              testing::AllOf(HasSubstr("judging the start\r\n"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(on_terminal(""), HasSubstr("\x1b"));
}

}  // namespace
}  // namespace hone::test
