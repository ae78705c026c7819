#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace hone::test {

struct Served {
  std::string body;
  int status = 200;
  std::map<std::string, std::string> headers = {};
  double stall_seconds = 0;  // halfway through the body
};

struct Received {
  std::string body;
  std::string authorization;
  std::string path;
  std::map<std::string, std::string> headers;

  std::string prompt() const;
  std::string model() const;
};

// A whole streamed reply: reasoning, the text in pieces, the finish, the usage and the end.
Served streamed(const std::string& text, const std::string& finish_reason = "stop");

// A scripted model server on a free loopback port. It sends a few bytes at a time, so
// that no event arrives in one piece.
class ModelServer {
 public:
  // The script gets each request and how many came before it.
  explicit ModelServer(std::function<Served(const Received&, size_t)> script);
  // Plays these in turn, and then repeats the last.
  explicit ModelServer(const std::vector<Served>& replies);
  ~ModelServer();

  std::string base_url() const;
  std::vector<Received> requests() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hone::test
