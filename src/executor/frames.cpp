#include "executor/frames.h"

#include "util/error.h"
#include "util/hash.h"
#include "util/text.h"

namespace hone {
namespace {

// Raise it with any change to the frames or to messages.h.
constexpr std::string_view kProtocol = "1";

constexpr std::string_view kMark = "@hone ";
constexpr std::string_view kHexDigits = "0123456789abcdef";
constexpr size_t kCheckDigits = 8;
constexpr size_t kMostLineBytes = size_t{256} << 20;

std::string check_of(const std::string& body) { return hash_of({body}).substr(0, kCheckDigits); }

// Empty unless the line, which begins after the mark, is as encode_line wrote it.
std::optional<Frame> decode(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  if (line.size() <= kCheckDigits) return std::nullopt;
  Frame frame{static_cast<FrameKind>(line.front())};
  const auto value = [](char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; };
  for (size_t i = 1 + kCheckDigits; i < line.size(); ++i) {
    if (line[i] == '%' && i + 2 < line.size()) {
      frame.body += static_cast<char>(value(line[i + 1]) * 16 + value(line[i + 2]));
      i += 2;
    } else {
      frame.body += line[i];
    }
  }
  if (check_of(frame.body) != line.substr(1, kCheckDigits)) return std::nullopt;
  return frame;
}

}  // namespace

std::string executor_version() { return HONE_VERSION " (protocol " + std::string(kProtocol) + ")"; }

std::string encode_line(const Frame& frame) {
  std::string line = std::string(kMark) + static_cast<char>(frame.kind) + check_of(frame.body);
  for (const unsigned char byte : frame.body) {
    if (byte >= ' ' && byte <= '~' && byte != '%') {
      line += static_cast<char>(byte);
    } else {
      line += {'%', kHexDigits[byte / 16], kHexDigits[byte % 16]};
    }
  }
  return line + '\n';
}

std::optional<Frame> FrameReader::next() {
  for (size_t end = 0; (end = pending_.find('\n', searched_)) != std::string::npos;) {
    const std::string line = pending_.substr(0, end);
    pending_.erase(0, end + 1);
    searched_ = 0;
    const size_t mark = line.find(kMark);
    if (mark == std::string::npos) continue;
    if (auto frame = decode(std::string_view(line).substr(mark + kMark.size()))) return frame;
    throw MachineError(
        "a message was damaged: the launcher must pass standard input and output on unchanged");
  }
  searched_ = pending_.size();
  if (searched_ > kMostLineBytes) throw MachineError("the launcher prints a line without end");
  return std::nullopt;
}

}  // namespace hone
