#include "model/reply.h"

#include "support/support.h"
#include "util/text.h"

namespace hone::test {
namespace {

const std::string kKernel = "extern \"C\" void run(real* y) {\n  y[0] = 1;\n}\n";
const std::string kDraft = "```cuda\nextern \"C\" void run(real* y) { draft }\n```\n";

TEST(Reply, FindsTheKernelInEveryShapeOfReply) {
  const std::vector<std::string> replies = {
      "```cuda\n" + kKernel + "```",
      "Here:\n```\n" + kKernel + "```\nDone.",
      "```cpp\n" + kKernel,
      replace_all("```c++\n" + kKernel + "```\n", "\n", "\r\n"),
      "````\n" + kKernel + "````",
      kDraft + "No, better:\n```cuda\n" + kKernel + "```",
      "```cuda\n" + kKernel +
          "```\nDeclare it as:\n```cpp\nvoid run(real* y);\n```\n```sh\nnvcc k.cu\n```",
      "<think>\n" + kDraft + "</think>\n```cuda\n" + kKernel + "```",
      kKernel};
  for (const std::string& reply : replies) {
    const auto parsed = parse_reply({reply});
    ASSERT_TRUE(parsed) << reply;
    EXPECT_EQ(parsed->source, kKernel);
  }
}

TEST(Reply, NeverTakesCodeFromTheReasoning) {
  EXPECT_FALSE(parse_reply({"<think>\n" + kDraft + "</think>\nI give up."}));
  EXPECT_FALSE(parse_reply({kDraft + "</think>\nI give up."}));
  EXPECT_FALSE(parse_reply({"<think>\n" + kDraft}));
}

TEST(Reply, ACutOrRefusedReplyIsNoKernel) {
  EXPECT_THAT(parse_reply({kDraft, Ending::truncated}).error(), HasSubstr("cut off"));
  EXPECT_THAT(parse_reply({"", Ending::refused}).error(), HasSubstr("refused"));
}

TEST(Reply, KeepsTheIdea) {
  EXPECT_EQ(parse_reply({"Sure.\n**Idea:** tile it.\n" + kDraft})->idea, "tile it.");
}

}  // namespace
}  // namespace hone::test
