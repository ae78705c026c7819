#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "util/unique_fd.h"

namespace hone {

struct Packet {
  std::string text;
  std::vector<UniqueFd> descriptors;
};

// One end of a socket that carries whole packets with descriptors attached. A packet cannot arrive
// in part, so a peer that stops halfway cannot block the reader. Standard output is never a
// channel.
class Channel {
 public:
  explicit Channel(UniqueFd socket) : socket_(std::move(socket)) {}
  static std::pair<Channel, UniqueFd> create();

  // False if the peer is gone, or has stopped reading.
  bool send(const std::string& text, const std::vector<int>& descriptors = {}) const;
  // Empty if the peer is gone.
  std::optional<Packet> receive() const;

  int descriptor() const { return socket_.get(); }

 private:
  UniqueFd socket_;
};

}  // namespace hone
