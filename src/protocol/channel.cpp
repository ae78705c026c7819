#include "protocol/channel.h"

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <stdexcept>

#include "util/files.h"

namespace hone {
namespace {

constexpr size_t kMaxPacketBytes = size_t{128} << 10;
constexpr size_t kMaxDescriptors = 32;

struct alignas(cmsghdr) ControlSpace {
  std::array<char, CMSG_SPACE(kMaxDescriptors * sizeof(int))> bytes{};
};

}  // namespace

std::pair<Channel, UniqueFd> Channel::create() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw MachineError("cannot create a socket: " + system_reason());
  }
  return {Channel(UniqueFd(ends[0])), UniqueFd(ends[1])};
}

bool Channel::send(const std::string& text, const std::vector<int>& descriptors) const {
  if (text.size() > kMaxPacketBytes || descriptors.size() > kMaxDescriptors) {
    throw std::length_error("a message between judge and worker is too large");
  }
  iovec data{const_cast<char*>(text.data()), text.size()};
  msghdr message{};
  message.msg_iov = &data;
  message.msg_iovlen = 1;
  ControlSpace control;
  if (!descriptors.empty()) {
    const size_t bytes = descriptors.size() * sizeof(int);
    message.msg_control = control.bytes.data();
    message.msg_controllen = CMSG_SPACE(bytes);
    cmsghdr* header = CMSG_FIRSTHDR(&message);
    *header = {CMSG_LEN(bytes), SOL_SOCKET, SCM_RIGHTS};
    std::memcpy(CMSG_DATA(header), descriptors.data(), bytes);
  }
  return sendmsg(socket_.get(), &message, MSG_NOSIGNAL | MSG_DONTWAIT) >= 0;
}

std::optional<Packet> Channel::receive() const {
  Packet packet{std::string(kMaxPacketBytes, '\0'), {}};
  iovec data{packet.text.data(), packet.text.size()};
  ControlSpace control;
  msghdr message{};
  message.msg_iov = &data;
  message.msg_iovlen = 1;
  message.msg_control = control.bytes.data();
  message.msg_controllen = control.bytes.size();
  ssize_t length = 0;
  do {
    length = recvmsg(socket_.get(), &message, MSG_CMSG_CLOEXEC);
  } while (length < 0 && errno == EINTR);
  if (length <= 0) return std::nullopt;
  packet.text.resize(length);
  if (const cmsghdr* header = CMSG_FIRSTHDR(&message); header && header->cmsg_type == SCM_RIGHTS) {
    std::vector<int> received((header->cmsg_len - CMSG_LEN(0)) / sizeof(int));
    std::memcpy(received.data(), CMSG_DATA(header), received.size() * sizeof(int));
    for (const int descriptor : received) packet.descriptors.emplace_back(descriptor);
  }
  return packet;
}

}  // namespace hone
