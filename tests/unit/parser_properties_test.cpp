// What holds for every input to the parsers that hone has of its own. The seed is test_seed().

#include <fmt/format.h>
#include <rapidcheck.h>

#include "compile/knobs.h"
#include "judge/sanitizer_log.h"
#include "model/reply.h"
#include "support/npy_text.h"
#include "support/support.h"
#include "task/case.h"
#include "task/npy.h"
#include "task/task_format.h"
#include "util/text.h"

namespace hone::test {
namespace {

template <typename Property>
void expect_always(const Property& property) {
  // RapidCheck takes its settings from nowhere else.
  setenv("RC_PARAMS", fmt::format("seed={} max_success=2000", test_seed()).c_str(), 1);
  EXPECT_TRUE(rc::check(property));
}

int between(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }

// Text near a valid one gets further into a parser than noise does.
std::string damaged(std::string text) {
  const auto place = [&] { return static_cast<size_t>(between(0, static_cast<int>(text.size()))); };
  for (int edits = between(1, 4); edits > 0; --edits) {
    const size_t at = place();
    const size_t length = between(0, 6);
    const std::string moved = text.substr(place(), between(0, 12));
    text.replace(at, length,
                 *rc::gen::element<std::string>("", moved, "99999999999999999999", "-",
                                                std::string(1, *rc::gen::arbitrary<char>())));
  }
  return text;
}

// An expression with only the brackets that C needs, and its value if it has one in 64 bits.
struct Term {
  std::string text;
  int precedence;
  std::optional<int64_t> value;
};

std::optional<int64_t> apply(const std::string& sign, __int128 left, __int128 right) {
  if (right == 0 && (sign == "/" || sign == "%")) return std::nullopt;
  const __int128 value = sign == "+"   ? left + right
                         : sign == "-" ? left - right
                         : sign == "*" ? left * right
                         : sign == "/" ? left / right
                         : sign == "%" ? left % right
                         : sign == "<" ? static_cast<__int128>(left < right)
                                       : static_cast<__int128>(left == right);
  return value == static_cast<int64_t>(value) ? std::optional<int64_t>(value) : std::nullopt;
}

Term any_term(int depth, int64_t n) {
  if (depth == 0 || between(0, 3) == 0) {
    const int literal = between(-2, 9);
    return literal < 0 ? Term{"n", 9, n} : Term{std::to_string(literal), 9, literal};
  }
  const std::vector<std::pair<std::string, int>> signs = {{"==", 1}, {"<", 2}, {"+", 3}, {"-", 3},
                                                          {"*", 4},  {"/", 4}, {"%", 4}};
  const auto& [sign, precedence] = signs[between(0, 6)];
  const Term left = any_term(depth - 1, n);
  const Term right = any_term(depth - 1, n);
  return {(left.precedence < precedence ? "(" + left.text + ")" : left.text) + " " + sign + " " +
              (right.precedence <= precedence ? "(" + right.text + ")" : right.text),
          precedence,
          left.value && right.value ? apply(sign, *left.value, *right.value) : std::nullopt};
}

TEST(ParserProperties, AnExpressionIsExactOrAnError) {
  expect_always([](int64_t n) {
    RC_PRE(n != INT64_MIN);
    const Term term = any_term(4, n);
    const Result<int64_t> value = Expression::parse(term.text).value().evaluate({{"n", n}});
    RC_ASSERT(value.has_value() == term.value.has_value());
    RC_ASSERT(value.value_or(0) == term.value.value_or(0));
  });
}

TEST(ParserProperties, ADamagedExpressionHasAValueOrAReason) {
  expect_always([](int64_t n) {
    const auto value =
        Expression::parse(damaged("cdiv(n, 4) * -min(n, 7) <= 3 && !is_pow2(n % 5) || max(1, n)"))
            .and_then([&](const Expression& parsed) {
              return parsed.evaluate({{"n", n}});
            });
    RC_ASSERT(value.has_value() || !value.error().empty());
  });
}

TEST(ParserProperties, ASettingReadsBackAsItWasWritten) {
  expect_always([] {
    const auto space = KnobSpace::parse(
        damaged("constexpr int kTile = 32;  // tune: 8, 32, 128\n#define ROWS 8 // tune: 4, 8\n"
                "constexpr int kAll = kTile * ROWS;\n// tune-require: kAll <= 512\n"));
    RC_SUCCEED_IF(!space && !space.error().empty());
    Setting setting;
    for (const Knob& knob : space->knobs()) {
      setting.push_back(between(0, static_cast<int>(knob.values.size()) - 1));
    }
    RC_SUCCEED_IF(!space->allows(setting));
    const KnobSpace again = KnobSpace::parse(space->source_with(setting)).value();
    RC_ASSERT(again.describe(again.as_written()) == space->describe(setting));
    RC_ASSERT(again.allows(again.as_written()));
  });
}

TEST(ParserProperties, AFencedFileIsAlwaysAValidReply) {
  expect_always([] {
    const auto parts = *rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>(
        "\n", "```", "~~~", "cpp", " ", "é", "<think>", "</think>", "Idea: ", "{", "\""));
    const std::string source = "extern \"C\" void run() {}\n" + join(parts, "") + "\n// end\n";
    RC_ASSERT(parse_reply({"Idea: none.\n" + fenced(source, "cuda")}).value().source == source);
  });
}

TEST(ParserProperties, ADamagedReplyGivesAKernelOrAReason) {
  expect_always([] {
    const auto kernel =
        parse_reply({damaged("<think>\n```\nvoid run();\n```\n</think>Idea: x\n```cpp\nextern "
                             "\"C\" void run() {}\n```")});
    RC_SUCCEED_IF(!kernel && !kernel.error().empty());
    RC_ASSERT(contains(kernel.value().source, "run"));
  });
}

TEST(ParserProperties, ADamagedTaskIsSoundOrNamesItsFile) {
  const std::string toml = read_text_or_throw("tasks/science/linear_solve/task.toml");
  expect_always([&] {
    try {
      const Task task = parse_task_toml(damaged(toml), "task.toml");
      RC_ASSERT(!task.timed.empty());
      for (const Case& at : task.timed) RC_ASSERT(!problem_with(task, at));
    } catch (const UsageError& error) {
      RC_ASSERT(std::string_view(error.what()).starts_with("task.toml:"));
    }
  });
}

TEST(ParserProperties, ADamagedNpyHeaderStaysWithinTheFile) {
  expect_always([] {
    const std::string bytes = damaged(npy_text<float>("<f4", "2, 1", {1, 2}));
    const auto header = parse_npy_header(bytes);
    RC_SUCCEED_IF(!header && !header.error().empty());
    RC_ASSERT(header->data_offset <= bytes.size());
    RC_ASSERT(header->count <= size_t{1} << 40);
    RC_ASSERT(is_one_of(header->width, std::vector<size_t>{1, 2, 4, 8}));
  });
}

TEST(ParserProperties, ASanitizerLogIsCleanOnlyIfItSaysSo) {
  expect_always([] {
    const std::string log = damaged(*rc::gen::element<std::string>(
        "========= Invalid read\n=========     at k+0x10\n========= ERROR SUMMARY: 1 error\n",
        "==1==ERROR: AddressSanitizer: overflow on a\nREAD of size 4 at 0x1\n #0 kernel.cpp:7\n"
        "0x1 is located 0 bytes after 4-byte region [0x0,0x1)\n"));
    RC_ASSERT(!first_finding(log).empty() || !trouble_in(log).empty() ||
              contains(log, "SUMMARY: 0 "));
  });
}

}  // namespace
}  // namespace hone::test
